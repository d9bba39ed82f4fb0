// Package matchup is how a game begins: the choices for it, the one form that
// asks for them in every front end, and the Match that comes of them.
package matchup

import (
	"math/rand/v2"
	"slices"
	"strings"

	"errant/ai"
	"errant/play/letters"
	"errant/play/terms"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// Opponent is who takes the other seat.
type Opponent uint8

// The opponents.
const (
	Computer Opponent = iota
	Friend            // at the same keyboard or, on a server, with the game's code
	Anyone            // in a server's lobby
	ByPost            // a friend who gets a letter after each turn
)

// Side is the colour that a player asks for.
type Side uint8

// The sides.
const (
	White Side = iota
	Black
	Random
)

// The names of the opponents and sides, in flags and in the settings.
var (
	OpponentNames = []string{Computer: "ai", Friend: "human"}
	SideNames     = []string{White: "white", Black: "black", Random: "random"}
)

// Named returns the opponent, side or odds that have this one of the names.
func Named[T Opponent | Side | terms.Gift](names []string, name string) (T, bool) {
	i := slices.Index(names, strings.ToLower(name))
	return T(max(i, 0)), i >= 0
}

// Choices are who plays whom, and on what terms.
type Choices struct {
	Variant  rules.Variant
	Opponent Opponent
	Side     Side
	// Name is the user's, and Guest a friend's.
	Name, Guest string
	Level       ai.Level
	// Character, if set, plays for the computer in place of the level's own.
	Character ai.Opponent
	Control   saves.TimeControl
	// Days is the time for each turn of a correspondence game on a server, in place
	// of Control. Private keeps spectators out there.
	Days    int
	Private bool
	// Odds are what the user gives a friend or, with GuestGives, is given.
	Odds       terms.Gift
	GuestGives bool
	// Seed decides a random side and the computer's play.
	Seed uint64
	// SeedChosen is set if the user chose the seed, which makes the game unrated.
	SeedChosen bool
}

// NewSeed returns a seed that is short enough to type again.
func NewSeed() uint64 { return 1 + rand.Uint64N(999_999_999) }

// Seats returns the user's colour, and the players by colour.
func (c Choices) Seats() (mine rules.Color, players [2]saves.Player) {
	if c.Side == Black || c.Side == Random && rand.New(rand.NewPCG(c.Seed, 0)).IntN(2) == 1 {
		mine = rules.Black
	}
	players[mine].Name, players[mine.Other()].Name = text.Name(c.Name), text.Name(c.Guest)
	if c.Opponent == Computer {
		players[mine.Other()] = saves.Player{Name: c.Level.Name(), Level: int(c.Level)}
		if c.Character != "" {
			players[mine.Other()] = saves.Player{Name: string(c.Character), Level: int(c.Character.Level())}
		}
	}
	return mine, players
}

// Record seats the players at a game, which is [Choices.Handicap]'s if there are odds.
func (c Choices) Record(game *rules.Game) *saves.Record {
	record := saves.NewRecord(game)
	record.Control, record.Seed = c.Control, c.Seed
	mine, players := c.Seats()
	if record.Players = players; c.Opponent == ByPost {
		record.Seed = 0
		letters.Begin(record, mine)
		return record
	}
	terms.Terms{Odds: c.odds()}.Write(record)
	if c.SeedChosen {
		terms.MarkSeeded(record)
	}
	return record
}

// A Clock is a time control, with the name that players know it by.
type Clock struct{ Control, Name string }

// Clocks are the usual time controls, fastest first.
var Clocks = []Clock{{"2+1", "Bullet"}, {"3+2", "Blitz"}, {"5+3", "Blitz"}, {"10+5", "Rapid"}, {"15+10", "Rapid"}, {"30+20", "Classical"}}
