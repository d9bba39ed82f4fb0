package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"errant/ai/eval"
	"errant/rules/board"
	"errant/rules/ghost"
)

// An Example is a set of possible outcomes, and which of them happened.
type Example []outcome

type outcome struct {
	features []feature
	prior    float64 // its logarithm of odds before any term
	observed float64 // 1 if it happened and 0 if not, or a share in between
}

// MoveExample returns the choice of one move among all those in a position. It is nil if
// the side to move is in check, or if the model does not describe the move.
func MoveExample(position *ghost.Position, played ghost.Attempt) (example Example) {
	p := newPublicPosition(&position.Visible)
	ghosts := position.Ghosts(p.us)
	add := func(from, to board.Square, features []feature) {
		o := outcome{features: slices.Clone(features)}
		if from == played.From && to == played.To {
			o.observed = 1
		}
		example = append(example, o)
	}
	for _, a := range p.visibleMoves() {
		features, ifCovered := p.appendVisibleFeatures(nil, a)
		if board.KnightAttacks(a.To)&ghosts != 0 {
			features = append(features, ifCovered)
		}
		add(a.From, a.To, features)
	}
	for from := range ghosts.All() {
		for to := range (board.KnightAttacks(from) &^ (p.Side(p.us) | ghosts)).All() {
			features := p.appendGhostFeatures(nil, leaving, from)
			add(from, to, p.appendGhostFeatures(features, reaching, to))
		}
	}
	if p.inCheck() || !slices.ContainsFunc(example, func(o outcome) bool { return o.observed > 0 }) {
		return nil
	}
	return example
}

// A QuietPosition is a position of a game from which the result is to be predicted.
type QuietPosition struct {
	Position ghost.Position
	Score    int // the orthodox evaluation, for White
	// Suspected is, for each side, the enemy's probability of one of its ghosts on each square.
	Suspected [2]*[64]float64
}

// ResultExamples returns what White could expect in each of a game's positions. As in TD(λ),
// that blends the game's result with the model's predictions for the positions that
// followed, which is much less noisy than the result alone.
func (m *Model) ResultExamples(positions []QuietPosition, whitePoints float64) []Example {
	const lambda = 0.93
	examples := make([]Example, len(positions))
	target := whitePoints
	for i, q := range slices.Backward(positions) {
		whiteWins := outcome{features: resultFeatures(&q), prior: float64(q.Score) / eval.OddsScale, observed: target}
		blackWins := outcome{observed: 1 - target}
		examples[i] = Example{whiteWins, blackWins}
		predicted := m.predict(nil, examples[i])[0]
		target = lambda*target + (1-lambda)*predicted
	}
	return examples
}

// predict returns the model's probability for each outcome. It reuses the buffer's memory.
func (m *Model) predict(buffer []float64, e Example) []float64 {
	chances := buffer[:0]
	var total float64
	for _, o := range e {
		odds := math.Exp(o.prior + m.logOdds(o.features))
		chances = append(chances, odds)
		total += odds
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// Loss is the mean cross-entropy of some examples.
func (m *Model) Loss(examples []Example) (loss float64) {
	for _, e := range examples {
		for i, chance := range m.predict(nil, e) {
			loss -= e[i].observed * math.Log(chance) / float64(len(examples))
		}
	}
	return loss
}

// Fit fits the terms that occur in the examples, by AdaGrad, and leaves the others alone.
// The L2 penalty draws them towards zero, as a normal prior with that inverse variance would.
func (m *Model) Fit(examples []Example, penalty float64) {
	const (
		steps, batchSize = 2500, 128
		learningRate     = 0.3
		epsilon          = 1e-8
		// The later steps wander around the best fit, so the result is their mean.
		firstAveraged = steps / 2
	)
	if len(examples) == 0 {
		return
	}
	var squaredGradients, mean Model
	var chances []float64
	random := rand.New(rand.NewPCG(1, 1))
	for step := range steps {
		var gradient Model
		for range batchSize {
			e := examples[random.IntN(len(examples))]
			chances = m.predict(chances, e)
			for i, o := range e {
				for _, f := range o.features {
					gradient[f.term] += (chances[i] - o.observed) * f.amount / batchSize
				}
			}
		}
		for t, slope := range gradient {
			hasOccurred := slope != 0 || squaredGradients[t] != 0
			if hasOccurred {
				slope += penalty * m[t] / float64(len(examples))
				squaredGradients[t] += slope * slope
				m[t] -= learningRate * slope / math.Sqrt(squaredGradients[t]+epsilon)
			}
			if step >= firstAveraged {
				mean[t] += (m[t] - mean[t]) / float64(step-firstAveraged+1)
			}
		}
	}
	*m = mean
}
