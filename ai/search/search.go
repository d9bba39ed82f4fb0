// Package search finds good moves in orthodox chess, Knightmate and Peaceful
// Knights, with one alpha-beta search for all three.
//
// Read it from the outside in. root.go has iterative deepening and aspiration windows
// (multipv.go for several lines), and node.go the steps of one node. prune.go decides
// what to skip or reduce, by the numbers in params.go, order.go what to try first, and
// quiesce.go plays out the captures at the leaves. Threads help each other only by
// sharing the transposition table of table.go (Lazy SMP).
//
// Depth is counted in turns, one for each side's move. A turn of Peaceful Knights is two
// plies of one player: the knight step, which uses no depth and leaves the score's sign
// alone, and then the ordinary move. A noisy move is a capture or a promotion, and any
// other is quiet.
package search

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"errant/ai/nnue"
	"errant/rules/board"
)

// Config describes a searcher. Only Rules is needed.
type Config struct {
	Rules     board.Rules
	Megabytes int           // for the transposition table; 1 by default
	Threads   int           // 1 by default
	Network   *nnue.Network // if not nil, it replaces the fitted evaluation
	Params    *Params       // the untuned ones by default

	// ExtraTerms, if not nil, is added to the evaluation, for the side to move.
	ExtraTerms func(*board.Position) int

	// Event says that either player of an orthodox game may yet start Peaceful
	// Knights, which makes a knight worth far less while each side has one.
	Event bool

	// Tablebase, if not nil, is asked for the exact score of each pawnless position.
	Tablebase func(*board.Position) (Score, bool)
}

// Strongest returns the configuration that plays a game best. The rated opponents
// keep the default one, so that their styles and ratings hold.
func Strongest(rules board.Rules) Config {
	return Config{Rules: rules, Network: nnue.Trained(rules), Params: TunedParams(rules)}
}

// A Variation is one way to play from the root, and its score.
type Variation struct {
	// Line is in plies. It holds the whole first turn, unless there is no legal ply.
	Line  []board.Move
	Score Score
}

// Turn returns the first turn: a knight step, an ordinary move, or both.
func (v Variation) Turn() []board.Move {
	if len(v.Line) > 1 && v.Line[0].IsStep() {
		return v.Line[:2]
	}
	return v.Line[:min(len(v.Line), 1)]
}

// A Result is what a search has found.
type Result struct {
	Variation             // the principal variation
	Others    []Variation // the next best, for Limits.Lines
	Depth     int
	Nodes     int // estimated from one thread's count until the search ends
	Elapsed   time.Duration
}

// Variations lists all the lines, the best first.
func (r Result) Variations() []Variation { return append([]Variation{r.Variation}, r.Others...) }

// clone copies the principal variation out of the worker's own memory.
func (r Result) clone() Result {
	r.Line = slices.Clone(r.Line)
	return r
}

// shared is what the threads of a search have in common.
type shared struct {
	Config
	table      *table
	params     Params
	reductions reductionTable
	workers    []*worker // the first is the main thread
	handicap   Handicap

	// The rest describes the current search.

	// scoresAlternatives is true if turns other than the best need exact scores.
	scoresAlternatives bool

	limits      Limits
	started     time.Time
	done        <-chan struct{} // the context's
	stopHelpers atomic.Bool
}

func (s *shared) cancelled() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

// A Searcher runs one search at a time. It takes about 3 MB a thread besides its
// table. What it learns in one search speeds up the next, so reuse it.
type Searcher struct{ shared shared }

// New returns a searcher for one game.
func New(c Config) *Searcher {
	searcher := new(Searcher)
	s := &searcher.shared
	s.Config = c
	s.table = newTable(max(c.Megabytes, 1))
	searcher.SetParams(cmp.Or(c.Params, untunedParams()))
	for range max(c.Threads, 1) {
		s.workers = append(s.workers, newWorker(s))
	}
	s.workers[0].isMain = true
	return searcher
}

// SetParams sets the parameters for later searches.
func (s *Searcher) SetParams(p *Params) {
	s.shared.params = *p
	s.shared.reductions.fill(p)
}

// SetHandicap sets the handicap for later searches.
func (s *Searcher) SetHandicap(h Handicap) { s.shared.handicap = h }

// Reset forgets all earlier searches, and sets the handicap for later ones.
func (s *Searcher) Reset(h Handicap) {
	s.SetHandicap(h)
	s.shared.table.clear()
	for _, w := range s.shared.workers {
		w.history = history{}
		w.correction = correctionHistory{}
		for i := range w.frames {
			w.frames[i].killer = board.NoMove
			w.frames[i].cutoffs = 0
		}
	}
}

// Search finds the best turn in the last of a game's positions. The earlier ones, one
// for each turn, are for detecting repetitions. A cancelled search returns the best so
// far. Progress, if not nil, is called after each finished iteration.
func (s *Searcher) Search(ctx context.Context, game []board.Position, limits Limits, progress func(Result)) Result {
	s.shared.scoresAlternatives = limits.WantsAlternatives()
	mainWorker := s.begin(ctx, game, limits)
	s.shared.table.nextAge()
	helpers := s.shared.workers[1:]
	if limits.Nodes > 0 {
		helpers = nil
	}
	var running sync.WaitGroup
	for _, w := range helpers {
		w.begin(game)
		running.Go(func() { w.iterativeDeepening(nil) })
	}
	result := mainWorker.iterativeDeepening(progress).clone()
	s.shared.stopHelpers.Store(true)
	running.Wait()

	result.Elapsed = time.Since(s.shared.started)
	result.Nodes = mainWorker.nodes
	for _, w := range helpers {
		result.Nodes += w.nodes
	}
	return result
}

// ScoreMoves scores each of some legal plies in the last of a game's
// positions, all to the same depth, on one thread.
func (s *Searcher) ScoreMoves(ctx context.Context, game []board.Position, moves []board.Move, limits Limits) []Score {
	s.shared.scoresAlternatives = true
	return s.begin(ctx, game, limits).scoreEach(moves)
}

// Quiesce scores p for the side to move, by the quiescence search alone.
func (s *Searcher) Quiesce(p *board.Position) Score {
	w := s.begin(context.Background(), []board.Position{*p}, Limits{Nodes: 1})
	return w.quiesce(0, -infinite, infinite)
}

// Nodes returns how many positions the main thread searched in the last call.
func (s *Searcher) Nodes() int { return s.shared.workers[0].nodes }

// begin starts the clock for a search, and returns the main worker, set at the root.
func (s *Searcher) begin(ctx context.Context, game []board.Position, limits Limits) *worker {
	s.shared.limits = limits
	s.shared.started = time.Now()
	s.shared.done = ctx.Done()
	s.shared.stopHelpers.Store(false)
	mainWorker := s.shared.workers[0]
	mainWorker.begin(game)
	return mainWorker
}
