// Package review reviews a whole game for every front end: it judges the turns,
// the player's first, gives each side's accuracy, keeps the result for the next
// time, and writes it into a record.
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
	// Dir is where reviews are kept, if anywhere.
	Dir string
	// Nodes is the size of the search for one turn, or 0 for the usual one.
	Nodes int
	// Player is whose mistakes matter most, or [rules.Public] for both sides'.
	Player rules.Seat
	// Abandoned says that nobody will play on, so that the game has no secrets
	// although it is unfinished, as with a solved puzzle's.
	Abandoned bool
	// Searches, if set, is a server's limit, which the review keeps to.
	Searches *table.Searches
}

// A Review is the verdicts on one game. It is safe for concurrent use.
type Review struct {
	options Options
	path    string // of the kept review, or ""

	mu    sync.Mutex
	turns []turn
}

// A turn has its verdict's Index, Before and Played from the start.
type turn struct {
	judging.Verdict
	judged, mates bool
}

// New returns the review of a game, which is complete if one was kept.
func New(game *rules.Game, options Options) (*Review, error) {
	if game.Variant().Hidden() && !game.Outcome().Over() && !options.Abandoned {
		return nil, ErrSecret
	}
	r := &Review{options: options, path: keptPath(options.Dir, game)}
	for _, i := range judging.Turns(game) {
		entry := game.Entry(i)
		r.turns = append(r.turns, turn{Verdict: judging.Verdict{Index: i, Before: game.ViewAt(i, rules.SeatOf(entry.By)), Played: entry.Action}})
	}
	// In Ghostrider it may have been a gamble, but nobody wants a mate marked.
	if n := len(r.turns); n > 0 && game.Outcome() == (rules.Outcome{Result: rules.WinFor(r.turns[n-1].By()), Reason: rules.Checkmate}) {
		last := &r.turns[n-1]
		last.Best, last.Chances, last.BestChances, last.mates = last.Played, 1, 1, true
	}
	r.load()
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

// workers is how many turns are judged at once. It is fixed, as is each one's
// share of them, so that a review is the same on any machine.
const workers = 2

// Run judges the game unless that has been done, and yields each new verdict as
// it comes, until ctx ends. A complete review is kept.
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
					running.Go(func() { r.judge(ctx, worker, verdicts) })
				}
				running.Wait()
			})
		}()
		for verdict := range verdicts {
			if ctx.Err() == nil && !yield(verdict) {
				cancel()
			}
		}
		r.keep()
	}
}

// InOrder is [Review.Run], but yields all the verdicts, in the order of the game.
func (r *Review) InOrder(ctx context.Context) iter.Seq[judging.Verdict] {
	return func(yield func(judging.Verdict) bool) {
		next := 0
		catchUp := func() bool {
			for ; next < len(r.turns) && r.turn(next).judged; next++ {
				if !yield(r.turn(next).Verdict) {
					return false
				}
			}
			return true
		}
		for range r.Run(ctx) {
			if !catchUp() {
				return
			}
		}
		catchUp()
	}
}

func (r *Review) turn(i int) turn {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.turns[i]
}

// judge does one worker's share of each side's turns.
func (r *Review) judge(ctx context.Context, worker int, verdicts chan<- judging.Verdict) {
	var judges [2]judging.Judge
	for _, i := range r.share(worker) {
		asked := r.turn(i)
		judge := &judges[asked.By()]
		judge.Nodes = r.options.Nodes
		verdict := asked.Verdict
		if !asked.mates {
			r.options.Searches.Run(ctx, func() { verdict = judge.Turn(ctx, asked.Before, asked.Played) })
		}
		if verdict.Index = asked.Index; ctx.Err() != nil {
			return
		}
		r.mu.Lock()
		r.turns[i].Verdict, r.turns[i].judged = verdict, true
		r.mu.Unlock()
		if !asked.judged {
			verdicts <- verdict
		}
	}
}

// share lists a worker's turns, the player's first.
func (r *Review) share(worker int) []int {
	r.mu.Lock()
	defer r.mu.Unlock()
	var first, later []int
	var dealt [2]int
	for i := range r.turns {
		by := r.turns[i].By()
		switch dealt[by]++; {
		case dealt[by]%workers != (worker+int(by))%workers:
		case r.matters(by):
			first = append(first, i)
		default:
			later = append(later, i)
		}
	}
	return slices.Concat(first, later)
}

func (r *Review) matters(side rules.Color) bool {
	player, ok := r.options.Player.Color()
	return !ok || side == player
}

// Verdicts returns those so far, in the order of the game.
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

// Progress counts the turns that have been judged, and all.
func (r *Review) Progress() (done, all int) { return len(r.Verdicts()), len(r.turns) }

// FirstMistake returns the player's first mistake or blunder or, if there is
// none, the first inaccuracy. It reports false until that is known.
func (r *Review) FirstMistake() (first judging.Verdict, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, t := range r.turns {
		switch {
		case !r.matters(t.By()):
		case !t.judged:
			return judging.Verdict{}, false
		case t.IsMistake():
			return t.Verdict, true
		case t.Grade() == judging.Inaccuracy && !ok:
			first, ok = t.Verdict, true
		}
	}
	return first, ok
}

// Accuracy rates a side's play from 0 to 100, once all its turns have been
// judged. It falls with the root mean square of the shares of the point that
// they gave away, so that one blunder is not lost among many sound turns.
func (r *Review) Accuracy(side rules.Color) (percent float64, ok bool) {
	const steepness = 4
	r.mu.Lock()
	defer r.mu.Unlock()
	var squares, turns float64
	for _, t := range r.turns {
		if t.By() != side {
			continue
		}
		if !t.judged {
			return 0, false
		}
		loss := t.BestChances - t.Chances
		squares, turns = squares+loss*loss, turns+1
	}
	return 100 * math.Exp(-steepness*math.Sqrt(squares/max(turns, 1))), turns > 0
}
