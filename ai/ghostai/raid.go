package ghostai

import "errant/rules"

// A Raid is a route by which an enemy ghost has won material in earlier games.
type Raid struct {
	Side rules.Color // whose ghost it was; the mirror image is expected from the other side
	// Route is the squares that the ghost stood on, a knight's move apart. The last is its victim's.
	Route []rules.Square
	Times int // how often it has paid
}

// Expect makes the player guard against raids that this enemy has made before.
func (p *Player) Expect(raids []Raid) { p.raids = raids }
