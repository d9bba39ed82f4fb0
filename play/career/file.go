package career

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"errant/ai"
	"errant/ai/rating"
	"errant/play/terms"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
	"errant/saves/jsonfile"
)

// version is the newest format of the file.
const version = 1

var format = jsonfile.Format[recordFile]{
	Name: "your record", Version: version, Check: (*recordFile).check,
	New: func() *recordFile { return &recordFile{Version: version} },
}

// recordFile is the stored form of a record.
type recordFile struct {
	Version int `json:"version"`
	// Games are in the order in which they were counted.
	Games []game `json:"games"`
	// Seen are the library's finished files, in order, which need not be read again.
	Seen []string `json:"seen,omitempty"`
}

// A game is one that has been counted.
type game struct {
	ID      string `json:"id"`
	Variant string `json:"variant"`
	Date    string `json:"date,omitempty"`
	// Players are White's name and Black's.
	Players [2]string `json:"players"`
	Result  string    `json:"result"`
	// Computer is the side that it played, if any, and Rating its rating on the day.
	Computer string       `json:"computer,omitempty"`
	Rating   int          `json:"rating,omitempty"`
	Formula  formula      `json:"formula,omitempty"`
	Unrated  terms.Reason `json:"unrated,omitempty"`
	// Found is set if the game was found in the library, and not seen to end.
	Found bool `json:"found,omitempty"`
}

// whiteScores are the results, and what White scores by each.
var whiteScores = map[string]float64{rules.WhiteWins.String(): 1, rules.Draw.String(): 0.5, rules.BlackWins.String(): 0}

func (g game) score(side rules.Color) float64 {
	if side == rules.Black {
		return 1 - whiteScores[g.Result]
	}
	return whiteScores[g.Result]
}

// side is the user's, against the computer.
func (g game) side() rules.Color {
	if g.Computer == rules.White.String() {
		return rules.Black
	}
	return rules.White
}

func (g game) opponent() ai.Opponent { return ai.Opponent(g.Players[g.side().Other()]) }

func (g game) rated() bool { return g.Computer != "" && g.Unrated == "" && !g.Found }

// against returns the computer's side in a game that has a rating, if it plays just one.
func against(variant rules.Variant, players [2]saves.Player) (computer rules.Color, ok bool) {
	if players[rules.Black].IsComputer() {
		computer = rules.Black
	}
	return computer, players[computer].IsComputer() && !players[computer.Other()].IsComputer() && slices.Contains(rules.Games(), variant.Game())
}

// areRivals reports whether two players are people with a name each.
func areRivals(players [2]saves.Player) bool {
	white, black := players[rules.White], players[rules.Black]
	return !white.IsComputer() && !black.IsComputer() && white.Name != "" && black.Name != "" && !strings.EqualFold(white.Name, black.Name)
}

// gameOf returns a finished record's entry, if it has a place in the record.
func gameOf(record *saves.Record) (g game, counts bool) {
	t, variant, players := terms.Of(record), record.Game.Variant(), record.Players
	g = game{
		ID: t.ID, Variant: variant.Game().String(), Result: record.Game.Outcome().Result.String(),
		Players: [2]string{players[rules.White].Name, players[rules.Black].Name},
	}
	if g.ID == "" {
		g.ID = terms.Fingerprint(record)
	}
	if !record.Date.IsZero() {
		g.Date = record.Date.Format(time.DateOnly)
	}
	side, ok := against(variant, players)
	if !ok {
		return g, areRivals(players)
	}
	opponent := opponentOf(players[side])
	g.Computer, g.Players[side], g.Unrated, g.Formula = side.String(), string(opponent), t.Unrated, placedGlicko
	if g.Rating, _ = opponent.Rating(variant); terms.IsSetUp(record) {
		g.Unrated = cmp.Or(g.Unrated, terms.SetUp)
	}
	return g, true
}

func opponentOf(player saves.Player) ai.Opponent {
	return ai.OpponentOf(player.Name, ai.Level(player.Level))
}

func (f *recordFile) index(id string) int {
	return slices.IndexFunc(f.Games, func(g game) bool { return g.ID == id })
}

// add reports whether the game was new. Another running copy may find its file in
// the moment between its end and its count, which must not cost it its rating.
func (f *recordFile) add(g game) bool {
	if i := f.index(g.ID); i >= 0 {
		found := g
		if found.Found, found.Formula = true, f.Games[i].Formula; f.Games[i] != found {
			return false
		}
		f.Games = slices.Delete(f.Games, i, i+1)
	}
	f.Games = append(f.Games, g)
	return true
}

// addFound adds those of the games that are new, and the names of their files.
func (f *recordFile) addFound(games []game, names []string) {
	counted := map[string]bool{}
	f.Games = slices.DeleteFunc(append(f.Games, games...), func(g game) bool {
		again := counted[g.ID]
		counted[g.ID] = true
		return again
	})
	f.Seen = append(f.Seen, names...)
	slices.Sort(f.Seen)
	f.Seen = slices.Compact(f.Seen)
}

func (f *recordFile) check() error {
	counted := map[string]bool{}
	for i, g := range f.Games {
		_, over := whiteScores[g.Result]
		sideKnown := g.Computer == "" || g.Computer == g.side().Other().String()
		if !over || !sideKnown || g.ID == "" || counted[g.ID] || g.rated() && rating.Impossible(g.Rating) {
			return fmt.Errorf("game %d is impossible", i+1)
		}
		counted[g.ID] = true
		f.Games[i].Players = [2]string{text.Name(g.Players[0]), text.Name(g.Players[1])}
	}
	slices.Sort(f.Seen)
	return nil
}
