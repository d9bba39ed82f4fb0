package ghostai

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"errant/rules"
	"errant/rules/ghost"
)

// A Hypothesis is a placement of the enemy's ghosts, and how likely it is.
type Hypothesis struct {
	Placement rules.Squares
	Weight    float64
}

// A belief is hypotheses whose weights add up to 1, the likeliest first.
type belief []Hypothesis

const maxHypotheses = 2048 // every placement of two ghosts

func (b belief) normalised() belief {
	b = slices.DeleteFunc(b, func(h Hypothesis) bool { return h.Weight <= 0 })
	slices.SortStableFunc(b, func(x, y Hypothesis) int { return cmp.Compare(y.Weight, x.Weight) })
	b = b[:min(len(b), maxHypotheses)]
	var total float64
	for _, g := range b {
		total += g.Weight
	}
	for i := range b {
		// No model of the enemy is good enough to rule a placement out.
		const floor = 1e-9
		b[i].Weight = max(b[i].Weight/total, floor)
	}
	return slices.Clone(b) // A remembered belief must not hold on to all that was cut.
}

// evenBelief weighs all that the tracker allows alike, or a sample of it.
func evenBelief(v *rules.View, tracker *rules.Tracker, random *rand.Rand) belief {
	placements, sight := tracker.Placements(), sightOf(v)
	if len(placements) > maxHypotheses {
		for i := range maxHypotheses {
			j := i + random.IntN(len(placements)-i)
			placements[i], placements[j] = placements[j], placements[i]
		}
	}
	if len(placements) == 0 {
		placements = scatter(&sight, tracker, random)
	}
	b := make(belief, min(len(placements), maxHypotheses))
	for i := range b {
		b[i] = Hypothesis{placements[i], 1}
	}
	return b.normalised()
}

// scatter makes up placements when there are too many to list.
func scatter(sight *ghost.Sight, tracker *rules.Tracker, random *rand.Rand) []rules.Squares {
	revealed := sight.Revealed[sight.Player.Other()]
	free := slices.Collect((tracker.Squares() &^ revealed).All())
	placements := []rules.Squares{revealed}
	for range maxHypotheses / 4 {
		placement := revealed
		for _, i := range random.Perm(len(free))[:min(tracker.Ghosts()-revealed.Count(), len(free))] {
			placement |= free[i].Set()
		}
		if position := sight.With(placement); position.CheckGhosts() == nil {
			placements = append(placements, placement)
		}
	}
	return placements[min(1, len(placements)-1):]
}

// chances returns the chance of a ghost on each square.
func (b belief) chances() *[64]float64 {
	var chances [64]float64
	for _, h := range b {
		for s := range h.Placement.All() {
			chances[s] += h.Weight
		}
	}
	return &chances
}

// weightOf returns the weight of a placement, which may be none.
func (b belief) weightOf(placement rules.Squares) float64 {
	if i := slices.IndexFunc(b, func(h Hypothesis) bool { return h.Placement == placement }); i >= 0 {
		return b[i].Weight
	}
	return 0
}

// evident returns the squares on which a ghost is very likely.
func (b belief) evident() (squares rules.Squares) {
	const likely = 0.7
	for s, chance := range b.chances() {
		if chance >= likely {
			squares = squares.With(rules.Square(s))
		}
	}
	return squares
}

// draw picks count placements evenly through the belief (systematic resampling),
// so that each is as frequent as it is likely, and merges those that are the same.
func (b belief) draw(count int, random *rand.Rand) belief {
	var drawn belief
	step := 1 / float64(count)
	next := step * random.Float64()
	for _, h := range b {
		var weight float64
		for next -= h.Weight; next < 0; next += step {
			weight += step
		}
		if weight > 0 {
			drawn = append(drawn, Hypothesis{h.Placement, weight})
		}
	}
	if drawn == nil { // Rounding.
		return belief{{b[0].Placement, 1}}
	}
	return drawn.normalised()
}

// spread picks up to count different placements. The likeliest keep their weights, and
// the rest are drawn to stand for what is left (Fearnhead and Clifford's resampling).
func (b belief) spread(count int, random *rand.Rand) belief {
	const negligible = 0.004
	kept, left := 0, 1.0
	for ; kept < min(count-1, len(b)) && left > negligible && b[kept].Weight*float64(count-kept) >= left; kept++ {
		left -= b[kept].Weight
	}
	chosen := slices.Clone(b[:kept])
	if kept < len(b) && left > negligible {
		for _, h := range slices.Clone(b[kept:]).normalised().draw(count-kept, random) {
			chosen = append(chosen, Hypothesis{h.Placement, h.Weight * left})
		}
	}
	return chosen.normalised()
}

// average is a weighted mean, which is 1 while it has no terms.
type average struct{ sum, weight float64 }

func (a *average) add(x, weight float64) { a.sum, a.weight = a.sum+x*weight, a.weight+weight }

func (a *average) value() float64 {
	if a.weight == 0 {
		return 1
	}
	return a.sum / a.weight
}
