package ai

import (
	"context"
	"time"

	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// An Engine searches the open games at full strength, one search at a time. What
// it learns in one speeds up the next. The zero value has 1 MB and one thread.
type Engine struct{ open engine.Engine }

// NewEngine returns an engine with a transposition table of so many megabytes.
func NewEngine(megabytes, threads int) *Engine {
	return &Engine{open: engine.Engine{Megabytes: megabytes, Threads: threads}}
}

// Limits say when a search stops. A zero field sets no limit. Whatever the
// limits, a search looks one turn ahead, so that it always has an answer.
type Limits struct {
	Depth     int           // in turns, counting both sides'
	Nodes     int           // a search by nodes uses one thread, and so repeats exactly
	MoveTime  time.Duration // the most; a forced move or a sure mate takes less
	Clock     Clock         // to take a fair share of
	MovesToGo int           // until the clock gains time; 0 if it never does

	Lines int // how many of the best turns to report; 1 by default
	// Among, if not empty, lists the turns to choose from. A bare knight step
	// stands for every turn that it begins, and a turn that is not legal for none.
	Among []rules.Action
}

func (l Limits) search(root board.Position) (limits search.Limits) {
	if l.Clock != (Clock{}) {
		limits = search.Clock{Remaining: l.Clock.Remaining, Increment: l.Clock.Increment, MovesToGo: l.MovesToGo}.Limits()
	}
	if l.MoveTime > 0 && (limits.Time == 0 || l.MoveTime < limits.Time) {
		limits.Aim, limits.Time = 0, l.MoveTime
	}
	limits.Depth, limits.Nodes, limits.Lines = l.Depth, l.Nodes, l.Lines
	for _, turn := range l.Among {
		limits.Among = append(limits.Among, convert.Plies(root, turn))
	}
	return limits
}

// A Report is what a search has found so far.
type Report struct {
	Lines   []Line // the best first; there is always one
	Depth   int    // in turns, counting both sides'
	Nodes   int
	Elapsed time.Duration
	// Belief is, in Ghostrider, the chance that an enemy ghost is on each square.
	Belief [64]float64
}

// A Line is a way to play on, and its score. In Ghostrider it is one action, with
// its average over the placements of the enemy's ghosts.
type Line struct {
	Score Score
	Turns []rules.Action // none if the side to move has no turn
	Worst Case           // in Ghostrider
}

// A Case is how an action fares in one placement of the enemy's ghosts.
type Case struct {
	Placement rules.Squares
	Chance    float64 // that the ghosts are there
	Score     Score
}

func lineOf(root board.Position, v search.Variation) Line {
	return Line{Score: Score(v.Score).For(root.Turn()), Turns: convert.Actions(root, v.Line)}
}

// Reset forgets all earlier searches, and takes the memory for searching the
// game of a position now.
func (e *Engine) Reset(p rules.Position) {
	e.open.Searcher(new(board.Position(p)).Rules()).Reset(search.Handicap{})
}

// Search finds the best turn in the last of a game's positions, as
// [rules.View.Positions] lists them. It deepens until it reaches a limit or ctx
// ends. Progress, if not nil, hears of each depth, on the calling goroutine.
func (e *Engine) Search(ctx context.Context, positions []rules.Position, limits Limits, progress func(Report)) Report {
	game := convert.Positions(positions)
	root := game[len(game)-1]
	report := func(r search.Result) Report {
		report := Report{Depth: r.Depth, Nodes: r.Nodes, Elapsed: r.Elapsed}
		for _, v := range r.Variations() {
			report.Lines = append(report.Lines, lineOf(root, v))
		}
		return report
	}
	return report(e.open.Search(ctx, game, limits.search(root), func(r search.Result) {
		if progress != nil {
			progress(report(r))
		}
	}))
}
