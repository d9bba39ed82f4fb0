package review

import (
	"cmp"
	"context"
	"math"

	"errant/ai/engine"
	"errant/ai/explain"
	"errant/ai/ghostai"
	"errant/rules"
)

// DefaultNodes is the usual size of the search for one turn. It is a count and not
// a time, so that a review is the same on a slow machine as on a fast one.
const DefaultNodes = 80_000

// A Judge judges one player's turns. It is fastest in the order of the game, since
// each search fills the table for the next. The zero value is ready to use.
type Judge struct {
	// Nodes is the size of the search for one turn, or 0 for [DefaultNodes]. A turn
	// that is plainly sound gets less, and one whose mark is in doubt several times more.
	Nodes int

	engine      engine.Engine   // for the open games
	ghostPlayer *ghostai.Player // for Ghostrider
}

func (j *Judge) nodes() int { return cmp.Or(j.Nodes, DefaultNodes) }

// Turn judges a legal turn from its player's view.
func (j *Judge) Turn(ctx context.Context, before *rules.View, played rules.Action) Verdict {
	verdict, _ := j.judge(ctx, before, played)
	return verdict
}

// judge is [Judge.Turn], but also returns the claim that the verdict's reason states.
func (j *Judge) judge(ctx context.Context, before *rules.View, played rules.Action) (Verdict, explain.Claim) {
	c := j.compareUntilSure(ctx, before, played)
	v := c.verdict()
	if !v.IsMarked() {
		v.Merit, v.Reason = j.findMerit(ctx, c)
		return v, explain.Claim{}
	}
	return j.explainMark(ctx, c)
}

// compareUntilSure compares a turn with the best by up to three searches. A small one
// clears most turns, and a larger one checks the rest. Unless those two agree on a grade
// with room to spare, the largest follows, and only what it and the second both find counts.
func (j *Judge) compareUntilSure(ctx context.Context, before *rules.View, played rules.Action) comparison {
	const (
		suspectLoss = 0.06  // a turn that loses less in the first search is sound
		sureMargin  = 0.04  // by which a loss must pass its grade's limit, to need no third search
		minDoubt    = 0.015 // about the usual difference between the largest search and a still larger one
	)
	first := j.compare(ctx, before, played, max(j.nodes()/2, 1))
	v1 := first.verdict()
	if v1.Loss() < suspectLoss && !v1.MissedMate {
		return first
	}
	second := j.compare(ctx, before, played, 2*j.nodes())
	v2 := second.verdict()
	doubted := v2
	doubted.Doubt = sureMargin + math.Abs(v2.Loss()-v1.Loss())
	if !v2.IsMarked() || !before.Variant().Hidden() && doubted.Grade() == v2.Grade() {
		return second
	}
	// In Ghostrider the weights of the placements are in doubt too, and so far both searches
	// have shared them. A new player works them out again, with the larger search.
	j.ghostPlayer = nil
	third := j.compare(ctx, before, played, 6*j.nodes())
	v3 := third.verdict()
	third.doubt = max(v3.Loss()-v2.Loss(), 0) + minDoubt
	return third
}

// JudgeAlternative judges another action in the position of a verdict.
func JudgeAlternative(ctx context.Context, original Verdict, action rules.Action) Verdict {
	switch action {
	case original.Played:
		return original
	case original.Best:
		return Verdict{
			Index: original.Index, Before: original.Before, Played: action, Best: action,
			Chances: original.BestChances, BestChances: original.BestChances,
		}
	}
	verdict := new(Judge).Turn(ctx, original.Before, action)
	verdict.Index = original.Index
	return verdict
}
