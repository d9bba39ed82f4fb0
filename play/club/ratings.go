package club

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"errant/rules"
)

// ratingsShown is the length of each game's table. A guest who is further down is added.
const ratingsShown = 20

// A Sheet is a table of players under a title.
type Sheet struct {
	Title string
	Rows  []Row
}

// A Row of a sheet is a player. Rank and Rating are empty in a list of opponents.
type Row struct {
	Rank, Rating string
	// Name is followed by the start of the key's fingerprint, since anyone can take any name.
	Name  string
	Score Score
	Own   bool
}

// NoRatings stands in for [Guest.Ratings] while that is empty.
const NoRatings = "No game between two people has been finished here yet."

// Ratings returns the guest's score against each opponent, and each game's table of ratings.
func (g *Guest) Ratings() (sheets []Sheet) {
	g.hall.mu.Lock()
	me, l := g.id, g.hall.ledger
	g.hall.mu.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()

	for _, variant := range rules.Games() {
		ratings, sheet := l.ratings[variant], Sheet{Title: variant.Title()}
		best := func(a, b identity) int {
			return cmp.Or(cmp.Compare(ratings[b].Value, ratings[a].Value), cmp.Compare(a, b))
		}
		for i, id := range slices.SortedFunc(maps.Keys(ratings), best) {
			if r := ratings[id]; i < ratingsShown || id == me {
				rating := fmt.Sprintf("%d ±%.0f", r.Points(), r.Deviation)
				sheet.Rows = append(sheet.Rows, Row{fmt.Sprint(i+1, "."), rating, l.title(id), r.Score, id == me})
			}
		}
		sheets = append(sheets, sheet)
	}
	scores, own := l.scores[me], Sheet{Title: "Your score against"}
	commonest := func(a, b identity) int { return cmp.Or(scores[b].Games()-scores[a].Games(), cmp.Compare(a, b)) }
	for _, id := range slices.SortedFunc(maps.Keys(scores), commonest) {
		own.Rows = append(own.Rows, Row{Name: l.title(id), Score: scores[id]})
	}
	return slices.DeleteFunc(append(sheets, own), func(s Sheet) bool { return len(s.Rows) == 0 })
}

// title names a player, with as much of a key's fingerprint as tells friends apart.
func (l *ledger) title(id identity) string {
	const shown = 3 // bytes, which are four characters
	digest, err := hex.DecodeString(strings.TrimPrefix(string(id), keyPrefix))
	if err != nil || len(digest) < shown {
		return l.names[id] + " (no key)"
	}
	return l.names[id] + " (" + base64.StdEncoding.EncodeToString(digest[:shown]) + ")"
}

const keyPrefix = "key:"

func (id identity) isKey() bool { return strings.HasPrefix(string(id), keyPrefix) }
