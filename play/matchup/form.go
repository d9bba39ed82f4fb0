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

// A Row of the form is a choice among Options or, with none, a line of Text.
type Row struct {
	// Label and Note are for a screen. A dialogue asks the Question, if there is one.
	Label, Note, Question string
	Hidden                bool
	// Instead is what a dialogue says where it would have asked a hidden row.
	Instead string

	Options []string
	Chosen  int

	Text, Placeholder string
	Limit             int // characters
	// Usual is the text that a dialogue takes an empty line for.
	Usual string
}

// A RowError is what is wrong with the answer in one row.
type RowError struct {
	error
	Row *Row
}

// Form is the new-game form. A front end sets a row's Chosen or Text, and then
// calls Adapt.
type Form struct {
	Title string
	Rows  []*Row

	game, begins, opponent, character, side, name, guest, clock, minutes, position, odds, giver Row

	pace, audience Row // on a server

	games     []rules.Variant // the options of game
	beginning []rules.Variant // the options of begins
	opponents []Opponent
	cast      []ai.Opponent // the options of character
	wanted    ai.Opponent   // to be chosen at first
	// settled is set if the game and the opponent were chosen before the form.
	spoken, settled, offersOdds bool
	// record is the user's, if the game will count.
	record *career.Career
	// notes are the usual ones of opponent and guest, if a game by post may replace them.
	notes []string
	// from is the game to play on from, if that is what the form is for.
	from *rules.Game
	// keep stores the choices, if the form remembers them.
	keep func(func(*saves.Settings)) error
}

// newForm has every row, set to the last choices. Its maker picks the Rows.
func newForm(title string, last saves.Settings) *Form {
	const longestFEN = 200
	opponent, _ := Named[Opponent](OpponentNames, last.Opponent)
	side, _ := Named[Side](SideNames, last.Side)
	f := &Form{
		Title: title, opponents: []Opponent{Computer, Friend}, wanted: lastCharacter(last),
		game:   Row{Label: "Game", Question: "Which game?"},
		begins: Row{Label: "Begins"},
		opponent: Row{
			Label: "Opponent", Question: "Against whom?", Options: []string{"The computer", "A friend here"}, Chosen: int(opponent),
			Note: "A friend shares this keyboard. Where there are secrets, a curtain falls between turns.",
		},
		character: Row{Label: "Character", Question: "Which level?"},
		side:      Row{Label: "You play", Question: "Which side?", Options: []string{"White", "Black", "Random"}, Chosen: int(side)},
		name:      Row{Label: "Your name", Question: "What is your name?", Text: last.Name, Usual: last.Name, Limit: text.MaxName, Placeholder: "optional"},
		guest: Row{
			Label: "Friend", Question: "And your friend's?", Text: last.Guest, Usual: last.Guest, Limit: text.MaxName, Placeholder: "optional name",
			Note: "With both names, you keep a score against each other from day to day.",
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
	f.offerCast()
	for _, clock := range Clocks {
		if clock.Control == last.Clock {
			f.clock.Chosen = len(f.clock.Options)
		}
		f.clock.Options = append(f.clock.Options, clock.Control+" · "+clock.Name)
	}
	if last.Clock != "" && f.clock.Chosen == 0 {
		f.clock.Chosen = customClock
	}
	f.clock.Options, f.minutes.Note = append(f.clock.Options, "Custom"), f.clock.Note
	return f
}

// customClock is the option that follows "None" and the usual clocks.
var customClock = 1 + len(Clocks)

// offer fills the row of games, and chooses a variant.
func (f *Form) offer(games []rules.Variant, chosen rules.Variant) {
	f.games, f.game.Options = games, nil
	for _, game := range games {
		f.game.Options = append(f.game.Options, game.Title())
	}
	f.game.Chosen = max(slices.Index(games, chosen), slices.Index(games, chosen.Game()), 0)
	f.Adapt()
	f.begins.Chosen = max(slices.Index(f.beginning, chosen), 0)
	f.Adapt()
}

// Adapt leaves only the rows and options that matter to the choices so far.
func (f *Form) Adapt() {
	if f.from == nil {
		f.adaptBeginning()
	}
	// A dialogue has no curtain to keep a secret from a friend.
	settled := f.spoken && f.settled
	f.game.Hidden, f.opponent.Hidden = settled, settled || len(f.opponents) == 1 || f.spoken && f.Variant().Hidden()
	if f.opponent.Instead = ""; f.opponent.Hidden && !settled && len(f.opponents) > 1 {
		f.opponent.Instead = f.Variant().Title() + " needs a referee, so a friend cannot play it here or by post: for that, run 'errant serve'. Your opponent is the computer."
	}
	computer := f.against() == Computer
	f.character.Hidden, f.guest.Hidden, f.side.Hidden = settled || !computer, computer, f.spoken && !computer
	if f.spoken {
		f.guest.Hidden = computer || f.opponent.Chosen != namedFriend
		f.name.Hidden = f.guest.Hidden
	}
	f.adaptCast()
	f.adaptOdds()
	f.clock.Hidden = f.pace.Chosen > 0
	f.minutes.Hidden = f.clock.Hidden || f.clock.Chosen != customClock
	f.adaptPost()
	f.position.Note = "Type or paste a FEN to start from another position."
	if _, dropped, _ := rules.ReadFEN(f.Variant(), f.position.Text); len(dropped) > 0 { // an error waits for the game's start
		f.position.Note = text.Sentence(strings.Join(dropped, "; "))
	}
}

func (f *Form) adaptBeginning() {
	game := f.games[f.game.Chosen]
	f.beginning, f.begins.Options = []rules.Variant{game}, []string{"From move one"}
	for _, variant := range rules.Variants() {
		if form := variant.Description().Form; form != nil && form.Of == game && !slices.Contains(f.games, variant) {
			f.beginning, f.begins.Options, f.begins.Note = append(f.beginning, variant), append(f.begins.Options, form.Label), form.Note
		}
	}
	if f.begins.Hidden = len(f.beginning) == 1; f.begins.Chosen >= len(f.beginning) {
		f.begins.Chosen = 0
	}
	f.game.Note = f.Variant().Goal()
}

// Variant is the one that is chosen now.
func (f *Form) Variant() rules.Variant { return f.beginning[f.begins.Chosen] }

func (f *Form) against() Opponent {
	if f.opponent.Hidden {
		return f.opponents[0]
	}
	return f.opponents[f.opponent.Chosen]
}

// Preview is the position that the game would start from, or nil while that is
// not valid, and whether the user would have Black's side of it.
func (f *Form) Preview() (view *rules.View, asBlack bool) {
	game, err := f.start()
	if err == nil {
		game = f.withOdds(game)
	}
	switch asBlack = Side(f.side.Chosen) == Black; {
	case err != nil:
		return nil, asBlack
	case f.from != nil: // a look at the other side must not give its secrets away
		return game.View(rules.Public), asBlack
	case asBlack:
		return game.View(rules.BlackSeat), asBlack
	default:
		return game.View(rules.WhiteSeat), asBlack
	}
}

// withOdds takes a piece that is given off the board. A random side is shown as White.
func (f *Form) withOdds(game *rules.Game) *rules.Game {
	choices := f.choices()
	if choices.Side == Random {
		choices.Side = White
	}
	if less, err := choices.Handicap(game); err == nil {
		return less
	}
	return game
}

func (f *Form) start() (*rules.Game, error) {
	if f.from != nil {
		return f.goOn()
	}
	setup, err := f.Variant().Start(), error(nil)
	if strings.TrimSpace(f.position.Text) != "" {
		if setup, _, err = rules.ReadFEN(f.Variant(), f.position.Text); err != nil {
			return nil, err
		}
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
		return Choices{}, RowError{err, &f.minutes}
	}
	choices := f.choices()
	choices.Control, choices.Seed = control, NewSeed()
	return choices, nil
}

// choices are the answers that cannot be wrong.
func (f *Form) choices() Choices {
	rung, _ := f.Character()
	choices := Choices{
		Variant: f.Variant(), Opponent: f.against(), Side: Side(f.side.Chosen), Name: f.name.Text, Guest: f.guest.Text,
		Days: paces[f.pace.Chosen], Private: f.audience.Chosen > 0,
		Level: rung.Opponent.Level(), Character: rung.Opponent,
	}
	if !f.odds.Hidden {
		choices.Odds, choices.GuestGives = terms.Gift(f.odds.Chosen), f.giver.Chosen > 0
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
		return Match{}, RowError{err, &f.opponent}
	}
	game, err := f.start()
	switch {
	case err != nil && f.from != nil:
		return Match{}, RowError{err, &f.begins}
	case err != nil:
		return Match{}, RowError{err, &f.position}
	}
	if game, err = choices.Handicap(game); err != nil {
		return Match{}, RowError{err, &f.odds}
	}
	if f.keep != nil {
		// Failing to keep these defaults is no reason to hold up a game, and a folder
		// that cannot be written is reported with the first move.
		_ = f.keep(func(last *saves.Settings) { f.remember(choices, last) })
	}
	return MatchOf(choices.Record(game), nil), nil
}

// remember keeps the choices in the settings, for the next form to start from.
func (f *Form) remember(c Choices, last *saves.Settings) {
	if c.Opponent == ByPost { // the next game is unlikely to be another, and has its own friend
		last.Name = text.Name(c.Name)
		return
	}
	last.Variant, last.Opponent, last.Side = c.Variant.String(), OpponentNames[c.Opponent], SideNames[c.Side]
	last.Name, last.Guest, last.Level, last.Clock = text.Name(c.Name), text.Name(c.Guest), int(c.Level), c.Control.String()
	if last.Character = ""; isStyled(f.cast[f.character.Chosen]) {
		last.Character = string(f.cast[f.character.Chosen])
	}
}
