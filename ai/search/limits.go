package search

import (
	"time"

	"errant/rules/board"
)

// Limits says when a search stops. A zero field sets no limit. Whatever the
// limits, a search looks one turn ahead, so that it always has an answer.
type Limits struct {
	Depth    int           // in turns, counting both sides'
	Nodes    int           // a search by nodes uses one thread, and so repeats exactly
	Time     time.Duration // the hard limit; a forced move or a sure mate takes less
	SoftTime time.Duration // the soft limit: easy moves take less, and hard ones more

	SoftNodes int // no iteration is begun after so many nodes

	Lines int // how many of the best turns get a line and an exact score; 1 by default
	// Among, if not empty, lists the turns to choose from. A lone knight step
	// stands for every turn that it begins.
	Among [][]board.Move
}

// WantsAlternatives reports whether the limits ask for anything but the best of all turns.
func (l Limits) WantsAlternatives() bool { return l.Lines > 1 || len(l.Among) > 0 }

func (l Limits) maxDepth() int {
	if l.Depth <= 0 {
		return MaxDepth
	}
	return min(l.Depth, MaxDepth)
}

// Share returns the limits with a fraction of the nodes and the time.
func (l Limits) Share(numerator, denominator int) Limits {
	l.Nodes = scaleLimit(l.Nodes, numerator, denominator)
	l.Time = scaleLimit(l.Time, numerator, denominator)
	l.SoftTime = scaleLimit(l.SoftTime, numerator, denominator)
	return l
}

// scaleLimit multiplies by a fraction without overflow. It never rounds a limit down to
// zero, which would mean no limit.
func scaleLimit[T int | time.Duration](limit T, numerator, denominator int) T {
	n, d := T(numerator), T(denominator)
	return max(limit/d*n+limit%d*n/d, min(limit, 1))
}

// A Clock is the state of the mover's clock.
type Clock struct {
	Remaining, Increment time.Duration
	MovesToGo            int // until more time is added; 0 if it never is
}

// Limits returns the soft and hard time for the next move.
func (c Clock) Limits() Limits {
	const (
		maxMoves = 24                    // that the remaining time is spread over
		overhead = 15 * time.Millisecond // for getting the move to the clock
	)
	moves := time.Duration(maxMoves)
	if c.MovesToGo > 0 {
		moves = time.Duration(min(c.MovesToGo, maxMoves))
	}
	// Keep back the overhead and 2%, but always allow an eighth of what is left.
	usable := max(c.Remaining-overhead-c.Remaining/50, c.Remaining/8)
	soft := usable/moves + c.Increment*3/4
	// One move may take two fifths of that time, or more just before the time control.
	hard := min(4*soft, usable*2/(min(moves, 4)+1))
	return Limits{SoftTime: max(min(soft, hard), 1), Time: max(hard, 1)}
}

// A timeManager decides between iterations whether another is worth starting.
type timeManager struct {
	stableIterations int // in a row with the same best move
	lastScore        Score
	scoreDrop        Score // in the last iteration
}

func (t *timeManager) recordIteration(score Score, bestMoveChanged bool) {
	t.stableIterations++
	if bestMoveChanged {
		t.stableIterations = 0
	}
	t.scoreDrop = t.lastScore - score
	t.lastScore = score
}

// shouldStop compares the time spent with a scaled soft limit. It allows more when the best
// move has just changed, when the score is falling, and when the best move has had only a
// small share of the nodes.
func (t *timeManager) shouldStop(spent, soft time.Duration, bestMoveShare float64) bool {
	const baseFactor = 0.75 // The next iteration would run well past the time at which it starts.
	instability := 1.3 - 0.06*float64(min(t.stableIterations, 8))
	fallingScore := 1 + 0.005*float64(min(max(t.scoreDrop, -20), 80))
	competition := 1.7 - 1.1*bestMoveShare
	return float64(spent) > baseFactor*float64(soft)*instability*fallingScore*competition
}
