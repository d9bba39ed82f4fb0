package matchup

import (
	"slices"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// The default and the greatest number of days for each turn of a correspondence game.
const (
	UsualDays = 3
	MostDays  = 30
)

// paces are the days for each turn that the form offers. 0 is a live game.
var paces = []int{0, 1, 2, UsualDays, 5, 7, 14}

// Hosted returns the form for a game on a server, against the computer or a person.
func Hosted(title string, computer bool) *Form {
	f := newForm(title, saves.DefaultSettings())
	f.Rows = []*Row{&f.game, &f.begins, &f.pace, &f.audience, &f.rating, &f.position, &f.opponent, &f.character, &f.side, &f.clock, &f.minutes}
	f.addServerRows(computer)
	f.opponents = []Opponent{Computer}
	if !computer {
		f.opponents = []Opponent{Friend, Anyone}
		f.opponent.Options = []string{"A friend, by code", "Anyone in the lobby"}
		f.opponent.Note = "Either way you get a code, which a friend can join by."
	}
	f.listGames(rules.Games(), rules.Games()[0])
	return f
}

// Challenge returns the form for a game on a server against the member with a name.
func Challenge(member string) *Form {
	f := Hosted("Challenge "+member, false)
	f.Button = "Send the challenge"
	f.opponents = []Opponent{Friend}
	f.guest.Text = member
	f.Adapt()
	return f
}

// NewTournament returns the form for a round robin on a server. See [Form.Tournament].
func NewTournament() *Form {
	f := Hosted("Create a tournament", false)
	f.Button = "Create it"
	f.Rows = []*Row{&f.event, &f.game, &f.begins, &f.pace, &f.clock, &f.minutes, &f.cycles, &f.rating, &f.position}
	f.event = Row{Label: "Name", Limit: LongestTitle, Placeholder: "optional", Note: "Members join it in the lobby, and you start it."}
	f.cycles = Row{Label: "Pairs meet", Options: []string{"Once", "Twice"}, Note: "Those who meet twice have each colour once."}
	f.pace.Note = "Live, the rounds follow each other. With days for each turn, all the games begin together."
	f.pace.Chosen = slices.Index(paces, UsualDays)
	f.clock.Chosen = 1 + slices.IndexFunc(Clocks, func(c Clock) bool { return c.Name == "Rapid" })
	f.Adapt()
	return f
}

// Tournament returns the answers of a form from [NewTournament]. Its error is a RowError.
func (f *Form) Tournament() (Tournament, error) {
	choices, err := f.Choices()
	return Tournament{Choices: choices, Title: f.event.Text, Double: f.cycles.Chosen > 0}, err
}

// adaptRating offers a rated game on a server only from the usual start.
func (f *Form) adaptRating() {
	f.rating.Options = []string{"Rated", "Unrated"}
	f.rating.Note = "An unrated game counts only for your score against each other."
	if !f.FromUsualStart() {
		f.rating.Options[0] = "Unrated" // The choice is kept, in case the position is erased.
		f.rating.Note = "A game from a set position is never rated."
	}
}

// addServerRows fills in the rows that only a game on a server has.
func (f *Form) addServerRows(computer bool) {
	f.pace = Row{
		Label: "Pace", Options: []string{"Live"}, Hidden: computer,
		Note: "With days for each turn, you need never be here at the same time.",
	}
	for _, days := range paces[1:] {
		f.pace.Options = append(f.pace.Options, text.Count(days, "day")+" a turn")
	}
	f.rating = Row{Label: "Rating", Hidden: computer}
	f.audience = Row{
		Label: "Watching", Options: []string{"Anyone may watch", "Private"},
		Note: "Only its players can see a private game, even with its code.",
	}
}

// LongestTitle is the most characters that a tournament's name can have.
const LongestTitle = 60

// Tournament is the choices for a round robin on a server. Those about one player's side
// or opponent do not apply.
type Tournament struct {
	Choices
	Title string
	// Double has each pair of players meet twice.
	Double bool
}
