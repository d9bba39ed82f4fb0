package eval

import (
	"slices"

	"errant/rules/board"
)

// Constants of the formula in [Trace].
const (
	FullPhase     = 24
	DangerDivisor = 1024
	FullScale     = 128
)

// A Feature says how many times a term applies.
type Feature struct {
	Term  uint16 // a Term, in few bytes since the tuner holds millions
	Count int16
}

// A Trace lists the terms that make up an evaluation, for the tuner and the review. For
// each of the middlegame and endgame values,
//
//	sum = Linear − max(0, Danger[White])²/DangerDivisor + max(0, Danger[Black])²/DangerDivisor
//
// The two sums are blended by Phase/FullPhase, and White's score is that blend
// times the leading side's Scale/FullScale, plus Fixed. A scale is stored as
// the endgame value of its term, less FullScale.
type Trace struct {
	Linear []Feature // White's counts less Black's
	Danger [2][]Feature
	Scale  [2]Term // by the side that leads
	Phase  int
	Fixed  int // what is not fitted
}

// Trace returns the terms of p's evaluation.
func (e *Evaluator) Trace(p *board.Position) Trace {
	e.counts = new(termCounts)
	defer func() { e.counts = nil }()
	e.sumTerms(p)
	for s := range p.Occupied().All() { // Evaluate has these in its piece-square tables.
		e.counts.addLinear(p.At(s).Color(), material+roleIndex(p.At(s).Role()))
	}
	return Trace{
		Linear: featuresOf(&e.counts.linear),
		Danger: [2][]Feature{featuresOf(&e.counts.danger[board.White]), featuresOf(&e.counts.danger[board.Black])},
		Scale:  [2]Term{e.scaleTerm(board.White), e.scaleTerm(board.Black)},
		Phase:  e.phase(),
		Fixed:  e.mopUp(),
	}
}

// termCounts counts each term while a position is traced.
type termCounts struct {
	linear [Terms]int16 // White's less Black's
	danger [2][Terms]int16
}

// addLinear counts some terms once for a side.
func (t *termCounts) addLinear(c board.Color, terms ...Term) {
	for _, term := range terms {
		t.linear[term] += 1 - 2*int16(c) // 1 for White, and -1 for Black
	}
}

// featuresOf lists the counts that are not zero.
func featuresOf(counts *[Terms]int16) []Feature {
	var features []Feature
	for t, n := range counts {
		if n != 0 {
			features = append(features, Feature{Term: uint16(t), Count: n})
		}
	}
	return slices.Clone(features) // The copy has no spare capacity.
}
