package ai

import (
	"context"
	"time"

	"errant/ai/internal/engine"
	"errant/ai/internal/search"
	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/rules"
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
}

func (l Limits) search() (limits search.Limits) {
	if l.Clock != (Clock{}) {
		limits = search.Clock{Remaining: l.Clock.Remaining, Increment: l.Clock.Increment, MovesToGo: l.MovesToGo}.Limits()
	}
	if l.MoveTime > 0 && (limits.Time == 0 || l.MoveTime < limits.Time) {
		limits.Aim, limits.Time = 0, l.MoveTime
	}
	limits.Depth, limits.Nodes = l.Depth, l.Nodes
	return limits
}

// A Report is what a search has found so far.
type Report struct {
	Lines   []Line // the best first; there is always one
	Depth   int    // in turns, counting both sides'
	Nodes   int
	Elapsed time.Duration
}

// A Line is a way to play on, and its score.
type Line struct {
	Score Score
	Turns []rules.Action // none if the side to move has no turn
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
		return Report{[]Line{{Score(r.Score).For(root.Turn()), convert.Actions(root, r.Line)}}, r.Depth, r.Nodes, r.Elapsed}
	}
	return report(e.open.Search(ctx, game, limits.search(), func(r search.Result) {
		if progress != nil {
			progress(report(r))
		}
	}))
}
