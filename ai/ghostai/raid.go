package ghostai

import (
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// A Raid is a route by which an enemy ghost has won material in earlier games.
type Raid struct {
	Side rules.Color // whose ghost it was; the mirror image is expected from the other side
	// Route is the squares that the ghost stood on, a knight's move apart. The last is its victim's.
	Route []rules.Square
	Times int // how often it has paid
}

// Expect makes the player guard against raids that this enemy has made before.
func (p *Player) Expect(raids []Raid) { p.raids = raids }

// timesRaidedFrom counts the raids that have paid from a square, against a target on which
// the player now has a piece.
func timesRaidedFrom(raids []Raid, sight *ghost.Sight, square board.Square) (times int) {
	enemy := sight.Player.Other()
	for _, r := range raids {
		if len(r.Route) < 2 {
			continue
		}
		forEnemy := func(s board.Square) board.Square { return board.Relative(enemy, board.Relative(r.Side, s)) }
		last := len(r.Route) - 1
		if forEnemy(r.Route[last-1]) == square && sight.Side(sight.Player).Has(forEnemy(r.Route[last])) {
			times += r.Times
		}
	}
	return times
}
