// Package search finds good moves in orthodox chess, Knightmate and Peaceful
// Knights, with one alpha-beta search for all three.
//
// Read it from the outside in: root.go deepens and narrows the search (lines.go
// for several lines), node.go tells the steps of one node, prune.go decides what
// to skip, by the numbers in margins.go, order.go what to try first, and quiesce.go
// plays out the captures at the leaves. Threads help each other only by sharing
// the transposition table of table.go (Lazy SMP).
//
// A peaceful turn is two plies of one player: the knight step, which uses no
// depth and leaves the score's sign alone, and then the ordinary move.
package search

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"errant/ai/eval"
	"errant/ai/nnue"
	"errant/rules/board"
)

// Config describes a searcher. Only Rules is needed.
type Config struct {
	Rules     board.Rules
	Megabytes int           // for the transposition table; 1 by default
	Threads   int           // 1 by default
	Weights   *eval.Weights // the game's fitted weights by default
	Network   *nnue.Network // if not nil, judges in their place
	Margins   *Margins      // the conventional ones by default
	Without   Technique     // to leave out; none by default

	// Event says that either player of an orthodox game may yet start Peaceful
	// Knights, which makes a knight worth far less while each side has one.
	Event bool

	// Oracle probes the endgame tablebases, for pawnless positions.
	Oracle func(*board.Position) (Score, bool)
}

// Strongest returns the configuration that plays a game best. The rated opponents
// keep the default one, so that their styles and ratings hold.
func Strongest(rules board.Rules) Config {
	return Config{Rules: rules, Network: nnue.Trained(rules), Margins: Tuned(rules)}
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

func (r Result) clone() Result {
	r.Line = slices.Clone(r.Line)
	return r
}

// shared is what the threads of a search have in common.
type shared struct {
	Config
	table      *table
	margins    Margins
	reductions reductionTable
	workers    []*worker
	handicap   Handicap

	// scoresAlternatives is true if turns other than the best need exact scores.
	scoresAlternatives bool

	limits  Limits
	started time.Time
	done    <-chan struct{}
	halt    atomic.Bool
}

func (s *shared) cancelled() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

// A Searcher runs one search at a time. It takes about 3 MB a thread besides
// its table, and what it learns in one search speeds up the next, so keep it.
type Searcher struct{ shared shared }

// New returns a searcher for one game.
func New(c Config) *Searcher {
	c.Weights = cmp.Or(c.Weights, eval.Fitted(c.Rules))
	searcher := new(Searcher)
	s := &searcher.shared
	s.Config, s.table = c, newTable(max(c.Megabytes, 1))
	searcher.SetMargins(cmp.Or(c.Margins, Tuned(board.Orthodox)))
	for range max(c.Threads, 1) {
		s.workers = append(s.workers, newWorker(s))
	}
	s.workers[0].leads = true
	return searcher
}

// SetMargins sets the margins for the searches to come.
func (s *Searcher) SetMargins(m *Margins) {
	s.shared.margins = *m
	s.shared.reductions.fill(m)
}

// SetHandicap sets the handicap for the searches to come.
func (s *Searcher) SetHandicap(h Handicap) { s.shared.handicap = h }

// Reset forgets all earlier searches, and sets the handicap for those to come.
func (s *Searcher) Reset(h Handicap) {
	s.SetHandicap(h)
	s.shared.table.clear()
	for _, w := range s.shared.workers {
		w.history = history{}
		for i := range w.frames {
			w.frames[i].killer, w.frames[i].cutoffs = board.NoMove, 0
		}
	}
}

// Search finds the best turn in the last of a game's positions. The earlier
// ones, one for each turn, serve to see repetitions. A cancelled search returns
// the best so far. Progress, if not nil, hears of each finished iteration.
func (s *Searcher) Search(ctx context.Context, game []board.Position, limits Limits, progress func(Result)) Result {
	s.shared.scoresAlternatives = limits.ByTurns()
	leader := s.begin(ctx, game, limits)
	s.shared.table.nextAge()
	helpers := s.shared.workers[1:]
	if limits.Nodes > 0 {
		helpers = nil
	}
	var running sync.WaitGroup
	for _, w := range helpers {
		w.begin(game)
		running.Go(func() { w.deepen(nil) })
	}
	result := leader.deepen(progress).clone()
	s.shared.halt.Store(true)
	running.Wait()

	result.Nodes, result.Elapsed = leader.nodes, time.Since(s.shared.started)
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

// Quiet scores p for the side to move once the captures have been played out.
func (s *Searcher) Quiet(p *board.Position) Score {
	return s.begin(context.Background(), []board.Position{*p}, Limits{Nodes: 1}).quiesce(0, -infinite, infinite)
}

// Nodes returns how many positions the first thread entered in the last call.
func (s *Searcher) Nodes() int { return s.shared.workers[0].nodes }

func (s *Searcher) begin(ctx context.Context, game []board.Position, limits Limits) *worker {
	s.shared.limits, s.shared.started, s.shared.done = limits, time.Now(), ctx.Done()
	s.shared.halt.Store(false)
	leader := s.shared.workers[0]
	leader.begin(game)
	return leader
}
