package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"errant/ai/eval"
	"errant/rules/board"
	"errant/rules/ghost"
)

// An Example is something that happened, among the things that could have.
type Example []outcome

type outcome struct {
	features []feature
	prior    float64 // its logarithm of odds before any term
	share    float64 // of what happened
}

// MoveExample is the choice of an attempt that stands. It is nil if that teaches nothing.
func MoveExample(p *ghost.Position, played ghost.Attempt) (e Example) {
	s, ghosts := newScene(&p.Visible), p.Ghosts(p.Turn)
	add := func(from, to board.Square, features []feature) {
		e = append(e, outcome{features: slices.Clone(features), share: float64(oneIf(from == played.From && to == played.To))})
	}
	for _, a := range s.visibleMoves() {
		features, cover := s.visibleMove(nil, a)
		if board.KnightAttacks(a.To)&ghosts != 0 {
			features = append(features, cover)
		}
		add(a.From, a.To, features)
	}
	for from := range ghosts.All() {
		for to := range (board.KnightAttacks(from) &^ (s.Side(s.us) | ghosts)).All() {
			add(from, to, s.ghostOn(s.ghostOn(nil, leaving, from), reaching, to))
		}
	}
	if s.inCheck() || !slices.ContainsFunc(e, func(o outcome) bool { return o.share > 0 }) {
		return nil
	}
	return e
}

// A Moment is a quiet position of a game.
type Moment struct {
	Position ghost.Position
	Score    int             // the orthodox evaluation, for White
	Chances  [2]*[64]float64 // for each side's ghosts, as its enemy sees them
}

// ResultExamples are what White could expect at each moment of a game in which it scored
// so many points. As in TD(λ), that blends the result with what the model made of the
// moments that followed, which is much less noisy than the result alone.
func (m *Model) ResultExamples(moments []Moment, points float64) []Example {
	const foresight = 0.93
	examples := make([]Example, len(moments))
	for i, at := range slices.Backward(moments) {
		examples[i] = Example{{standing(&at.Position, at.Score, at.Chances), float64(at.Score) / eval.OddsScale, points}, {share: 1 - points}}
		points = foresight*points + (1-foresight)*m.chances(nil, examples[i])[0]
	}
	return examples
}

// chances returns the model's chance for each outcome.
func (m *Model) chances(list []float64, e Example) []float64 {
	var total float64
	for _, o := range e {
		list = append(list, math.Exp(o.prior+m.sum(o.features)))
		total += list[len(list)-1]
	}
	for i := range list {
		list[i] /= total
	}
	return list
}

// Loss is the mean cross-entropy of some examples.
func (m *Model) Loss(examples []Example) (loss float64) {
	for _, e := range examples {
		for i, chance := range m.chances(nil, e) {
			loss -= e[i].share * math.Log(chance) / float64(len(examples))
		}
	}
	return loss
}

// Learn fits the terms that the examples have, by AdaGrad. Pull draws them towards
// zero, as a normal prior with that inverse variance would.
func (m *Model) Learn(examples []Example, pull float64) {
	const steps, batch, rate = 2500, 128, 0.3
	if len(examples) == 0 {
		return
	}
	var squares, mean Model
	var chances []float64
	random := rand.New(rand.NewPCG(1, 1))
	for step := range steps {
		var gradient Model
		for range batch {
			e := examples[random.IntN(len(examples))]
			chances = m.chances(chances[:0], e)
			for i, o := range e {
				for _, f := range o.features {
					gradient[f.term] += (chances[i] - o.share) * f.amount / batch
				}
			}
		}
		for t, slope := range gradient {
			if slope != 0 || squares[t] != 0 {
				slope += pull * m[t] / float64(len(examples))
				squares[t] += slope * slope
				m[t] -= rate * slope / math.Sqrt(squares[t]+1e-8)
			}
			if step >= steps/2 { // The last steps wander about the best fit.
				mean[t] += (m[t] - mean[t]) / float64(step-steps/2+1)
			}
		}
	}
	*m = mean
}
