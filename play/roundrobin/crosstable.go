package roundrobin

import (
	"cmp"
	"slices"
	"strconv"

	"errant/rules"
)

// A Player is someone who has entered a tournament.
type Player struct {
	Name string
	// Withdrawn is set for a player who has left or been removed.
	Withdrawn bool
}

// A Game is a pairing, with its result if it has one.
type Game struct {
	Pairing
	Result rules.Result
	// Forfeit is set if the game was not decided by play. With no result, both have lost.
	Forfeit bool
}

// Decided reports whether the game needs no more play.
func (g Game) Decided() bool { return g.Result != rules.Unfinished || g.Forfeit }

// Score writes the result as a list of games does: "1-0", "½-½", or "+/-" for a
// forfeit. It is empty while the game is not decided.
func (g Game) Score() string {
	switch {
	case !g.Decided():
		return ""
	case g.Forfeit:
		return g.mark(rules.White) + "/" + g.mark(rules.Black)
	default:
		return g.mark(rules.White) + "-" + g.mark(rules.Black)
	}
}

func (g Game) player(side rules.Color) int {
	if side == rules.White {
		return g.White
	}
	return g.Black
}

func (g Game) points(side rules.Color) float64 {
	switch g.Result {
	case rules.WinFor(side):
		return 1
	case rules.Draw:
		return 0.5
	default:
		return 0
	}
}

// mark returns the game's character in one side's row of a crosstable.
func (g Game) mark(side rules.Color) string {
	won := g.Result == rules.WinFor(side)
	switch {
	case !g.Decided():
		return "."
	case g.Result == rules.Draw:
		return "½"
	case g.Forfeit && won:
		return "+"
	case g.Forfeit:
		return "-"
	case won:
		return "1"
	default:
		return "0"
	}
}

var sides = [2]rules.Color{rules.White, rules.Black}

// A Crosstable has a row for each player, the best first.
type Crosstable []Row

// A Row is one player's results.
type Row struct {
	Player
	// Number is the player's index in the list that the table was made from.
	Number int
	// Rank counts from 1. Players who are level on both scores share one.
	Rank int
	// Annulled is set for a player who withdrew with less than half their games played.
	// Such a player has no rank, and their games count for nobody.
	Annulled bool
	// Points and SonnebornBerger are multiples of a quarter, and so are exact.
	Points, SonnebornBerger float64
	// Marks has the results against the player of each row, with a character for each
	// game: 1, ½ or 0, + or - for a forfeit, and a full stop if it is not decided.
	Marks []string
}

// NewCrosstable ranks players by their points, and then by Sonneborn-Berger: the sum
// of each opponent's points, multiplied by the points scored against them. A forfeit
// counts as any other game. The games index players, and include those still to be played.
func NewCrosstable(players []Player, games []Game) Crosstable {
	rows := make(Crosstable, len(players))
	for number, player := range players {
		rows[number] = Row{Player: player, Number: number, Annulled: player.Withdrawn && playedUnderHalf(number, games)}
	}
	counted := slices.DeleteFunc(slices.Clone(games), func(g Game) bool { return rows[g.White].Annulled || rows[g.Black].Annulled })
	for _, game := range counted {
		for _, side := range sides {
			rows[game.player(side)].Points += game.points(side)
		}
	}
	for _, game := range counted {
		for _, side := range sides {
			opponent := rows[game.player(side.Other())]
			rows[game.player(side)].SonnebornBerger += game.points(side) * opponent.Points
		}
	}
	rows.rank()
	rows.fillMarks(games)
	return rows
}

func playedUnderHalf(player int, games []Game) bool {
	var scheduled, played int
	for _, game := range games {
		if game.White != player && game.Black != player {
			continue
		}
		scheduled++
		if game.Decided() && !game.Forfeit {
			played++
		}
	}
	return 2*played < scheduled
}

// rank sorts the rows, and numbers those that are not annulled.
func (t Crosstable) rank() {
	slices.SortStableFunc(t, betterFirst)
	for i := range t {
		switch {
		case t[i].Annulled:
		case i > 0 && betterFirst(t[i-1], t[i]) == 0:
			t[i].Rank = t[i-1].Rank
		default:
			t[i].Rank = i + 1
		}
	}
}

func betterFirst(a, b Row) int {
	switch {
	case a.Annulled && !b.Annulled:
		return 1
	case b.Annulled && !a.Annulled:
		return -1
	}
	return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.SonnebornBerger, a.SonnebornBerger))
}

func (t Crosstable) fillMarks(games []Game) {
	rowOf := make([]int, len(t))
	for i := range t {
		rowOf[t[i].Number] = i
		t[i].Marks = make([]string, len(t))
	}
	for _, game := range games {
		for _, side := range sides {
			own := rowOf[game.player(side)]
			opponent := rowOf[game.player(side.Other())]
			t[own].Marks[opponent] += game.mark(side)
		}
	}
}

// Leaders returns the names of the players who rank first.
func (t Crosstable) Leaders() []string {
	var names []string
	for _, row := range t {
		if row.Rank == 1 {
			names = append(names, row.Name)
		}
	}
	return names
}

// Cells returns the table as text: a row of headings, and then one for each player.
// The columns are the rank, the name, the marks against each row, the points and the
// tie-break. A shared rank ends in "=", and a player meets themselves at an "x".
func (t Crosstable) Cells() [][]string {
	headings := []string{"#", "Player"}
	for i := range t {
		headings = append(headings, strconv.Itoa(i+1))
	}
	cells := [][]string{append(headings, "Pts", "SB")}
	for i, row := range t {
		marks := slices.Clone(row.Marks)
		marks[i] = "x"
		scores := []string{strconv.FormatFloat(row.Points, 'f', 1, 64), strconv.FormatFloat(row.SonnebornBerger, 'f', 2, 64)}
		if row.Annulled {
			scores = []string{"-", "-"}
		}
		cells = append(cells, slices.Concat([]string{t.rankText(i), row.Name}, marks, scores))
	}
	return cells
}

func (t Crosstable) rankText(i int) string {
	rank := t[i].Rank
	shared := i > 0 && t[i-1].Rank == rank || i+1 < len(t) && t[i+1].Rank == rank
	switch {
	case t[i].Annulled:
		return "-"
	case shared:
		return strconv.Itoa(rank) + "="
	default:
		return strconv.Itoa(rank)
	}
}

// Notes returns a sentence for each player who has withdrawn.
func (t Crosstable) Notes() []string {
	var notes []string
	for _, row := range t {
		switch {
		case row.Annulled:
			notes = append(notes, row.Name+" is out with under half their games played, so none of them counts.")
		case row.Withdrawn:
			notes = append(notes, row.Name+" is out, and forfeits their remaining games.")
		}
	}
	return notes
}
