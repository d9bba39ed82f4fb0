package main

import (
	"math"

	"errant/ai/eval"
)

// A vector holds a middlegame and an endgame number for each term.
type vector [eval.Terms][2]float64

// An example is a position and the share of a point that White should expect.
type example struct {
	trace  eval.Trace
	target float64
}

func vectorOf(w *eval.Weights) *vector {
	var v vector
	for t, pair := range w {
		v[t] = [2]float64{float64(pair.Mid()), float64(pair.End())}
	}
	return &v
}

// rounded returns the weights in the integers that the evaluation uses.
func (v *vector) rounded() *eval.Weights {
	var w eval.Weights
	for t, pair := range v {
		w[t] = eval.MakePair(int(math.Round(pair[0])), int(math.Round(pair[1])))
	}
	return &w
}

// limitScales lets a scale only discount a lead. One that enlarged it would
// tempt the search to give pieces away, to reach that ending.
func (v *vector) limitScales() {
	// A scale is stored less FullScale.
	const minScale, maxCannotWinScale = 4, 12
	for t := eval.FirstScale; t < eval.Terms; t++ {
		v[t][1] = min(max(v[t][1], minScale-eval.FullScale), 0)
	}
	// Self-play seldom runs on to prove that too few pieces cannot win.
	v[eval.FirstScale][1] = min(v[eval.FirstScale][1], maxCannotWinScale-eval.FullScale)
}

// dot returns the sums of the weights of some features, each times its count.
func (v *vector) dot(features []eval.Feature) (mid, end float64) {
	for _, f := range features {
		n := float64(f.Count)
		mid += n * v[f.Term][0]
		end += n * v[f.Term][1]
	}
	return mid, end
}

// accumulate adds mid and end to the term of each feature, times its count.
func (v *vector) accumulate(features []eval.Feature, mid, end float64) {
	for _, f := range features {
		n := float64(f.Count)
		v[f.Term][0] += n * mid
		v[f.Term][1] += n * end
	}
}

// A prediction is the formula of eval.Trace in floating point, with the intermediate
// values that its derivative needs.
type prediction struct {
	score     float64 // for White
	blend     float64 // the score before it is scaled
	scale     float64
	scaleTerm eval.Term
	midShare  float64       // of the blend
	danger    [2][2]float64 // by side: middlegame, endgame
}

// dangerSign says how danger to each side's royal piece moves White's score.
var dangerSign = [2]float64{-1, 1}

// predict evaluates a traced position with v as the weights.
func (v *vector) predict(t *eval.Trace) prediction {
	p := prediction{midShare: float64(t.Phase) / eval.FullPhase, scaleTerm: t.Scale[0]}
	mid, end := v.dot(t.Linear)
	for side, features := range t.Danger {
		midDanger, endDanger := v.dot(features)
		midDanger, endDanger = max(midDanger, 0), max(endDanger, 0)
		p.danger[side] = [2]float64{midDanger, endDanger}
		mid += dangerSign[side] * midDanger * midDanger / eval.DangerDivisor
		end += dangerSign[side] * endDanger * endDanger / eval.DangerDivisor
	}
	p.blend = mid*p.midShare + end*(1-p.midShare)
	if p.blend < 0 {
		p.scaleTerm = t.Scale[1]
	}
	p.scale = 1 + v[p.scaleTerm][1]/eval.FullScale
	p.score = p.blend*p.scale + float64(t.Fixed)
	return p
}

// loss is the mean squared error of the expected results.
func (v *vector) loss(examples []example) float64 {
	var sum float64
	for i := range examples {
		residual := eval.Expectation(v.predict(&examples[i].trace).score) - examples[i].target
		sum += residual * residual
	}
	return sum / float64(len(examples))
}

// addGradient adds the derivative of one example's squared error to gradient.
func (v *vector) addGradient(gradient *vector, e *example) {
	p := v.predict(&e.trace)
	expected := eval.Expectation(p.score)
	slope := 2 * (expected - e.target) * expected * (1 - expected) / eval.OddsScale
	gradient[p.scaleTerm][1] += slope * p.blend / eval.FullScale

	mid, end := slope*p.scale*p.midShare, slope*p.scale*(1-p.midShare)
	gradient.accumulate(e.trace.Linear, mid, end)
	for side, features := range e.trace.Danger {
		factor := dangerSign[side] * 2 / eval.DangerDivisor
		gradient.accumulate(features, factor*mid*p.danger[side][0], factor*end*p.danger[side][1])
	}
}
