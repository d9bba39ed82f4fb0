package main

import (
	"math"
	"math/rand/v2"

	"errant/ai/eval"
	"errant/ai/nnue"
	"errant/rules/board"
)

// A network is an [nnue.Network] in floating point, or the gradient of its loss. Its rows are
// each input's weights, the hidden biases, the pieces' values by role, and then three for each
// head: the mover's weights, the opponent's, and one whose first number is the bias.
type network [firstHeadRow + nnue.Heads*rowsPerHead]row

const (
	hiddenBiasRow = nnue.Inputs
	materialRow   = hiddenBiasRow + 1
	firstHeadRow  = materialRow + 1
	rowsPerHead   = 3
	headBiasRow   = 2 // within a head

	materialScale = 8 // so that a queen's weight is no larger than the others
)

func (n *network) head(index int) *[rowsPerHead]row {
	return (*[rowsPerHead]row)(n[firstHeadRow+index*rowsPerHead:])
}

// randomNetwork returns the weights that training starts from.
func randomNetwork(random *rand.Rand) *network {
	n := new(network)
	for r := range n {
		for i := range n[r] {
			n[r][i] = 0.1 * (random.Float32() - 0.5)
		}
	}
	n[materialRow] = row{}
	for i := range n[hiddenBiasRow] {
		n[hiddenBiasRow][i] = 0.2 // so that no unit starts clipped at zero, where it has no gradient
	}
	return n
}

// quantised returns the network in the integers that the search uses.
func (n *network) quantised() *nnue.Network {
	quantise := func(r *row, scale float64) (layer nnue.Layer) {
		for i, x := range r {
			layer[i] = int16(math.Round(float64(x) * scale))
		}
		return layer
	}
	q := &nnue.Network{Biases: quantise(&n[hiddenBiasRow], nnue.HiddenScale)}
	for input := range q.Weights {
		q.Weights[input] = quantise(&n[input], nnue.HiddenScale)
	}
	material := quantise(&n[materialRow], materialScale*eval.OddsScale)
	copy(q.Material[:], material[:])
	for i := range q.Heads {
		head := n.head(i)
		q.Heads[i].Weights = [2]nnue.Layer{quantise(&head[0], nnue.OutputScale), quantise(&head[1], nnue.OutputScale)}
		q.Heads[i].Bias = int32(quantise(&head[headBiasRow], eval.OddsScale)[0])
	}
	return q
}

// unquantised returns a network in floating point, so that its training can go on.
func unquantised(q *nnue.Network) *network {
	unquantise := func(integers []int16, scale float32) (r row) {
		for i, x := range integers {
			r[i] = float32(x) / scale
		}
		return r
	}
	n := new(network)
	for input := range q.Weights {
		n[input] = unquantise(q.Weights[input][:], nnue.HiddenScale)
	}
	n[hiddenBiasRow] = unquantise(q.Biases[:], nnue.HiddenScale)
	n[materialRow] = unquantise(q.Material[:], materialScale*eval.OddsScale)
	for i := range q.Heads {
		head := n.head(i)
		head[0] = unquantise(q.Heads[i].Weights[0][:], nnue.OutputScale)
		head[1] = unquantise(q.Heads[i].Weights[1][:], nnue.OutputScale)
		head[headBiasRow][0] = float32(q.Heads[i].Bias) / eval.OddsScale
	}
	return n
}

// A pass takes one position through a network, and keeps the intermediate values that
// backpropagation needs.
type pass struct {
	halves   [2]half // the mover's and the opponent's
	material [board.RoleCount]float32
	head     int
}

// forward returns the network's score for the side to move.
func (p *pass) forward(n *network, position *board.Position) float64 {
	p.head = nnue.HeadOf(position)
	head := n.head(p.head)
	sum := head[headBiasRow][0]
	for role := board.Pawn; role < board.King; role++ {
		p.material[role] = float32(materialScale * nnue.CountDifference(position, role))
		sum += p.material[role] * n[materialRow][role]
	}
	var inputs nnue.InputSet
	inputs.Find(position, position.Rules())
	for i := range p.halves {
		h := &p.halves[i]
		h.inputs = append(h.inputs[:0], nnue.Input(hiddenBiasRow)) // The biases are an input that is always on.
		h.inputs = inputs.AppendInputs(h.inputs, position, position.Turn()^board.Color(i))
		sum += forwardHalf(h, n, &head[i])
	}
	return float64(sum) * eval.OddsScale
}

// backward adds to gradient, given the derivative of the loss by the last forward's score.
func (p *pass) backward(n, gradient *network, byScore float64) {
	slope := float32(byScore * eval.OddsScale)
	head, headGradient := n.head(p.head), gradient.head(p.head)
	headGradient[headBiasRow][0] += slope
	for role, difference := range p.material {
		gradient[materialRow][role] += slope * difference
	}
	for i := range p.halves {
		backwardHalf(&p.halves[i], gradient, &head[i], &headGradient[i], slope)
	}
}

// A networkTrainer lowers a network's loss by Adam with weight decay (AdamW).
type networkTrainer struct {
	weights, gradient network
	mean, variance    network // of the gradient
	pass
	steps float64
}

// addGradient adds the gradient of one position's squared error. Target is the share of
// a point that the side to move should expect.
func (t *networkTrainer) addGradient(p *board.Position, target float64) {
	expected := eval.Expectation(t.forward(&t.weights, p))
	t.backward(&t.weights, &t.gradient, 2*(expected-target)*expected*(1-expected))
}

// step updates the weights by the gradient, and clears it. No weight leaves the range that
// it can have once quantised.
func (t *networkTrainer) step(rate, decay float64) {
	const epsilon = 1e-6
	t.steps++
	stepSize := float32(rate * biasCorrection(t.steps))
	for r := range t.weights {
		decayFactor := float32(1 - rate*decay)
		limit := float32(nnue.MaxHidden) / nnue.HiddenScale
		switch {
		case r == materialRow:
			decayFactor = 1
		case r >= firstHeadRow:
			limit = float32(nnue.MaxOutput) / nnue.OutputScale
		}
		weights, mean, variance := &t.weights[r], &t.mean[r], &t.variance[r]
		for i, g := range &t.gradient[r] {
			mean[i] += (1 - meanDecay) * (g - mean[i])
			variance[i] += (1 - varianceDecay) * (g*g - variance[i])
			weight := decayFactor*weights[i] - stepSize*mean[i]/(float32(math.Sqrt(float64(variance[i])))+epsilon)
			weights[i] = min(max(weight, -limit), limit)
		}
	}
	t.gradient = network{}
}
