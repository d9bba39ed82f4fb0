package ai

import (
	"context"
	"time"

	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/ghostai"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// MaxLines is the most lines that [AnalyseLines] gives.
const MaxLines = 5

// A Report is what an analysis has found so far, in any variant.
type Report struct {
	Lines   []Line // the best first; there is always one
	Depth   int    // in turns, counting both sides'
	Nodes   int
	Elapsed time.Duration
	// Belief is, in Ghostrider, the probability of an enemy ghost on each square.
	Belief [64]float64
}

// A Line is a sequence of turns and its score. In Ghostrider it is one action, and
// its score is an average over the placements of the enemy's ghosts.
type Line struct {
	Score  Score
	Turns  []rules.Action // empty if the side to move has no turn
	Worst  WorstCase      // only in Ghostrider
	Gamble Gamble         // only in Ghostrider
}

// A Gamble is a Ghostrider move that pays only if the enemy overlooks it.
type Gamble = ghostai.Gamble

// A WorstCase is the placement of the enemy's ghosts in which an action scores least.
type WorstCase struct {
	Placement rules.Squares
	Chance    float64 // the probability of that placement
	Score     Score
}

// AnalyseLines searches for the best few turns, on one core, until ctx ends or no
// deeper search is possible. It calls progress after each depth, on the calling
// goroutine. In Ghostrider the view must be that of the seat to act, and the
// analysis knows only what that seat knows.
func AnalyseLines(ctx context.Context, v *rules.View, lines int, progress func(Report)) error {
	if v.Outcome().Over() {
		return errGameOver
	}
	lines = min(max(lines, 1), MaxLines)
	if v.Variant().Hidden() {
		started := time.Now()
		return ghostai.Analyse(ctx, v, lines, func(a ghostai.Analysis) {
			progress(ghostReport(a, v.Turn(), time.Since(started)))
		})
	}
	game := v.Positions()
	root := game[len(game)-1]
	report := func(r search.Result) { progress(openReport(root, r)) }
	e := engine.Engine{Megabytes: engine.DefaultMegabytes, Event: engine.EventAhead(v)}
	e.Search(ctx, game, search.Limits{Lines: lines}, report)
	return nil
}

// openReport converts the result of a search in a game with no hidden pieces.
func openReport(root board.Position, result search.Result) Report {
	report := Report{Depth: result.Depth, Nodes: result.Nodes, Elapsed: result.Elapsed}
	for _, variation := range result.Variations() {
		report.Lines = append(report.Lines, lineOf(root, variation))
	}
	return report
}

// lineOf converts plies to turns, and the mover's score to White's.
func lineOf(root board.Position, v search.Variation) Line {
	return Line{Score: Score(v.Score).For(root.Turn()), Turns: convert.Actions(root, v.Line)}
}

// ghostReport converts a Ghostrider analysis that was made for side.
func ghostReport(a ghostai.Analysis, side rules.Color, elapsed time.Duration) Report {
	report := Report{Depth: a.Depth, Nodes: a.Nodes, Elapsed: elapsed}
	for _, c := range a.Candidates {
		report.Lines = append(report.Lines, Line{
			Score:  Score(c.Score).For(side),
			Turns:  []rules.Action{c.Action},
			Worst:  WorstCase{Placement: c.Worst.Placement, Chance: c.Worst.Weight, Score: Score(c.WorstScore).For(side)},
			Gamble: c.Gamble,
		})
	}
	for _, h := range a.Belief {
		for square := range h.Placement.All() {
			report.Belief[square] = min(report.Belief[square]+h.Weight, 1)
		}
	}
	return report
}
