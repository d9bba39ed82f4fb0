package ghostai

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"errant/rules"
	"errant/rules/ghost"
)

// A Hypothesis is a placement of one side's ghosts, and its probability.
type Hypothesis struct {
	Placement rules.Squares
	Weight    float64
}

// A belief is hypotheses whose weights add up to 1, the likeliest first.
type belief []Hypothesis

// maxHypotheses is enough for every placement of two ghosts.
const maxHypotheses = 2048

// normalised turns hypotheses with any weights into a belief. It drops those with no
// weight and those past maxHypotheses, and reorders b itself.
func (b belief) normalised() belief {
	const minWeight = 1e-9 // No model of the enemy is good enough to rule a placement out.
	b = slices.DeleteFunc(b, func(h Hypothesis) bool { return h.Weight <= 0 })
	slices.SortStableFunc(b, func(x, y Hypothesis) int { return cmp.Compare(y.Weight, x.Weight) })
	b = b[:min(len(b), maxHypotheses)]
	var total float64
	for _, h := range b {
		total += h.Weight
	}
	for i := range b {
		b[i].Weight = max(b[i].Weight/total, minWeight)
	}
	return slices.Clone(b) // A cached belief must not keep the memory of all that was dropped.
}

// uniformBelief gives the same weight to every placement that the tracker allows, or to
// a random sample of them if there are too many.
func uniformBelief(v *rules.View, tracker *rules.Tracker, random *rand.Rand) belief {
	placements := tracker.Placements()
	if len(placements) > maxHypotheses {
		for i := range maxHypotheses { // A partial shuffle brings the sample to the front.
			j := i + random.IntN(len(placements)-i)
			placements[i], placements[j] = placements[j], placements[i]
		}
	}
	if len(placements) == 0 {
		placements = randomPlacements(new(sightOf(v)), tracker, random)
	}
	b := make(belief, min(len(placements), maxHypotheses))
	for i := range b {
		b[i] = Hypothesis{Placement: placements[i], Weight: 1}
	}
	return b.normalised()
}

// randomPlacements is for a tracker that has too many placements to list. It puts the
// hidden ghosts at random on the squares that they can have reached. If none of its
// tries is a legal position, it returns the revealed ghosts alone.
func randomPlacements(sight *ghost.Sight, tracker *rules.Tracker, random *rand.Rand) []rules.Squares {
	const tries = maxHypotheses / 4
	revealed := sight.Revealed[sight.Player.Other()]
	reachable := slices.Collect((tracker.Squares() &^ revealed).All())
	hiddenGhosts := min(tracker.Ghosts()-revealed.Count(), len(reachable))
	var placements []rules.Squares
	for range tries {
		placement := revealed
		for _, i := range random.Perm(len(reachable))[:hiddenGhosts] {
			placement |= reachable[i].Set()
		}
		if position := sight.With(placement); position.CheckGhosts() == nil {
			placements = append(placements, placement)
		}
	}
	if len(placements) == 0 {
		return []rules.Squares{revealed}
	}
	return placements
}

// bySquare returns the probability of a ghost on each square.
func (b belief) bySquare() *[64]float64 {
	var chances [64]float64
	for _, h := range b {
		for square := range h.Placement.All() {
			chances[square] += h.Weight
		}
	}
	return &chances
}

// possibleSquares returns the squares that have a ghost in some placement.
func (b belief) possibleSquares() (squares rules.Squares) {
	for _, h := range b {
		squares |= h.Placement
	}
	return squares
}

// likeliestWith returns the likeliest placement that has a ghost on a square, or 0 if none has.
func (b belief) likeliestWith(square rules.Square) rules.Squares {
	if i := slices.IndexFunc(b, func(h Hypothesis) bool { return h.Placement.Has(square) }); i >= 0 {
		return b[i].Placement
	}
	return 0
}

// withFloor returns a copy in which no placement is far below its share of a uniform belief.
// The model of the enemy is of one who plays sensibly, and a real one need not.
func (b belief) withFloor() belief {
	const minUniformShare = 0.2
	floored := slices.Clone(b)
	for i := range floored {
		floored[i].Weight = max(floored[i].Weight, minUniformShare/float64(len(b)))
	}
	return floored.normalised()
}

// weightOf returns the weight of a placement, or 0 if the belief lacks it.
func (b belief) weightOf(placement rules.Squares) float64 {
	if i := slices.IndexFunc(b, func(h Hypothesis) bool { return h.Placement == placement }); i >= 0 {
		return b[i].Weight
	}
	return 0
}

// likelySquares returns the squares on which a ghost is very likely.
func (b belief) likelySquares() (squares rules.Squares) {
	const likely = 0.7
	for square, chance := range b.bySquare() {
		if chance >= likely {
			squares = squares.With(rules.Square(square))
		}
	}
	return squares
}

// sample draws count placements at even steps through the weights (systematic
// resampling), so that each is drawn as often as it is likely. A placement that is
// drawn several times appears once, with the weight of all its draws.
func (b belief) sample(count int, random *rand.Rand) belief {
	var drawn belief
	step := 1 / float64(count)
	toNextDraw := step * random.Float64()
	for _, h := range b {
		toNextDraw -= h.Weight
		var weight float64
		for toNextDraw < 0 {
			weight += step
			toNextDraw += step
		}
		if weight > 0 {
			drawn = append(drawn, Hypothesis{Placement: h.Placement, Weight: weight})
		}
	}
	if drawn == nil { // Rounding has left the weights just short of the only draw.
		return belief{{Placement: b[0].Placement, Weight: 1}}
	}
	return drawn.normalised()
}

// sampleDistinct picks up to count different placements. The likeliest keep their own
// weights, and the others are sampled to stand for the weight that remains (Fearnhead
// and Clifford's resampling).
func (b belief) sampleDistinct(count int, random *rand.Rand) belief {
	const negligible = 0.004
	var chosen belief
	remaining := 1.0
	for _, h := range b {
		slots := count - len(chosen)
		// A placement is taken as it is if sampling would be sure to draw it.
		if slots <= 1 || remaining <= negligible || h.Weight*float64(slots) < remaining {
			break
		}
		chosen = append(chosen, h)
		remaining -= h.Weight
	}
	others := b[len(chosen):]
	if len(others) > 0 && remaining > negligible {
		for _, h := range slices.Clone(others).normalised().sample(count-len(chosen), random) {
			chosen = append(chosen, Hypothesis{Placement: h.Placement, Weight: h.Weight * remaining})
		}
	}
	return chosen.normalised()
}

// A beliefCache holds the beliefs for the last few views, the newest last.
type beliefCache []cachedBelief

type cachedBelief struct {
	view   *rules.View
	belief belief
}

func (c *beliefCache) put(v *rules.View, b belief) {
	const olderEntries = 6
	*c = (*c)[max(len(*c)-olderEntries, 0):]
	*c = append(*c, cachedBelief{view: v, belief: b})
}

// get returns nil for a view that it has no belief for.
func (c *beliefCache) get(v *rules.View) belief {
	for _, entry := range slices.Backward(*c) {
		if entry.view == v {
			return entry.belief
		}
	}
	return nil
}
