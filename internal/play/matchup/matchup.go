// Package matchup turns the choices for a new game into its record, for the
// command line and the form alike.
package matchup

import (
	"math/rand/v2"

	"errant/ai"
	"errant/internal/play/internal/sealed"
	"errant/internal/sys/text"
	"errant/rules"
	"errant/saves"
)

// The sides that a player can ask for.
const (
	White  = "white"
	Black  = "black"
	Random = "random"
)

// The opponents.
const (
	Computer = "ai"
	Human    = "human"
)

// Sides lists the sides that a player can ask for.
func Sides() []string { return []string{White, Black, Random} }

// Opponents lists the kinds of opponent.
func Opponents() []string { return []string{Computer, Human} }

// Choices are who plays whom, and on what terms.
type Choices struct {
	Opponent, Side string
	// Name is the user's, and Guest a human opponent's.
	Name, Guest string
	Level       ai.Level
	Control     saves.TimeControl
	// Seed decides a random side and the computer's play.
	Seed uint64
}

// NewSeed returns a seed that is short enough to type again.
func NewSeed() uint64 { return 1 + rand.Uint64N(999_999_999) }

// Record seats the players at a game.
func (c Choices) Record(game *rules.Game) *saves.Record {
	me := rules.White
	if c.Side == Black || c.Side == Random && rand.New(rand.NewPCG(c.Seed, 0)).IntN(2) == 1 {
		me = rules.Black
	}
	record := saves.NewRecord(game)
	record.Control, record.Seed = c.Control, c.Seed
	record.Players[me] = saves.Player{Name: text.Name(c.Name)}
	record.Players[me.Other()] = saves.Player{Name: text.Name(c.Guest)}
	if c.Opponent == Computer {
		record.Players[me.Other()] = saves.Player{Name: c.Level.Name(), Level: int(c.Level)}
	}
	return record
}

// A Match is a game that is ready to be played. A front end can only pass it on.
type Match = sealed.Match

// MatchOf takes over a record, and the file that it was resumed from. With no
// file, the game is saved as a new one.
func MatchOf(record *saves.Record, file *saves.File) Match { return sealed.Seal(record, file) }
