package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"errant/ai/search"
	"errant/rules/board"
)

func TestSPSAFindsTheBestParametersThroughNoise(t *testing.T) {
	start := search.TunedParams(board.Knightmate)
	random := rand.New(rand.NewPCG(1, 2))
	// In this made-up game each parameter is best two steps above where it starts.
	stepsOff := func(m *search.Params, i int) float64 {
		return float64(m[i]-start[i])/float64(search.Param(i).Step()) - 2
	}
	tuner := newSPSA(start, board.Knightmate)
	for range 5000 {
		tuner.iterate(0.03, random, func(first, second *search.Params) float64 {
			lead := random.NormFloat64() / 2
			for i := range first {
				lead += (math.Pow(stepsOff(second, i), 2) - math.Pow(stepsOff(first, i), 2)) / 100
			}
			return lead
		})
	}
	tuned := tuner.perturbed(0)
	for i, value := range tuned {
		if m := search.Param(i); m.AppliesTo(board.Knightmate) && math.Abs(stepsOff(tuned, i)) > 1 || !m.AppliesTo(board.Knightmate) && value != start[i] {
			t.Errorf("%v went from %d to %d", m, start[i], value)
		}
	}
}
