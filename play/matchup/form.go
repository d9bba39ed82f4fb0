package matchup

import (
	"slices"
	"strings"

	"errant/ai"
	"errant/play/career"
	"errant/play/letters"
	"errant/play/terms"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A Row of the form is a choice among Options or, if it has none, a line of Text.
type Row struct {
	// Label and Note are shown on the screen.
	Label, Note string
	// Question is asked in plain mode, which skips a row that has none.
	Question string
	Hidden   bool
	// HiddenReason, if not empty, is what plain mode says in place of asking a hidden row.
	HiddenReason string

	Options []string
	Chosen  int

	Text, Placeholder string
	Limit             int // the most characters of Text
	// Default is the Text that an empty answer gives in plain mode.
	Default string
}

// A RowError is an error in the answer of one row.
type RowError struct {
	error
	Row *Row
}

// Form is the new-game form. A front end sets a row's Chosen or Text, and then
// calls Adapt.
type Form struct {
	Title string
	// Button is the label of the button that ends the form.
	Button string
	Rows   []*Row

	// These are all the rows that a form can have. Rows points to those that this one uses.
	game, begins, position    Row
	opponent, character, side Row
	name, guest, odds, giver  Row
	clock, minutes            Row
	pace, audience, rating    Row // only on a server
	event, cycles             Row // only for a tournament

	// These are the values that the options of four rows stand for.
	games      []rules.Variant // game
	beginning  []rules.Variant // begins
	opponents  []Opponent      // opponent
	characters []ai.Opponent   // character

	// initialCharacter is the computer opponent to start from. If followsNext is true, it is
	// the career's next opponent in the chosen game, until the user chooses another.
	initialCharacter ai.Opponent
	followsNext      bool
	// spoken is true in plain mode, where each row is a question.
	spoken     bool
	offersOdds bool
	// career is the user's, or nil if the game will not count in it.
	career *career.Career
	// from is the game to play on from, or nil for a new game.
	from *rules.Game
	// saveSettings stores a change to the settings. It is nil if the form does not remember its choices.
	saveSettings func(func(*saves.Settings)) error
}

const (
	opponentNote = "A friend shares this keyboard. Where there are secrets, a curtain falls between turns."
	guestNote    = "With both names, you keep a score against each other from day to day."
)

// newForm returns a form with every row set to the last choices. The caller must set Rows.
func newForm(title string, last saves.Settings) *Form {
	const longestFEN = 200
	opponent, _ := Named[Opponent](OpponentNames, last.Opponent)
	side, _ := Named[Side](SideNames, last.Side)
	f := &Form{
		Title: title, Button: "Start the game", opponents: []Opponent{Computer, Friend}, initialCharacter: lastCharacter(last),
		game:   Row{Label: "Game", Question: "Which game?"},
		begins: Row{Label: "Begins"},
		opponent: Row{
			Label: "Against", Question: "Against whom?", Options: []string{"The computer", "A friend here"}, Chosen: int(opponent),
			Note: opponentNote,
		},
		character: Row{Label: "Opponent", Question: "Which opponent?"},
		side:      Row{Label: "You play", Question: "Which side?", Options: []string{"White", "Black", "Random"}, Chosen: int(side)},
		name:      Row{Label: "Your name", Question: "What is your name?", Text: last.Name, Default: last.Name, Limit: text.MaxName, Placeholder: "optional"},
		guest: Row{
			Label: "Friend", Question: "And your friend's?", Text: last.Guest, Default: last.Guest, Limit: text.MaxName, Placeholder: "optional name",
			Note: guestNote,
		},
		odds:  Row{Label: "Odds", Question: "Which odds?", Note: "What the stronger player gives up, in rematches too."},
		giver: Row{Label: "Given by", Question: "Given by whom?"},
		clock: Row{Label: "Clock", Options: []string{"None"}, Note: "Minutes for each player, plus the seconds added with each turn."},
		minutes: Row{
			Label: "Time", Text: last.Clock, Limit: len("1000.5+1000"), Placeholder: "such as 7+2",
			Question: "Which clock? Minutes plus seconds for each turn, as in 10+5, or an empty line for none.",
		},
		position: Row{Label: "Position", Limit: longestFEN, Placeholder: "the usual start"},
	}
	f.listCharacters()
	for _, clock := range Clocks {
		if clock.Control == last.Clock {
			f.clock.Chosen = len(f.clock.Options)
		}
		f.clock.Options = append(f.clock.Options, clock.Control+" · "+clock.Name)
	}
	if last.Clock != "" && f.clock.Chosen == 0 {
		f.clock.Chosen = customClock
	}
	f.clock.Options = append(f.clock.Options, "Custom")
	f.minutes.Note = f.clock.Note
	return f
}

// customClock is the index of the option that follows "None" and the usual clocks.
var customClock = 1 + len(Clocks)

// listGames fills the row of games, and chooses a variant. A variant that is not in the list
// is chosen through its game, and the row that says how that game begins.
func (f *Form) listGames(games []rules.Variant, chosen rules.Variant) {
	f.games = games
	f.game.Options = nil
	for _, game := range games {
		f.game.Options = append(f.game.Options, game.Title())
	}
	f.game.Chosen = max(slices.Index(games, chosen), slices.Index(games, chosen.Game()), 0)
	f.Adapt() // fills f.beginning
	f.begins.Chosen = max(slices.Index(f.beginning, chosen), 0)
	f.Adapt()
}

// Adapt hides the rows that do not apply to the choices so far, and updates the options and
// notes of the others.
func (f *Form) Adapt() {
	if f.from == nil {
		f.adaptBeginning()
	}
	f.adaptPlayers()
	f.adaptCharacters()
	f.adaptOdds()
	f.clock.Hidden = f.pace.Chosen > 0
	f.minutes.Hidden = f.clock.Hidden || f.clock.Chosen != customClock
	f.adaptPost()
	f.adaptRating()
	f.position.Note = "Type or paste a FEN to start from another position."
	if _, dropped, _ := rules.ReadFEN(f.Variant(), f.position.Text); len(dropped) > 0 { // an error is reported when the game starts
		f.position.Note = text.Sentence(strings.Join(dropped, "; "))
	}
}

// adaptPlayers hides the rows about who plays that need no answer.
func (f *Form) adaptPlayers() {
	// Plain mode has no curtain, so it cannot keep one player's secrets from the other.
	needsCurtain := f.spoken && f.Variant().Hidden() && f.opponents[0] == Computer
	f.opponent.Hidden = len(f.opponents) == 1 || needsCurtain
	f.opponent.HiddenReason = ""
	if needsCurtain && len(f.opponents) > 1 {
		f.opponent.HiddenReason = needsReferee(f.Variant()) + " Your opponent is the computer."
	}

	computer := f.chosenOpponent() == Computer
	f.character.Hidden = !computer
	f.side.Hidden = f.spoken && !computer
	f.guest.Hidden = computer
	if f.spoken {
		f.guest.Hidden = computer || f.opponent.Chosen != f.namedFriend()
		f.name.Hidden = f.guest.Hidden
	}
}

// needsReferee says why two people cannot play a variant with secrets in plain mode.
func needsReferee(variant rules.Variant) string {
	return variant.Title() + " needs a referee, so a friend cannot play it here or by post: for that, run 'errant serve'."
}

// adaptBeginning lists the ways in which the chosen game can begin: from move one, or as one
// of its other forms, such as Peaceful Knights after an event.
func (f *Form) adaptBeginning() {
	game := f.games[f.game.Chosen]
	f.beginning = []rules.Variant{game}
	f.begins.Options = []string{"From move one"}
	for _, variant := range rules.Variants() {
		if form := variant.Description().Form; form != nil && form.Of == game && !slices.Contains(f.games, variant) {
			f.beginning = append(f.beginning, variant)
			f.begins.Options = append(f.begins.Options, form.Label)
			f.begins.Note = form.Note
		}
	}
	f.begins.Hidden = len(f.beginning) == 1
	if f.begins.Chosen >= len(f.beginning) {
		f.begins.Chosen = 0
	}
	f.game.Note = f.Variant().Goal()
}

// Variant returns the chosen variant.
func (f *Form) Variant() rules.Variant { return f.beginning[f.begins.Chosen] }

// FromUsualStart reports whether no position has been given to start from.
func (f *Form) FromUsualStart() bool {
	return f.from == nil && strings.TrimSpace(f.position.Text) == ""
}

// chosenOpponent returns the kind of opponent. If that row is hidden, it is the first.
func (f *Form) chosenOpponent() Opponent {
	if f.opponent.Hidden {
		return f.opponents[0]
	}
	return f.opponents[f.opponent.Chosen]
}

// Preview returns the position that the game would start from, or nil if that is not valid.
// It also reports whether the user would play Black.
func (f *Form) Preview() (view *rules.View, asBlack bool) {
	game, err := f.startingGame()
	if err == nil {
		game = f.withOdds(game)
	}
	asBlack = Side(f.side.Chosen) == Black
	switch {
	case err != nil:
		return nil, asBlack
	case f.from != nil: // trying each side in the form must not show that side's ghosts
		return game.View(rules.Public), asBlack
	case asBlack:
		return game.View(rules.BlackSeat), asBlack
	default:
		return game.View(rules.WhiteSeat), asBlack
	}
}

// withOdds returns the game without any piece that is given as odds. A random side is shown as White.
func (f *Form) withOdds(game *rules.Game) *rules.Game {
	choices := f.choices()
	if choices.Side == Random {
		choices.Side = White
	}
	if handicapped, err := choices.Handicap(game); err == nil {
		return handicapped
	}
	return game
}

// startingGame returns the game to play, before any odds.
func (f *Form) startingGame() (*rules.Game, error) {
	if f.from != nil {
		return f.continuedGame()
	}
	if f.FromUsualStart() {
		return rules.NewGame(f.Variant().Start())
	}
	setup, _, err := rules.ReadFEN(f.Variant(), f.position.Text)
	if err != nil {
		return nil, err
	}
	return rules.NewGame(setup)
}

// Choices returns the answers. Its error is a RowError.
func (f *Form) Choices() (Choices, error) {
	clock := ""
	switch {
	case f.clock.Hidden:
	case f.clock.Chosen == customClock:
		clock = f.minutes.Text
	case f.clock.Chosen > 0:
		clock = Clocks[f.clock.Chosen-1].Control
	}
	control, err := saves.ParseTimeControl(clock)
	if err != nil {
		return Choices{}, RowError{error: err, Row: &f.minutes}
	}
	if _, err := f.startingGame(); err != nil && f.from == nil {
		return Choices{}, RowError{error: err, Row: &f.position}
	}
	choices := f.choices()
	choices.Control = control
	choices.Seed = NewSeed()
	return choices, nil
}

// choices returns the answers that need no parsing, which are all but the clock.
func (f *Form) choices() Choices {
	rung, _ := f.Character()
	choices := Choices{
		Variant: f.Variant(), Opponent: f.chosenOpponent(), Side: Side(f.side.Chosen), Name: f.name.Text, Guest: f.guest.Text,
		Days: paces[f.pace.Chosen], Private: f.audience.Chosen > 0, Unrated: f.rating.Chosen > 0,
		FEN:   strings.TrimSpace(f.position.Text),
		Level: rung.Opponent.Level(), Character: rung.Opponent,
	}
	if !f.odds.Hidden {
		choices.Odds = terms.OddsKind(f.odds.Chosen)
		choices.GuestGives = f.giver.Chosen > 0
	}
	return choices
}

// Match returns the game that the answers describe. Its error is a RowError.
func (f *Form) Match() (Match, error) {
	choices, err := f.Choices()
	if err != nil {
		return Match{}, err
	}
	if err := letters.Check(choices.Variant); err != nil && choices.Opponent == ByPost {
		return Match{}, RowError{error: err, Row: &f.opponent}
	}
	game, err := f.startingGame()
	if err != nil { // Choices has checked a typed position, so this is a continued game.
		return Match{}, RowError{error: err, Row: &f.begins}
	}
	game, err = choices.Handicap(game)
	if err != nil {
		return Match{}, RowError{error: err, Row: &f.odds}
	}
	if f.saveSettings != nil {
		// The game starts even if these defaults cannot be saved. A folder
		// that cannot be written is reported with the first move.
		_ = f.saveSettings(func(last *saves.Settings) { f.remember(choices, last) })
	}
	return MatchOf(choices.Record(game), nil), nil
}

// remember stores the choices in the settings, for the next form to start from.
func (f *Form) remember(c Choices, last *saves.Settings) {
	if c.Opponent == ByPost { // the next game is unlikely to be by post too, or with the same friend
		last.Name = text.Name(c.Name)
		return
	}
	last.Variant = c.Variant.String()
	last.Opponent = OpponentNames[c.Opponent]
	last.Side = SideNames[c.Side]
	last.Name = text.Name(c.Name)
	last.Guest = text.Name(c.Guest)
	last.Level = int(c.Level)
	last.Clock = c.Control.String()
	last.Character = ""
	if isStyled(f.characters[f.character.Chosen]) {
		last.Character = string(f.characters[f.character.Chosen])
	}
}
