package main

import (
	"fmt"
	"math"
)

// A pentanomial counts the pairs of games, on one opening, in which the first
// player scored 0, ½, 1, 1½ and 2.
type pentanomial [5]int

// logLikelihood returns the log-likelihood of the counts under the distribution that
// fits them best among those with the given mean score. It leaves out a term that is
// the same for every mean.
func (p pentanomial) logLikelihood(mean float64) float64 {
	const (
		pseudoCount = 1e-3 // No result is impossible.
		iterations  = 60
	)
	// The fit divides each frequency by 1 + slope*(score - mean). The best slope is
	// where this sum is greatest. The sum is concave, so a ternary search finds it.
	sum := func(slope float64) (total float64) {
		for halfPoints, count := range p {
			score := float64(halfPoints) / 4
			total += (float64(count) + pseudoCount) * math.Log1p(slope*(score-mean))
		}
		return total
	}
	low, high := -1/(1-mean), 1/mean
	for range iterations {
		third := (high - low) / 3
		if sum(low+third) < sum(high-third) {
			low += third
		} else {
			high -= third
		}
	}
	return -sum((low + high) / 2)
}

// eloBounds are the two hypotheses of a sequential test: that the first player is
// stronger by the low, or by the high, number of Elo points. The zero value means no
// test. It is the value of the --sprt flag.
type eloBounds struct{ low, high float64 }

func (b *eloBounds) isSet() bool { return *b != eloBounds{} }

// Type names the flag's value in the help.
func (b *eloBounds) Type() string { return "low,high" }

func (b *eloBounds) String() string {
	if !b.isSet() {
		return ""
	}
	return fmt.Sprintf("%g,%g", b.low, b.high)
}

// Set parses the flag.
func (b *eloBounds) Set(text string) error {
	const maxElo = 1000
	_, err := fmt.Sscanf(text+"\n", "%g,%g\n", &b.low, &b.high)
	inOrder := -maxElo <= b.low && b.low < b.high && b.high <= maxElo
	if err != nil || !inOrder {
		return fmt.Errorf("%q must be two Elo gains within %d, the lower first, as in 0,10", text, maxElo)
	}
	return nil
}

// logLikelihoodRatio is positive when the pairs favour the high bound.
func (b *eloBounds) logLikelihoodRatio(pairs pentanomial) float64 {
	expectedScore := func(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }
	return pairs.logLikelihood(expectedScore(b.high)) - pairs.logLikelihood(expectedScore(b.low))
}

// verdictThreshold is the log-likelihood ratio at which either verdict is wrong 5% of the time.
var verdictThreshold = math.Log(0.95 / 0.05)

// A sequentialTest is a generalised sequential probability ratio test (SPRT) in progress.
type sequentialTest struct {
	bounds    eloBounds
	pairs     pentanomial
	pairCount int
	llr       float64 // the log-likelihood ratio
}

func (t *sequentialTest) hasVerdict() bool { return math.Abs(t.llr) >= verdictThreshold }

// update counts the next complete pairs, and stops at a verdict. It takes them in order
// of their numbers, since the games that finish first are not a fair sample.
func (t *sequentialTest) update(games map[int]gameResult) {
	for !t.hasVerdict() {
		first, hasFirst := games[2*t.pairCount]
		second, hasSecond := games[2*t.pairCount+1]
		if !hasFirst || !hasSecond {
			return
		}
		t.pairs[first.halfPoints()+second.halfPoints()]++
		t.pairCount++
		t.llr = t.bounds.logLikelihoodRatio(t.pairs)
	}
}

func (t *sequentialTest) report() string {
	verdict := "undecided"
	switch {
	case t.hasVerdict() && t.llr > 0:
		verdict = "passed"
	case t.hasVerdict():
		verdict = "failed"
	}
	return fmt.Sprintf("SPRT of %g against %g Elo: %s, LLR %.2f of ±%.2f, pairs by points %v",
		t.bounds.high, t.bounds.low, verdict, t.llr, verdictThreshold, t.pairs)
}
