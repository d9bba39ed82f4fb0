// Package ai is the computer opponent, and the hints and analysis that come from the same
// search. It hands each view to the player for its variant: package engine for the games
// with no hidden pieces, and package ghostai for Ghostrider.
//
// Everything here works from a [rules.View], so it knows only what that seat knows.
package ai

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"errant/ai/engine"
	"errant/ai/ghostai"
	"errant/ai/search"
	"errant/rules"
)

// Options say how a [Player] plays. The zero value is the default level.
type Options struct {
	Level Level
	// Opponent, if set, plays in place of the level's own.
	Opponent Opponent
	// Seed picks the player's openings and errors. Below MaxLevel, the same
	// seed repeats a game.
	Seed uint64
	// Nodes replaces the level's own budget for a move, and means one thread.
	// A weakened opponent still overlooks moves and misjudges positions.
	Nodes int
	// MoveTime is the most that a move may take. MaxLevel uses all of it.
	MoveTime time.Duration
	// Threads is how many cores MaxLevel uses: by default all, up to four.
	Threads int
	// LowMemory frees the player's search memory after each action, for a program
	// that has many players and lets few search at once. It costs a little strength.
	LowMemory bool
	// Raids are what the player expects of this enemy in Ghostrider, from earlier games.
	Raids []Raid
}

// A Raid is a route by which an enemy ghost has won material.
type Raid = ghostai.Raid

// A Player plays one side of one game. Its methods may be called from any
// goroutine.
type Player struct {
	mu     sync.Mutex      // held while it chooses an action
	open   *engine.Player  // for the games with no hidden pieces
	hidden *ghostai.Player // for Ghostrider
}

// New returns a player.
func New(o Options) *Player {
	settings := engine.Settings{
		Character: cmp.Or(o.Opponent, o.Level.Opponent()).character(),
		Seed:      o.Seed,
		Nodes:     max(o.Nodes, 0),
		MoveTime:  max(o.MoveTime, 0),
		Threads:   o.Threads,
		LowMemory: o.LowMemory,
	}
	if settings.Threads <= 0 {
		settings.Threads = defaultThreads()
	}
	p := newPlayer(settings, ghostai.DefaultStrategy())
	p.hidden.Expect(o.Raids)
	return p
}

func newPlayer(s engine.Settings, strategy *ghostai.Strategy) *Player {
	return &Player{open: engine.NewPlayer(s), hidden: ghostai.NewPlanner(s, strategy)}
}

// defaultThreads is one for each core, up to four. Each has history tables of its own,
// so more would take too much memory.
func defaultThreads() int { return min(runtime.GOMAXPROCS(0), 4) }

var errGameOver = errors.New("the game is over")

// Choose returns the player's next action: a whole turn, the start of the event,
// or in Ghostrider an attempt or the answer to a block offer. At ctx's deadline
// it returns the best so far; if ctx is cancelled it returns ctx's error.
// The zero clock means that the game has none.
func (p *Player) Choose(ctx context.Context, v *rules.View, clock search.Clock) (rules.Action, error) {
	if v.Outcome().Over() {
		return rules.Action{}, errGameOver
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	decide := p.open.Decide
	if v.Variant().Hidden() {
		decide = p.hidden.Decide
	}
	decision, err := decide(ctx, v, clock)
	if errors.Is(ctx.Err(), context.Canceled) {
		return rules.Action{}, ctx.Err()
	}
	return decision.Action, err
}

// AcceptsDraw answers an offer of a draw to the player whose view this is.
func (p *Player) AcceptsDraw(ctx context.Context, v *rules.View) bool {
	if v.Variant().Hidden() {
		return ghostai.AcceptsDraw(ctx, v)
	}
	side, seated := v.Seat().Color()
	return seated && engine.AcceptsDraw(ctx, v, side)
}

// Hint suggests an action for the seat whose view this is, within a second.
func Hint(ctx context.Context, v *rules.View) (rules.Action, error) {
	// Each hint has a player of its own, so it is given little memory.
	settings := engine.Settings{MoveTime: 600 * time.Millisecond, Threads: min(defaultThreads(), 2), Megabytes: 4}
	// A hint is the best move, with no randomness, and a probe that nearly always fails is no help.
	strategy := &ghostai.Strategy{ProbeCost: 0.03}
	return newPlayer(settings, strategy).Choose(ctx, v, search.Clock{})
}
