package career

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"errant/ai/rating"
	"errant/rules/text"
	"errant/saves/jsonfile"
)

// version is the newest format of record.json. Format 2 adds the time at which
// each game ended, and orders the games by it.
const version = 2

var format = jsonfile.Format[recordFile]{
	Name:    "the list of your results",
	Version: version,
	New:     func() *recordFile { return &recordFile{Version: version} },
	Check:   (*recordFile).checkAndUpgrade,
	Merge:   func(into, other *recordFile) { into.add(other.Games, other.Seen) },
}

// recordFile is the content of record.json.
type recordFile struct {
	Version int `json:"version"`
	// Games are in the order in which they ended, each once.
	Games []countedGame `json:"games"`
	// Seen are the sorted names of the library's finished files, which need not be read again.
	Seen []string `json:"seen,omitempty"`

	upgraded bool // the file on disk has format 1
}

// index returns the place of the game with an id, or -1.
func (f *recordFile) index(id string) int {
	return slices.IndexFunc(f.Games, func(g countedGame) bool { return g.ID == id })
}

// add merges games and the names of their files into the record. The outcome does
// not depend on which of two records is added to the other, so two machines that
// exchange their files agree.
func (f *recordFile) add(games []countedGame, fileNames []string) {
	indexOf := make(map[string]int, len(f.Games))
	for i, g := range f.Games {
		indexOf[g.ID] = i
	}
	for _, g := range games {
		i, known := indexOf[g.ID]
		if !known {
			indexOf[g.ID] = len(f.Games)
			f.Games = append(f.Games, g)
		} else if g.replaces(f.Games[i]) {
			f.Games[i] = g
		}
	}
	slices.SortFunc(f.Games, compareEndings)

	f.Seen = append(f.Seen, fileNames...)
	slices.Sort(f.Seen)
	f.Seen = slices.Compact(f.Seen)
}

// compareEndings orders games by when they ended. Those from format 1 have no time,
// so they come first, in their old order.
func compareEndings(a, b countedGame) int {
	return cmp.Or(a.Ended.Compare(b.Ended), cmp.Compare(a.OldIndex, b.OldIndex), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Result, b.Result))
}

// replaces reports whether g should be kept instead of another entry with the same
// id. A game's first ending stands. Of two entries for the same ending, one that can
// be rated is better than one that was only found in the library.
func (g countedGame) replaces(other countedGame) bool {
	if g.Result == other.Result && g.Found != other.Found {
		return other.Found
	}
	return compareEndings(g, other) < 0
}

// checkAndUpgrade rejects an impossible record, cleans its names for the terminal,
// and converts format 1.
func (f *recordFile) checkAndUpgrade() error {
	if f.Version == 1 {
		f.upgradeFromFormat1()
	}
	counted := make(map[string]bool, len(f.Games))
	for i, g := range f.Games {
		_, hasResult := whiteScores[g.Result]
		hasValidSide := g.Computer == "" || g.Computer == g.userSide().Other().String()
		if !hasResult || !hasValidSide || g.ID == "" || counted[g.ID] || g.isRated() && rating.Impossible(g.Rating) {
			return fmt.Errorf("game %d is impossible", i+1)
		}
		counted[g.ID] = true
		f.Games[i].Players = [2]string{text.Name(g.Players[0]), text.Name(g.Players[1])}
	}
	slices.Sort(f.Seen)
	return nil
}

// upgradeFromFormat1 numbers the games, so that they keep their order and the
// ratings stay as they were.
//
// It also repairs ids that were cut inside a character. Those end in U+FFFD, and
// never matched their game again, which was then listed twice.
func (f *recordFile) upgradeFromFormat1() {
	var games []countedGame
	repaired := map[string]bool{}
	for i, g := range f.Games {
		g.OldIndex = i + 1
		if id := strings.TrimRight(g.ID, string(utf8.RuneError)); id != g.ID && id != "" {
			if repaired[id] {
				continue
			}
			repaired[id] = true
			g.ID = id
		}
		games = append(games, g)
	}
	f.Games = games
	f.Version = version
	f.upgraded = true
}
