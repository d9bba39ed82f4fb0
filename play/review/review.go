// Package review reviews a whole game, for every front end. It judges the turns
// with package ai/review, the player's first, and sums the game up. It
// caches the result, writes it as text, JSON or an annotated record, and makes
// puzzles of the mistakes.
package review

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"sync"

	judging "errant/ai/review"
	"errant/play/table"
	"errant/rules"
)

// ErrSecret means that a review would show what a player may not yet know.
var ErrSecret = errors.New("a game with hidden pieces can be reviewed only once it is over")

// Options say how to review a game.
type Options struct {
	// Dir is the folder in which reviews are cached, or "" for none.
	Dir string
	// Nodes is the size of the search for one turn, or 0 for the usual size.
	Nodes int
	// Player is whose mistakes matter most, or [rules.Public] for both sides'.
	Player rules.Seat
	// Abandoned says that nobody will play on, so that the game has no secrets
	// although it is unfinished, as with a solved puzzle's.
	Abandoned bool
	// Searches, if not nil, is a server's limit on concurrent searches.
	Searches *table.Searches
}

// A Review is the verdicts on one game. It is safe for concurrent use.
type Review struct {
	options   Options
	outcome   rules.Outcome
	cachePath string // "" if the review is not cached

	mu    sync.Mutex
	turns []turn
}

// A turn is one to judge. Until it is judged, its verdict has only Index, Before and Played.
type turn struct {
	judging.Verdict
	judged     bool
	checkmates bool // it needs no search
}

// New returns the review of a game. It is complete if it was cached, and otherwise
// has no verdicts until it is run.
func New(game *rules.Game, options Options) (*Review, error) {
	if game.Variant().Hidden() && !game.Outcome().Over() && !options.Abandoned {
		return nil, ErrSecret
	}
	r := &Review{options: options, outcome: game.Outcome(), cachePath: cachePath(options.Dir, game)}
	for _, i := range judging.Turns(game) {
		entry := game.Entry(i)
		verdict := judging.Verdict{Index: i, Before: game.ViewAt(i, rules.SeatOf(entry.By)), Played: entry.Action}
		r.turns = append(r.turns, turn{Verdict: verdict})
	}
	if len(r.turns) > 0 {
		last := &r.turns[len(r.turns)-1]
		// A checkmate is never marked, even if in Ghostrider it was a gamble.
		if game.Outcome() == (rules.Outcome{Result: rules.WinFor(last.By()), Reason: rules.Checkmate}) {
			last.checkmates = true
			last.Best = last.Played
			last.Chances, last.BestChances = 1, 1
		}
	}
	r.loadCache()
	return r, nil
}

// Complete returns the review of a game once every turn has been judged, or an
// error if ctx ends first.
func Complete(ctx context.Context, game *rules.Game, options Options) (*Review, error) {
	r, err := New(game, options)
	if err != nil {
		return nil, err
	}
	for range r.Run(ctx) { // The review holds the verdicts.
	}
	return r, ctx.Err()
}

// workers is how many turns are judged at once. It is fixed, and so are each
// worker's turns, so that a review is the same on any machine.
const workers = 2

// Run judges the game unless that has been done, and yields each new verdict as
// it comes, until ctx ends. It caches the review once that is complete.
func (r *Review) Run(ctx context.Context) iter.Seq[judging.Verdict] {
	return func(yield func(judging.Verdict) bool) {
		if done, all := r.Progress(); done == all {
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		verdicts := make(chan judging.Verdict, len(r.turns))
		go func() {
			defer close(verdicts)
			r.options.Searches.Series(ctx, func() {
				var running sync.WaitGroup
				for worker := range workers {
					running.Go(func() { r.judgeTurns(ctx, r.turnsOfWorker(worker), verdicts) })
				}
				running.Wait()
			})
		}()
		// The loop goes on after cancelling, to wait for the workers.
		for verdict := range verdicts {
			if ctx.Err() == nil && !yield(verdict) {
				cancel()
			}
		}
		r.saveCache()
	}
}

func (r *Review) turn(i int) turn {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.turns[i]
}

// judgeTurns judges some of the turns, and sends each verdict that is new.
//
// It judges again the turns that an interrupted run has done. Each search depends on
// those before it, so skipping one would change the later verdicts.
func (r *Review) judgeTurns(ctx context.Context, indices []int, verdicts chan<- judging.Verdict) {
	judges := [2]judging.Judge{{Nodes: r.options.Nodes}, {Nodes: r.options.Nodes}}
	for _, i := range indices {
		t := r.turn(i)
		verdict := t.Verdict
		if !t.checkmates {
			r.options.Searches.Run(ctx, func() { verdict = judges[t.By()].Turn(ctx, t.Before, t.Played) })
		}
		if ctx.Err() != nil {
			return
		}
		verdict.Index = t.Index
		r.mu.Lock()
		r.turns[i].Verdict = verdict
		r.turns[i].judged = true
		r.mu.Unlock()
		if !t.judged {
			verdicts <- verdict
		}
	}
}

// turnsOfWorker lists the indices of a worker's turns, the player's first. Each
// side's turns go to the workers in rotation.
func (r *Review) turnsOfWorker(worker int) []int {
	r.mu.Lock()
	defer r.mu.Unlock()
	var first, later []int
	var turnsBy [2]int
	for i := range r.turns {
		side := r.turns[i].By()
		turnsBy[side]++
		if turnsBy[side]%workers != (worker+int(side))%workers {
			continue
		}
		if r.isPlayer(side) {
			first = append(first, i)
		} else {
			later = append(later, i)
		}
	}
	return slices.Concat(first, later)
}

// isPlayer reports whether a side's mistakes are those that matter most. If the
// options name no player, both sides' are.
func (r *Review) isPlayer(side rules.Color) bool {
	player, named := r.options.Player.Color()
	return !named || side == player
}

// Verdicts returns the verdicts so far, in the order of the game.
func (r *Review) Verdicts() (verdicts []judging.Verdict) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, t := range r.turns {
		if t.judged {
			verdicts = append(verdicts, t.Verdict)
		}
	}
	return verdicts
}

// Progress returns how many turns have been judged, and how many there are.
func (r *Review) Progress() (done, all int) { return len(r.Verdicts()), len(r.turns) }

// Accuracy rates a side's play from 0 to 100, once all its turns have been judged.
// It falls with the root mean square of the chances that the turns lost, so that one
// blunder still shows among many sound turns.
func (r *Review) Accuracy(side rules.Color) (percent float64, known bool) {
	const steepness = 4
	r.mu.Lock()
	defer r.mu.Unlock()
	var sumOfSquares, count float64
	for _, t := range r.turns {
		if t.By() != side {
			continue
		}
		if !t.judged {
			return 0, false
		}
		loss := t.Loss()
		sumOfSquares += loss * loss
		count++
	}
	rootMeanSquare := math.Sqrt(sumOfSquares / max(count, 1))
	return 100 * math.Exp(-steepness*rootMeanSquare), count > 0
}
