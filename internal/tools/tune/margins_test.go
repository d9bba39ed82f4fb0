package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"errant/ai/search"
	"errant/rules/board"
)

func TestSPSAFindsTheBestMarginsThroughNoise(t *testing.T) {
	start, random := search.TunedParams(board.Knightmate), rand.New(rand.NewPCG(1, 2))
	// In this made-up game each margin is best two nudges above where it starts.
	nudgesOff := func(m *search.Params, i int) float64 {
		return float64(m[i]-start[i])/float64(search.Param(i).Step()) - 2
	}
	tuner := newSPSA(start, board.Knightmate)
	for range 5000 {
		tuner.step(0.03, random, func(first, second *search.Params) float64 {
			lead := random.NormFloat64() / 2
			for i := range first {
				lead += (math.Pow(nudgesOff(second, i), 2) - math.Pow(nudgesOff(first, i), 2)) / 100
			}
			return lead
		})
	}
	tuned := tuner.nudged(0)
	for i, value := range tuned {
		if m := search.Param(i); m.AppliesTo(board.Knightmate) && math.Abs(nudgesOff(tuned, i)) > 1 || !m.AppliesTo(board.Knightmate) && value != start[i] {
			t.Errorf("%v went from %d to %d", m, start[i], value)
		}
	}
}
