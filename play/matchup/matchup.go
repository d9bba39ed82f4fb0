// Package matchup sets up a new game. It has the [Choices] for one, the [Form] that asks for
// them in every front end, and the [Match] that results.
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

// Named looks up an opponent, a side or odds by name, in a list such as [SideNames]. For an
// unknown name it returns the first value and false.
func Named[T Opponent | Side | terms.OddsKind](names []string, name string) (T, bool) {
	i := slices.Index(names, strings.ToLower(name))
	return T(max(i, 0)), i >= 0
}

// Choices are who plays whom, and on what terms.
type Choices struct {
	Variant  rules.Variant
	Opponent Opponent
	Side     Side
	// Name is the user's, and Guest a friend's. On a server, Guest is a member to challenge.
	Name, Guest string
	Level       ai.Level
	// Character, if not empty, is the computer opponent, in place of the usual one for Level.
	Character ai.Opponent
	Control   saves.TimeControl
	// Days is the time for each turn of a correspondence game on a server, in place
	// of Control.
	Days int
	// Private keeps spectators out of a game on a server.
	Private bool
	// FEN, if not empty, is the position that a game on a server starts from.
	FEN string
	// Unrated keeps a game on a server out of its ratings.
	Unrated bool
	// Odds are what the user gives a friend or, if GuestGives is true, gets from the friend.
	Odds       terms.OddsKind
	GuestGives bool
	// Seed decides a random side and the computer's play.
	Seed uint64
	// SeedChosen is true if the user chose the seed, which makes the game unrated.
	SeedChosen bool
}

// NewSeed returns a seed that is short enough to type again.
func NewSeed() uint64 { return 1 + rand.Uint64N(999_999_999) }

// Seats returns the user's colour, and the players by colour.
func (c Choices) Seats() (mine rules.Color, players [2]saves.Player) {
	seedGivesBlack := rand.New(rand.NewPCG(c.Seed, 0)).IntN(2) == 1
	if c.Side == Black || c.Side == Random && seedGivesBlack {
		mine = rules.Black
	}
	players[mine].Name = text.Name(c.Name)
	players[mine.Other()].Name = text.Name(c.Guest)
	if c.Opponent == Computer {
		players[mine.Other()] = saves.Player{Name: c.Level.Name(), Level: int(c.Level)}
		if c.Character != "" {
			players[mine.Other()] = saves.Player{Name: string(c.Character), Level: int(c.Character.Level())}
		}
	}
	return mine, players
}

// Record returns the record of a new game with these choices. If there are odds, game must
// come from [Choices.Handicap].
func (c Choices) Record(game *rules.Game) *saves.Record {
	record := saves.NewRecord(game)
	record.Control = c.Control
	record.Seed = c.Seed
	mine, players := c.Seats()
	record.Players = players
	if c.Opponent == ByPost {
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
var Clocks = []Clock{
	{Control: "2+1", Name: "Bullet"},
	{Control: "3+2", Name: "Blitz"},
	{Control: "5+3", Name: "Blitz"},
	{Control: "10+5", Name: "Rapid"},
	{Control: "15+10", Name: "Rapid"},
	{Control: "30+20", Name: "Classical"},
}
