package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"errant/ai/search"
	"errant/rules/board"
)

func TestSPSAFindsTheBestMarginsThroughNoise(t *testing.T) {
	start, random := search.Tuned(board.Knightmate), rand.New(rand.NewPCG(1, 2))
	// In this made-up game each margin is best two nudges above where it starts.
	nudgesOff := func(m *search.Margins, i int) float64 {
		return float64(m[i]-start[i])/float64(search.Margin(i).Nudge()) - 2
	}
	tuner := newSPSA(start, board.Knightmate)
	for range 5000 {
		tuner.step(0.03, random, func(first, second *search.Margins) float64 {
			lead := random.NormFloat64() / 2
			for i := range first {
				lead += (math.Pow(nudgesOff(second, i), 2) - math.Pow(nudgesOff(first, i), 2)) / 100
			}
			return lead
		})
	}
	tuned := tuner.nudged(0)
	for i, value := range tuned {
		if m := search.Margin(i); m.Matters(board.Knightmate) && math.Abs(nudgesOff(tuned, i)) > 1 || !m.Matters(board.Knightmate) && value != start[i] {
			t.Errorf("%v went from %d to %d", m, start[i], value)
		}
	}
}
