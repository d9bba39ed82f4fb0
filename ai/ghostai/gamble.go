package ghostai

import "errant/rules"

// A Gamble describes a ghost's move that wins material if the enemy overlooks it, and
// loses the ghost if the enemy guesses right. The zero value is no gamble.
type Gamble struct {
	Chance float64      // the probability that the enemy overlooks it
	Victim rules.Role   // the piece that the ghost would then take
	Target rules.Square // where that piece stands
}

// Exists reports whether the move is a gamble.
func (g Gamble) Exists() bool { return g.Chance > 0 }
