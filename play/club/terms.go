package club

import (
	"cmp"
	"time"

	"errant/play/matchup"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// Terms are what the players of a game or of a tournament agree to.
type Terms struct {
	Variant rules.Variant
	Control saves.TimeControl
	// Days is the time for each turn of a correspondence game.
	Days int
	// FEN is the starting position, or is empty for the usual one.
	FEN string
	// Unrated games count for the players' score against each other, and for no rating.
	Unrated bool
}

// termsOf checks some choices. A game from a set position is never rated, since the
// position may favour whoever chose it.
func termsOf(choices matchup.Choices) (Terms, error) {
	terms := Terms{Variant: choices.Variant, Control: choices.Control, Days: choices.Days, FEN: choices.FEN, Unrated: choices.Unrated}
	if err := terms.checkDays(); err != nil {
		return Terms{}, err
	}
	game, err := terms.newGame()
	if err != nil {
		return Terms{}, refusef("that position cannot be played: %s", text.Line(err.Error()))
	}
	if game.Outcome().Over() {
		return Terms{}, refusef("in that position the game is already over (%s)", game.Outcome())
	}
	terms.FEN = ""
	if game.Start() != terms.Variant.Start() {
		terms.FEN = game.Start().FEN()
		terms.Unrated = true
	}
	return terms, nil
}

func (t Terms) checkDays() error {
	if t.Days < 0 || t.Days > matchup.MostDays {
		return refusef("a turn cannot take %d days", t.Days)
	}
	return nil
}

func (t Terms) newGame() (*rules.Game, error) {
	if t.FEN == "" {
		return rules.NewGame(t.Variant.Start())
	}
	setup, _, err := rules.ReadFEN(t.Variant, t.FEN)
	if err != nil {
		return nil, err
	}
	return rules.NewGame(setup)
}

// Start returns the starting position. It has both sides' ghosts, since where they start is no secret.
func (t Terms) Start() rules.Setup {
	game, err := t.newGame()
	if err != nil { // Only a damaged database has such a position, and it cannot be played.
		return t.Variant.Start()
	}
	return game.Start()
}

// parseColumns sets the variant and the time control from their stored forms.
func (t *Terms) parseColumns(variant, clock string) (err error) {
	t.Variant, err = rules.ParseVariant(variant)
	if err != nil {
		return err
	}
	t.Control, err = saves.ParseTimeControl(clock)
	return err
}

func (t Terms) timePerTurn() time.Duration { return time.Duration(t.Days) * day }

// Pace says how much time the players have: "5+3", "3 days a turn" or "no clock".
func (t Terms) Pace() string {
	if t.Days > 0 {
		return text.Count(t.Days, "day") + " a turn"
	}
	return cmp.Or(t.Control.String(), "no clock")
}

// Phrases returns the terms in words: the game, the pace, and whatever is not as usual.
func (t Terms) Phrases() []string {
	phrases := []string{t.Variant.Title(), t.Pace()}
	if t.FEN != "" {
		phrases = append(phrases, "set position")
	}
	if t.Unrated {
		phrases = append(phrases, "unrated")
	}
	return phrases
}
