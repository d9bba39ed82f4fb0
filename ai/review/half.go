package review

import (
	"context"

	"errant/ai/explain"
	"errant/ai/search"
	"errant/rules"
)

// findWrongHalf says which half of a marked Peaceful Knights turn was wrong, by keeping
// each half and searching for the best other one. It also returns the better line to show,
// which keeps the right half if that is about as good as the best.
func (j *Judge) findWrongHalf(ctx context.Context, c comparison) (explain.Half, line) {
	const negligibleLoss = 0.06
	played, best := c.played.turns[0], c.best.turns[0]
	switch {
	case !played.HasStep() || !played.HasMove() || !best.HasMove():
		return explain.NoHalf, c.best
	case best.Move == played.Move:
		return explain.StepHalf, c.best
	case best.Step == played.Step:
		return explain.MoveHalf, c.best
	}
	limits := search.Limits{Nodes: j.nodes(), Depth: c.depth}
	// Each search has a turn to find, since the played one passes its test.
	sameStep, _ := j.searchAmong(ctx, c.before, limits, func(a rules.Action) bool { return a.Step == played.Step })
	sameMove, _ := j.searchAmong(ctx, c.before, limits, func(a rules.Action) bool { return a.Move == played.Move })
	half, mended := explain.MoveHalf, sameStep
	if sameMove.score > sameStep.score {
		half, mended = explain.StepHalf, sameMove
	}
	if len(mended.turns) == 0 || mended.turns[0] == played {
		return explain.NoHalf, c.best
	}

	loss := c.best.chances() - c.played.chances()
	remainingLoss := c.best.chances() - mended.chances()
	slowerMate := c.best.score.MateIn() > 0 && mended.score < c.best.score
	switch {
	case c.missesMate() && mended.score.MateIn() <= 0, !c.missesMate() && remainingLoss > loss/2:
		return explain.BothHalves, c.best
	case remainingLoss > negligibleLoss || slowerMate:
		return half, c.best
	default:
		return half, mended
	}
}
