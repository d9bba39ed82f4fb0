// Package solver proves goals: that a player can force mate, a draw, a gain of
// material or the like within so many turns, whatever the opponent does.
//
// A [Task] follows one attempt at a goal, in any of the games. It works on
// every game that the player cannot tell from the real one, so in Ghostrider a
// proof holds for every possible placement of the enemy's ghosts. It leaves the
// searching to a [Prover], or to its twin for Ghostrider, which work on bare positions.
package solver

import (
	"context"
	"errors"
)

// Goal is something that a player may be able to force.
type Goal uint8

// The goals. Winning the game achieves any of them.
const (
	Mate     Goal = iota // win the game
	Draw                 // end the game without losing it
	Material             // gain [MaterialGain] and keep it
	Ghost                // capture a ghost
	Survive              // complete a turn without losing at once
	Defend               // complete a turn after which the enemy has no mate within [ThreatTurns]
)

// ThreatTurns is the longest mate that the [Defend] goal must prevent.
const ThreatTurns = 2

// Goals gives each goal by the name that puzzles store.
var Goals = map[string]Goal{
	"mate": Mate, "draw": Draw, "material": Material, "ghost": Ghost, "survive": Survive, "defend": Defend,
}

// ErrTooHard means that a proof ran out of its budget of positions.
var ErrTooHard = errors.New("the position is too hard to solve")

// Budget ends a search early. Once it is spent, results mean nothing. So it is the
// budget that keeps what one question about an attempt has learnt for the next.
type Budget struct {
	problem *problem
	prover  *Prover // of those terms, in an open game

	ctx       context.Context
	limit     int
	spent     int
	nextCheck int // the amount spent at which to look at ctx and limit again
	err       error
}

// NewBudget allows so many positions, or any number for 0, until ctx ends.
func NewBudget(ctx context.Context, positions int) *Budget {
	return &Budget{ctx: ctx, limit: positions}
}

// Err returns why the search was cut short, if it was.
func (b *Budget) Err() error { return b.err }

// Spent returns the number of positions searched so far.
func (b *Budget) Spent() int { return b.spent }

// spend reports whether the search may go on.
func (b *Budget) spend(positions int) bool {
	if b.spent += positions; b.spent >= b.nextCheck && b.err == nil {
		b.checkLimits()
	}
	return b.err == nil
}

func (b *Budget) checkLimits() {
	const interval = 1024
	b.nextCheck, b.err = b.spent+interval, b.ctx.Err()
	if b.limit > 0 && b.spent > b.limit {
		b.err = ErrTooHard
	}
}
