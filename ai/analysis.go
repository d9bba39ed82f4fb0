package ai

import (
	"context"
	"errors"
	"fmt"
	"time"

	"errant/ai/engine"
	"errant/ai/eval"
	"errant/ai/ghostai"
	"errant/ai/search"
	"errant/rules"
)

// A Score is how well White stands, in hundredths of a pawn. Forced mates lie
// beyond all other scores, so scores compare as numbers.
type Score int

// For returns the score as a side sees it, so that above zero favours that side.
// [Score.Mate] then names White when that side mates.
func (s Score) For(c rules.Color) Score {
	if c == rules.Black {
		return -s
	}
	return s
}

// Mate reports whether a side can force mate, and in how many of its own turns.
func (s Score) Mate() (winner rules.Color, turns int, ok bool) {
	if s < 0 {
		winner, s = rules.Black, -s
	}
	return winner, search.Score(s).MateIn(), search.Score(s).IsMate()
}

// Expected returns the share of the point that White can expect, from 0 to 1.
func (s Score) Expected() float64 { return eval.Expectation(float64(s)) }

// String returns a score such as "+0.35", "-1.20", "#3", or "#-2" when Black mates.
func (s Score) String() string {
	winner, turns, mate := s.Mate()
	switch {
	case mate && winner == rules.Black:
		return fmt.Sprintf("#-%d", turns)
	case mate:
		return fmt.Sprintf("#%d", turns)
	case s == 0:
		return "0.00"
	}
	return fmt.Sprintf("%+.2f", float64(s)/100)
}

// An Analysis is the best play found so far.
type Analysis struct {
	Score Score
	Depth int // in turns, counting both sides'
	Line  []rules.Action
}

// Analyse searches ever deeper and reports each depth, on the calling
// goroutine, until ctx ends or no deeper search is possible. It uses one core.
// It fails at once if the game is over or is not played in the open.
func Analyse(ctx context.Context, v *rules.View, report func(Analysis)) error {
	if v.Variant().Hidden() && !v.Outcome().Over() {
		return errors.New("only the open games can be analysed")
	}
	return AnalyseLines(ctx, v, 1, func(r Report) { report(Analysis{r.Lines[0].Score, r.Depth, r.Lines[0].Turns}) })
}

// MaxLines is the most lines that [AnalyseLines] gives.
const MaxLines = 5

// AnalyseLines is like [Analyse], for the best few turns, and for every game. In
// Ghostrider the view must be that of the seat to act, and the analysis knows only
// what that seat does.
func AnalyseLines(ctx context.Context, v *rules.View, lines int, progress func(Report)) error {
	switch lines = min(max(lines, 1), MaxLines); {
	case v.Outcome().Over():
		return errGameOver
	case v.Variant().Hidden():
		started := time.Now()
		return ghostai.Analyse(ctx, v, lines, func(a ghostai.Analysis) { progress(reportOf(a, v.Turn(), time.Since(started))) })
	}
	e := Engine{engine.Engine{Megabytes: engine.Megabytes, Event: engine.EventAhead(v)}}
	e.Search(ctx, v.Positions(), Limits{Lines: lines}, progress)
	return nil
}

func reportOf(a ghostai.Analysis, side rules.Color, elapsed time.Duration) Report {
	r := Report{Depth: a.Depth, Nodes: a.Nodes, Elapsed: elapsed}
	for _, c := range a.Candidates {
		worst := Case{c.Worst.Placement, c.Worst.Weight, Score(c.WorstScore).For(side)}
		r.Lines = append(r.Lines, Line{Score(c.Score).For(side), []rules.Action{c.Action}, worst})
	}
	for _, h := range a.Belief {
		for square := range h.Placement.All() {
			r.Belief[square] = min(r.Belief[square]+h.Weight, 1)
		}
	}
	return r
}
