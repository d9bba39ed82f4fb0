package main

import (
	"fmt"
	"math"
)

// A pentanomial counts the pairs of games, on one opening, in which the first
// player scored 0, ½, 1, 1½ and 2.
type pentanomial [5]int

// logLikelihood is that of the counts under the distribution that fits them best
// among those with a given mean score.
func (p pentanomial) logLikelihood(mean float64) float64 {
	// The fit divides each frequency by 1 + slope*(score - mean). The best slope is
	// where the sum below is greatest, and the sum is concave.
	sum := func(slope float64) (total float64) {
		for i, count := range p {
			const unseen = 1e-3 // No result is impossible.
			total += (float64(count) + unseen) * math.Log1p(slope*(float64(i)/4-mean))
		}
		return total
	}
	low, high := -1/(1-mean), 1/mean
	for range 60 {
		if third := (high - low) / 3; sum(low+third) < sum(high-third) {
			low += third
		} else {
			high -= third
		}
	}
	return -sum((low + high) / 2) // less a term that is the same for every mean
}

// An sprt is a generalised sequential probability ratio test of whether the first
// player is stronger by the low or the high number of Elo points. The zero value
// is no test.
type sprt struct{ low, high float64 }

// sprtBound is the log-likelihood ratio at which either verdict is wrong 5% of the time.
var sprtBound = math.Log(0.95 / 0.05)

func (s *sprt) wanted() bool { return *s != sprt{} }

func (s *sprt) Type() string { return "low,high" }

func (s *sprt) String() string {
	if !s.wanted() {
		return ""
	}
	return fmt.Sprintf("%g,%g", s.low, s.high)
}

func (s *sprt) Set(text string) error {
	const most = 1000
	_, err := fmt.Sscanf(text+"\n", "%g,%g\n", &s.low, &s.high)
	if inOrder := -most <= s.low && s.low < s.high && s.high <= most; err != nil || !inOrder {
		return fmt.Errorf("%q must be two Elo gains within %d, the lower first, as in 0,10", text, most)
	}
	return nil
}

// ratio is the log-likelihood ratio of the high gain to the low.
func (s *sprt) ratio(pairs pentanomial) float64 {
	score := func(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }
	return pairs.logLikelihood(score(s.high)) - pairs.logLikelihood(score(s.low))
}

// A trial is the state of a test.
type trial struct {
	sprt
	pairs pentanomial
	count int
	llr   float64
}

func (t *trial) decided() bool { return math.Abs(t.llr) >= sprtBound }

// advance counts the next whole pairs, up to the verdict. It takes them in their
// order, since games that end early are not a fair sample.
func (t *trial) advance(games map[int]record) {
	for t.wanted() && !t.decided() {
		first, hasFirst := games[2*t.count]
		second, hasSecond := games[2*t.count+1]
		if !hasFirst || !hasSecond {
			return
		}
		t.pairs[first.halves()+second.halves()]++
		t.count, t.llr = t.count+1, t.ratio(t.pairs)
	}
}

func (t *trial) report() string {
	verdict := "undecided"
	switch {
	case t.decided() && t.llr > 0:
		verdict = "passed"
	case t.decided():
		verdict = "failed"
	}
	return fmt.Sprintf("SPRT of %g against %g Elo: %s, LLR %.2f of ±%.2f, pairs by points %v", t.high, t.low, verdict, t.llr, sprtBound, t.pairs)
}
