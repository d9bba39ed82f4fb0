package search

import (
	"time"

	"errant/rules/board"
)

// Limits says when a search stops. A zero field sets no limit. Whatever the
// limits, a search looks one turn ahead, so that it always has an answer.
type Limits struct {
	Depth int           // in turns, counting both sides'
	Nodes int           // a search by nodes uses one thread, and so repeats exactly
	Time  time.Duration // the hard limit; a forced move or a sure mate takes less
	Aim   time.Duration // the soft limit: easy moves take less, and hard ones more

	AimNodes int // no iteration is begun after so many nodes

	Lines int // how many of the best turns get a line and an exact score; 1 by default
	// Among, if not empty, lists the turns to choose from. A lone knight step
	// stands for every turn that it begins.
	Among [][]board.Move
}

func (l Limits) depth() int {
	if l.Depth <= 0 {
		return MaxDepth
	}
	return min(l.Depth, MaxDepth)
}

// Share returns a fraction of the limits on nodes and time.
func (l Limits) Share(parts, of int) Limits {
	l.Nodes, l.Time, l.Aim = share(l.Nodes, parts, of), share(l.Time, parts, of), share(l.Aim, parts, of)
	return l
}

// share never turns a limit into none.
func share[T int | time.Duration](limit T, parts, of int) T {
	return max(limit/T(of)*T(parts)+limit%T(of)*T(parts)/T(of), min(limit, 1))
}

// A Clock is the state of the mover's clock.
type Clock struct {
	Remaining, Increment time.Duration
	MovesToGo            int // until more time is added; 0 if it never is
}

// Limits shares the clock's time among the moves to come.
func (c Clock) Limits() Limits {
	const (
		horizon = 24                    // moves that the remaining time is spread over, at most
		reserve = 15 * time.Millisecond // for getting the move to the clock
	)
	moves := time.Duration(horizon)
	if c.MovesToGo > 0 {
		moves = time.Duration(min(c.MovesToGo, horizon))
	}
	usable := max(c.Remaining-reserve-c.Remaining/50, c.Remaining/8)
	aim := usable/moves + c.Increment*3/4
	most := min(4*aim, usable*2/(min(moves, 4)+1))
	return Limits{Aim: max(min(aim, most), 1), Time: max(most, 1)}
}

// A timeManager decides between iterations whether another is worth starting.
type timeManager struct {
	stable   int // iterations for which the best move has stood
	previous Score
}

// enough weighs the time spent against aim. It allows more when the best move
// has just changed, when the score is falling, and when other moves took a
// large share of the effort.
func (p *timeManager) enough(spent, aim time.Duration, score Score, changed bool, bestShare float64) bool {
	p.stable++
	if changed {
		p.stable = 0
	}
	doubt := 1.3 - 0.06*float64(min(p.stable, 8))
	fall := 1 + 0.005*float64(min(max(p.previous-score, -20), 80))
	rivalry := 1.7 - 1.1*bestShare
	p.previous = score
	return float64(spent) > 0.75*float64(aim)*doubt*fall*rivalry
}
