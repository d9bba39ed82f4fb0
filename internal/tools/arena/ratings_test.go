package main

import (
	"math"
	"testing"
)

func TestRatingsAndMarginsAreThoseOfTheTextbook(t *testing.T) {
	// Each player scores 75% of 400 games against the one before.
	fit := fitRatings(3, []pairing{
		{first: 1, second: 0, games: 400, points: 300},
		{first: 1, second: 2, games: 400, points: 100},
	})
	const step, margin = 190.85, 40.12
	for _, c := range []struct {
		a, b               int
		difference, margin float64
	}{
		{a: 1, b: 0, difference: step, margin: margin},
		{a: 2, b: 1, difference: step, margin: margin},
		{a: 0, b: 2, difference: -2 * step, margin: math.Sqrt2 * margin},
	} {
		difference, margin := fit.eloDifference(c.a, c.b)
		if math.Abs(difference-c.difference) > 0.1 || math.Abs(margin-c.margin) > 0.1 {
			t.Errorf("%d is %.2f ± %.2f above %d", c.a, difference, margin, c.b)
		}
	}
}
