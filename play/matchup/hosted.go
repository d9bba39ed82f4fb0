package matchup

import "errant/rules/text"

// The default and the greatest number of days for each turn of a correspondence game.
const (
	UsualDays = 3
	MostDays  = 30
)

// paces are the days for each turn that the form offers. 0 is a live game.
var paces = []int{0, 1, 2, UsualDays, 5, 7, 14}

// addServerRows fills in the rows that only a game on a server has.
func (f *Form) addServerRows(computer bool) {
	f.pace = Row{
		Label: "Pace", Options: []string{"Live"}, Hidden: computer,
		Note: "With days for each turn, you need never be here at the same time.",
	}
	for _, days := range paces[1:] {
		f.pace.Options = append(f.pace.Options, text.Count(days, "day")+" a turn")
	}
	f.audience = Row{
		Label: "Watching", Options: []string{"Anyone may watch", "Private"},
		Note: "Only its players can see a private game, even with its code.",
	}
}
