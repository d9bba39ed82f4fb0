package nnue

import (
	"errant/ai/eval"
	"errant/rules/board"
)

// An Evaluator scores positions on one goroutine. It updates an accumulator from the last
// position that it scored, which in a search differs by only a few inputs. So it need not be
// told of moves that are made and taken back.
type Evaluator struct {
	network *Network
	rules   board.Rules
	// accumulators is by White's royalWing and Black's, since a royal piece that changes
	// wings changes every input. Its own allocation aligns it for the kernels.
	accumulators *[2][2]accumulator
	next         InputSet // of the position that is being scored
}

// An accumulator has each side's hidden layer for a set of inputs, before activation.
type accumulator struct {
	layers       [2]Layer
	perspectives [2]perspective
	inputs       InputSet
}

// New returns an evaluator for a network that was trained under some rules.
func New(rules board.Rules, n *Network) *Evaluator {
	accumulators := new([2][2]accumulator)
	for whiteWing, white := range perspectives[board.White] {
		for blackWing, black := range perspectives[board.Black] {
			accumulators[whiteWing][blackWing] = accumulator{
				layers:       [2]Layer{n.Biases, n.Biases},
				perspectives: [2]perspective{white, black},
			}
		}
	}
	return &Evaluator{network: n, rules: rules, accumulators: accumulators}
}

// Evaluate returns the network's score for the side to move, in hundredths of a pawn.
func (e *Evaluator) Evaluate(p *board.Position) int {
	e.next.Find(p, e.rules)
	a := &e.accumulators[royalWing(p, board.White)][royalWing(p, board.Black)]
	update(a, &e.network.Weights, &e.next)

	head := &e.network.Heads[HeadOf(p)]
	mover := p.Turn() & 1
	sum := output(&a.layers[mover], &head.Weights[0]) + output(&a.layers[mover^1], &head.Weights[1])
	score := int(int64(sum)*eval.OddsScale/(HiddenScale*HiddenScale*OutputScale)) + int(head.Bias)
	for role := board.Pawn; role < board.King; role++ {
		score += int(e.network.Material[role]) * CountDifference(p, role)
	}
	return min(max(score, -eval.Limit), eval.Limit)
}
