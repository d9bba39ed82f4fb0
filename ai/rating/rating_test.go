package rating

import (
	"math"
	"testing"
)

// Between equals, a deviation of 300 gives a variance of 1/(1/300² + q²/4) = 227.06²,
// and a win is worth q/2 times that.
func TestAGameBetweenEquals(t *testing.T) {
	for score, want := range map[float64]int{1: 1148, 0.5: 1000, 0: 852} {
		if got := (Rating{Value: 1000, Deviation: 300}).After(1000, score); got.Points() != want || math.Abs(got.Deviation-227.06) > 0.01 {
			t.Errorf("a score of %v gives %+v, want %d", score, got, want)
		}
	}
}

func TestARatingStaysPossibleAndKeepsMoving(t *testing.T) {
	first := Rating{Value: 1000, Deviation: 300}
	for _, score := range []float64{0, 1} {
		r := first
		for range 1000 {
			r = r.After(r.Points(), score)
		}
		if !r.CanFollow(first) || Impossible(r.Points()) || r.Deviation != minDeviation {
			t.Errorf("always scoring %v ends at %+v", score, r)
		}
	}
}

func TestEstimateLiesBetweenAWinAndALoss(t *testing.T) {
	for want, games := range map[float64][]GameResult{
		1500: nil,
		1400: {{Opponent: 1200, Score: 1}, {Opponent: 1600, Score: 0}},
		1600: {{Opponent: 1600, Score: 0.5}, {Opponent: 1600, Score: 0.5}},
	} {
		if got := Estimate(games, 0, 3000); math.Abs(got-want) > 1 {
			t.Errorf("%v give %.1f, want %.0f", games, got, want)
		}
	}
}
