package career

import (
	"slices"
	"strings"
	"time"

	"errant/ai"
	"errant/ai/raids"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// A countedGame is a finished game's entry in the record.
type countedGame struct {
	ID      string `json:"id"`
	Variant string `json:"variant"`
	Date    string `json:"date,omitempty"`
	// Ended is zero for a game from format 1, which has an OldIndex instead: its
	// place in that file, from 1.
	Ended    time.Time `json:"ended,omitzero"`
	OldIndex int       `json:"old_index,omitempty"`
	// Players are White's name and Black's.
	Players [2]string `json:"players"`
	Result  string    `json:"result"`
	// Computer is the computer's side, if it played, and Rating its rating at the time.
	Computer string       `json:"computer,omitempty"`
	Rating   int          `json:"rating,omitempty"`
	Formula  formula      `json:"formula,omitempty"`
	Unrated  terms.Reason `json:"unrated,omitempty"`
	// Found is set for a game that was found in the library, and is not known to have
	// been played without help. It is not rated.
	Found bool `json:"found,omitempty"`
	// Raids are the user's that paid against the computer, in Ghostrider.
	Raids []raids.Route `json:"raids,omitempty"`
}

// whiteScores gives White's score for each result, as that is stored.
var whiteScores = map[string]float64{
	rules.WhiteWins.String(): 1,
	rules.Draw.String():      0.5,
	rules.BlackWins.String(): 0,
}

func (g countedGame) score(side rules.Color) float64 {
	if side == rules.Black {
		return 1 - whiteScores[g.Result]
	}
	return whiteScores[g.Result]
}

// userSide is the user's colour in a game against the computer.
func (g countedGame) userSide() rules.Color {
	if g.Computer == rules.White.String() {
		return rules.Black
	}
	return rules.White
}

// opponent is the computer's character in a game against it.
func (g countedGame) opponent() ai.Opponent {
	return ai.Opponent(g.Players[g.userSide().Other()])
}

func (g countedGame) isRated() bool {
	return g.Computer != "" && g.Unrated == "" && !g.Found
}

// computerSide returns the computer's colour. It returns false unless a person plays
// the computer, in a variant that has ratings.
func computerSide(variant rules.Variant, players [2]saves.Player) (rules.Color, bool) {
	side := rules.White
	if players[rules.Black].IsComputer() {
		side = rules.Black
	}
	againstPerson := players[side].IsComputer() && !players[side.Other()].IsComputer()
	return side, againstPerson && slices.Contains(rules.Games(), variant.Game())
}

// areRivals reports whether both players are people, with different names.
func areRivals(players [2]saves.Player) bool {
	white := players[rules.White]
	black := players[rules.Black]
	if white.IsComputer() || black.IsComputer() {
		return false
	}
	return white.Name != "" && black.Name != "" && !strings.EqualFold(white.Name, black.Name)
}

func opponentOf(player saves.Player) ai.Opponent {
	return ai.OpponentOf(player.Name, ai.Level(player.Level))
}

// endingOf returns the ending of a record that is over, as if it ended at the given time.
func endingOf(record *saves.Record, ended time.Time) terms.Ending {
	ending := terms.Ending{Time: ended.UTC(), Result: record.Game.Outcome().Result}
	if side, ok := computerSide(record.Game.Variant(), record.Players); ok {
		ending.ComputerRating, _ = opponentOf(record.Players[side]).Rating(record.Game.Variant())
	}
	return ending
}

// bothSidesMoved reports whether White and Black have each finished a turn.
func bothSidesMoved(game *rules.Game) bool {
	return game.View(rules.Public).MoveNumber() > game.Start().MoveNumber
}

// entryOf returns the entry of a game with the given ending. It returns false for
// a game that has no place in the record.
func entryOf(record *saves.Record, ending terms.Ending) (countedGame, bool) {
	gameTerms := terms.Of(record)
	variant := record.Game.Variant()
	g := countedGame{
		ID:      gameTerms.ID,
		Variant: variant.Game().String(),
		Ended:   ending.Time,
		Players: [2]string{record.Players[rules.White].Name, record.Players[rules.Black].Name},
		Result:  ending.Result.String(),
	}
	if g.ID == "" {
		g.ID = terms.Fingerprint(record)
		g.Found = true
	}
	if !record.Date.IsZero() {
		g.Date = record.Date.Format(time.DateOnly)
	}
	side, againstComputer := computerSide(variant, record.Players)
	if !againstComputer {
		return g, areRivals(record.Players)
	}

	g.Computer = side.String()
	g.Players[side] = string(opponentOf(record.Players[side]))
	g.Rating = ending.ComputerRating
	g.Formula = placedGlicko
	g.Raids = raids.Paid(record.Game, side.Other())
	g.Unrated = gameTerms.Unrated
	if g.Unrated == "" && terms.IsSetUp(record) {
		g.Unrated = terms.SetUp
	}
	if g.Rating == 0 { // only a tag that was edited by hand lacks the rating
		g.Found = true
	}
	return g, true
}
