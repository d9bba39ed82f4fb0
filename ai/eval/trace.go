package eval

import (
	"slices"

	"errant/rules/board"
)

// Constants of the formula in Trace.
const (
	FullPhase     = 24
	DangerDivisor = 1024
	FullScale     = 128
)

// A Feature says how many times a term applies.
type Feature struct {
	Term  uint16 // a Term, kept small since the tuner holds millions
	Count int16
}

// A Trace is an evaluation taken apart for the tuner. For each of the
// middlegame and endgame values,
//
//	sum = Linear − max(0, Danger[White])²/DangerDivisor + max(0, Danger[Black])²/DangerDivisor
//
// The two sums are blended by Phase/FullPhase, and White's score is that blend
// times the leading side's Scale/FullScale, plus Fixed. A scale is stored as
// the endgame value of its term, less FullScale.
type Trace struct {
	Linear []Feature // White's counts less Black's
	Danger [2][]Feature
	Scale  [2]Term
	Phase  int
	Fixed  int
}

// tally counts terms while a position is traced.
type tally struct {
	linear [Terms]int16
	danger [2][Terms]int16
}

func (t *tally) count(c board.Color, terms ...Term) {
	for _, term := range terms {
		t.linear[term] += 1 - 2*int16(c)
	}
}

func features(counts *[Terms]int16) []Feature {
	var list []Feature
	for t, n := range counts {
		if n != 0 {
			list = append(list, Feature{uint16(t), n})
		}
	}
	return slices.Clone(list) // with no room to spare
}
