// Package solver proves that a player can force a goal, such as mate, a draw or a gain of
// material, within a number of turns.
//
// A [Task] is the entry point, for every variant. It holds a game and a goal, and can
// test an action, find the best line or refute a mistake. In Ghostrider a proof holds
// for every placement of the enemy ghosts that the player cannot rule out.
//
// The searching is done on bare positions, by a [Prover] in the games with nothing hidden
// and by a ghostProver in Ghostrider. "The player" is always the side that has the goal.
package solver

import (
	"context"
	"errors"
)

// Goal is something that a player may be able to force.
type Goal uint8

// The goals. Winning the game meets any of them.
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

// Goals maps the names that puzzles store to their goals.
var Goals = map[string]Goal{
	"mate": Mate, "draw": Draw, "material": Material, "ghost": Ghost, "survive": Survive, "defend": Defend,
}

// ErrTooHard means that a search used up its budget of positions.
var ErrTooHard = errors.New("the position is too hard to solve")

// Budget limits a search by a number of positions and by a context. Once it has run out,
// the search's results are meaningless, so check [Budget.Err].
//
// A budget also caches the prover of the last task that it was used for, so that later
// questions about that task are quick. The cache lives here because it is valid only
// until the budget runs out.
type Budget struct {
	problem *problem
	prover  *Prover // the cached prover for problem; not used in Ghostrider

	ctx       context.Context
	limit     int
	spent     int
	nextCheck int // the value of spent at which to check ctx and limit again
	err       error
}

// NewBudget returns a budget that lasts for a number of positions, or until ctx ends.
// Zero positions means no limit.
func NewBudget(ctx context.Context, positions int) *Budget {
	return &Budget{ctx: ctx, limit: positions}
}

// Err returns the reason why the budget ran out, or nil if it has not.
func (b *Budget) Err() error { return b.err }

// Spent returns the number of positions searched so far.
func (b *Budget) Spent() int { return b.spent }

// spend counts searched positions, and reports whether the search may continue.
func (b *Budget) spend(positions int) bool {
	b.spent += positions
	if b.spent >= b.nextCheck && b.err == nil {
		b.checkLimits()
	}
	return b.err == nil
}

// checkLimits sets b.err if the context has ended or the limit is passed. It is too
// slow to call for every position.
func (b *Budget) checkLimits() {
	const interval = 1024
	b.nextCheck = b.spent + interval
	b.err = b.ctx.Err()
	if b.limit > 0 && b.spent > b.limit {
		b.err = ErrTooHard
	}
}
