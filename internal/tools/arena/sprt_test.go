package main

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTheRatioNearsThatOfANormalDistribution(t *testing.T) {
	// These pairs have a mean of 0.5125 and a variance of 0.04922, and 5 Elo is 0.50720.
	got := (&eloBounds{high: 5}).logLikelihoodRatio(pentanomial{200, 1000, 2400, 1150, 250})
	if want := 5000 * 0.0072 * (2*0.5125 - 1.0072) / (2 * 0.04922); math.Abs(got-want) > 0.1 {
		t.Errorf("the ratio is %.2f, want about %.2f", got, want)
	}
}

func TestASequentialTestIsSeldomWrong(t *testing.T) {
	const trials, highScore = 200, 0.64 // 100 Elo
	random := rand.New(rand.NewPCG(1, 2))
	for score, shouldPass := range map[float64]bool{0.5: false, highScore: true} {
		wrong := 0
		for range trials {
			test := sequentialTest{bounds: eloBounds{high: 100}}
			games := map[int]gameResult{}
			for !test.hasVerdict() {
				games[len(games)] = gameResult{Points: math.Floor(random.Float64() + score)}
				test.update(games)
			}
			if passed := test.llr > 0; passed != shouldPass {
				wrong++
			}
		}
		if wrong > trials/10 {
			t.Errorf("at a score of %v, %d of %d verdicts were wrong", score, wrong, trials)
		}
	}
}

func TestASequentialTestWaitsForTheEarlierPairs(t *testing.T) {
	test := sequentialTest{bounds: eloBounds{high: 10}}
	test.update(map[int]gameResult{0: {Points: 1}, 1: {Points: 0.5}, 2: {}, 4: {}, 5: {}})
	if test.pairs != (pentanomial{3: 1}) {
		t.Errorf("it counted %v", test.pairs)
	}
}

func TestASequentialTestEndsAMatch(t *testing.T) {
	for verdict, players := range map[string][2]string{"passed": {"level:3", "random"}, "failed": {"random", "level:3"}} {
		got := runMatch(t, "knightmate", players[0], players[1], "--sprt", "0,200", "--games", "40")
		if !strings.Contains(got, verdict) || strings.Contains(got, "in 40 games") {
			t.Error(got)
		}
	}
}

func TestBoundsOfATestAreChecked(t *testing.T) {
	for text, valid := range map[string]bool{"0,10": true, "-3.5,1": true, "10,0": false, "5": false, "0,NaN": false, "0,5,9": false, "0,1e9": false} {
		if err := new(eloBounds).Set(text); (err == nil) != valid {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestTheMarginComesFromPairs(t *testing.T) {
	for want, points := range map[string][]float64{
		"50.0% ± 0.0":  {1, 0, 1, 0}, // The opening decides.
		"50.0% ± 70.7": {1, 1, 0, 0},
	} {
		games := map[int]gameResult{}
		for i, p := range points {
			games[i] = gameResult{Points: p}
		}
		if got := summary(games); !strings.HasPrefix(got, want) {
			t.Errorf("%v: got %s, want %s", points, got, want)
		}
	}
}
