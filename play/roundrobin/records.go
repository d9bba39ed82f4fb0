package roundrobin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

// mostPlayersInRecords bounds a crosstable made from a file, whose size is the square of this.
const mostPlayersInRecords = 64

// FromRecords returns the crosstable of some games, from their tags Round, White,
// Black, Result and Termination, and the name of their Event. It reports false unless
// they all have one Event, and are between 3 to 64 named players.
func FromRecords(records []*saves.Record) (event string, crosstable Crosstable, ok bool) {
	if len(records) == 0 {
		return "", nil, false
	}
	event = tagValue(records[0], "Event")
	var players []Player
	numberOf := func(name string) int {
		if !slices.Contains(players, Player{Name: name}) {
			players = append(players, Player{Name: name})
		}
		return slices.Index(players, Player{Name: name})
	}
	var games []Game
	for _, record := range records {
		white := record.Players[rules.White].Name
		black := record.Players[rules.Black].Name
		if tagValue(record, "Event") != event || white == "" || black == "" || white == black {
			return "", nil, false
		}
		// A round may name a board too, as in "3.1". One that is not a number sorts first.
		roundText, _, _ := strings.Cut(tagValue(record, "Round"), ".")
		round, _ := strconv.Atoi(roundText)
		pairing := Pairing{Round: round, White: numberOf(white), Black: numberOf(black)}
		games = append(games, Game{Pairing: pairing, Result: record.Game.Outcome().Result, Forfeit: IsForfeit(record.Game)})
		if len(players) > mostPlayersInRecords {
			return "", nil, false
		}
	}
	if event == "" || len(players) < MinPlayers {
		return "", nil, false
	}
	slices.SortStableFunc(games, func(a, b Game) int { return cmp.Compare(a.Round, b.Round) })
	return event, NewCrosstable(players, games), true
}

func tagValue(record *saves.Record, name string) string {
	for _, tag := range record.Tags {
		if strings.EqualFold(tag.Name, name) {
			return tag.Value
		}
	}
	return ""
}

// IsForfeit reports whether a game was lost on time or by absence before both sides had moved.
func IsForfeit(game *rules.Game) bool {
	outcome := game.Outcome()
	_, decisive := outcome.Winner()
	byDefault := outcome.Reason == rules.Time || outcome.Reason == rules.Abandonment
	return decisive && byDefault && !table.BothSidesMoved(game.View(rules.Public))
}
