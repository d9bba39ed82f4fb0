package ghostai

import (
	"math"

	"errant/ai/eval"
	"errant/ai/search"
)

// A utility is what a result is worth to the player: about the share of the point to
// expect. Worlds are averaged by utility, since in an average of scores one mate would
// outweigh any number of other worlds.
type utility = float64

// scoreDiscount makes a lead count for less than in orthodox chess.
const scoreDiscount = 0.7

// utilityOf converts a score of the orthodox search.
func utilityOf(score search.Score) utility {
	// The expectation is flat in a won game. This slope keeps it moving towards mate.
	const slope = 2e-6
	return eval.Expectation(float64(score)*scoreDiscount) + slope*float64(score)
}

// scoreOf is roughly the inverse of utilityOf. It never gives a mate's score.
func scoreOf(u utility) search.Score {
	u = min(max(u, 0.001), 0.999)
	return search.Score(eval.OddsScale / scoreDiscount * math.Log(u/(1-u)))
}

// utilitySlope is the utility of one more hundredth of a pawn, at a given score.
func utilitySlope(score search.Score) utility { return utilityOf(score+1) - utilityOf(score) }

// saturate leaves a small gain or loss as it is, in hundredths of a pawn, and shrinks
// a large one, as a game can be won only once.
func saturate(change search.Score) float64 {
	return (utilityOf(change) - utilityOf(0)) / utilitySlope(0)
}

// An average is a weighted mean.
type average struct{ sum, weight float64 }

func (a *average) add(x, weight float64) {
	a.sum += x * weight
	a.weight += weight
}

// value returns the mean, or 1 if nothing has been added.
func (a *average) value() float64 {
	if a.weight == 0 {
		return 1
	}
	return a.sum / a.weight
}
