package main

import (
	"math"
	"math/rand/v2"

	"errant/ai/eval"
	"errant/ai/nnue"
	"errant/rules/board"
)

// A network is an [nnue.Network] in real numbers, or the slope of its loss. Its rows
// are each input's weights, the hidden biases, the pieces' worths, and then three for
// each head: the mover's weights, the opponent's, and one that begins with the bias.
type network [firstHead + nnue.Heads*headRows]row

const (
	hiddenBiases = nnue.Inputs
	worths       = hiddenBiases + 1
	firstHead    = worths + 1
	headRows     = 3

	worthUnit = 8 // so that a queen's worth is no larger than other weights
)

func (n *network) head(index int) *[headRows]row {
	return (*[headRows]row)(n[firstHead+index*headRows:])
}

func randomNetwork(random *rand.Rand) *network {
	n := new(network)
	for r := range n {
		for i := range n[r] {
			n[r][i] = 0.1 * (random.Float32() - 0.5)
		}
	}
	n[worths] = row{}
	for i := range n[hiddenBiases] {
		n[hiddenBiases][i] = 0.2 // so that every unit begins alive
	}
	return n
}

func (n *network) quantised() *nnue.Network {
	round := func(r *row, one float64) (layer nnue.Layer) {
		for i, x := range r {
			layer[i] = int16(math.Round(float64(x) * one))
		}
		return layer
	}
	q := &nnue.Network{Biases: round(&n[hiddenBiases], nnue.HiddenOne)}
	for input := range q.Weights {
		q.Weights[input] = round(&n[input], nnue.HiddenOne)
	}
	material := round(&n[worths], worthUnit*eval.OddsScale)
	copy(q.Material[:], material[:])
	for i := range q.Heads {
		head := n.head(i)
		q.Heads[i].Weights = [2]nnue.Layer{round(&head[0], nnue.OutputOne), round(&head[1], nnue.OutputOne)}
		q.Heads[i].Bias = int32(round(&head[2], eval.OddsScale)[0])
	}
	return q
}

// A pass takes one position through a network, and keeps the steps that the
// derivative needs.
type pass struct {
	halves [2]half // the mover's and the opponent's
	leads  [board.RoleCount]float32
	head   int
}

// forward returns the network's score for the side to move.
func (p *pass) forward(n *network, position *board.Position) float64 {
	p.head = nnue.HeadOf(position)
	head := n.head(p.head)
	sum := head[2][0]
	for role := board.Pawn; role < board.King; role++ {
		p.leads[role] = float32(worthUnit * nnue.Lead(position, role))
		sum += p.leads[role] * n[worths][role]
	}
	for i := range p.halves {
		h, view := &p.halves[i], nnue.ViewOf(position, position.Turn()^board.Color(i))
		h.inputs = view.Append(append(h.inputs[:0], nnue.Input(hiddenBiases)), position, position.Occupied())
		sum += forwardHalf(h, n, &head[i])
	}
	return float64(sum) * eval.OddsScale
}

// backward adds to gradient, given how the loss changes with the last forward's score.
func (p *pass) backward(n, gradient *network, byScore float64) {
	slope, head, headGradient := float32(byScore*eval.OddsScale), n.head(p.head), gradient.head(p.head)
	headGradient[2][0] += slope
	for role, lead := range p.leads {
		gradient[worths][role] += slope * lead
	}
	for i := range p.halves {
		backwardHalf(&p.halves[i], gradient, &head[i], &headGradient[i], slope)
	}
}

// A learner lowers a network's loss by Adam with weight decay (AdamW).
type learner struct {
	weights, gradient, mean, variance network
	pass
	steps float64
}

// study adds the slope of one position's squared error to the gradient.
func (l *learner) study(p *board.Position, target float64) {
	expected := eval.Expectation(l.forward(&l.weights, p))
	l.backward(&l.weights, &l.gradient, 2*(expected-target)*expected*(1-expected))
}

// step follows the gradient, and clears it. No weight leaves the range that its
// whole number can hold.
func (l *learner) step(rate, decay float64) {
	const tiny = 1e-6
	l.steps++
	stride := float32(rate * biasCorrection(l.steps))
	for r := range l.weights {
		kept, limit := float32(1-rate*decay), float32(nnue.MaxHidden)/nnue.HiddenOne
		switch {
		case r == worths:
			kept = 1
		case r >= firstHead:
			limit = float32(nnue.MaxOutput) / nnue.OutputOne
		}
		weights, mean, variance := &l.weights[r], &l.mean[r], &l.variance[r]
		for i, g := range &l.gradient[r] {
			mean[i] += (1 - meanDecay) * (g - mean[i])
			variance[i] += (1 - varianceDecay) * (g*g - variance[i])
			weight := kept*weights[i] - stride*mean[i]/(float32(math.Sqrt(float64(variance[i])))+tiny)
			weights[i] = min(max(weight, -limit), limit)
		}
	}
	l.gradient = network{}
}
