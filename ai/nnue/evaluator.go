package nnue

import (
	"errant/ai/eval"
	"errant/rules/board"
)

// An Evaluator scores positions on one goroutine. It updates its accumulators from the last
// position that it scored, which in a search differs by only a few pieces. So it need not be
// told of moves that are made and taken back.
type Evaluator struct {
	accumulators [2]Layer // each side's hidden layer for last, before activation
	network      *Network
	last         board.Position
	perspectives [2]Perspective // of last
	inputBuffer  [2 * 64]Input
}

// New returns an evaluator for a network.
func New(n *Network) *Evaluator {
	return &Evaluator{network: n, accumulators: [2]Layer{n.Biases, n.Biases}}
}

// Evaluate returns the network's score for the side to move, in hundredths of a pawn.
func (e *Evaluator) Evaluate(p *board.Position) int {
	changed := e.last.Side(board.White) ^ p.Side(board.White)
	for role := board.Pawn; role < board.RoleCount; role++ {
		changed |= e.last.ByRole(role) ^ p.ByRole(role)
	}
	e.updateAccumulator(p, board.White, changed)
	e.updateAccumulator(p, board.Black, changed)
	e.last = *p

	head := &e.network.Heads[HeadOf(p)]
	mover := p.Turn() & 1
	sum := output(&e.accumulators[mover], &head.Weights[0]) + output(&e.accumulators[mover^1], &head.Weights[1])
	score := int(int64(sum)*eval.OddsScale/(HiddenScale*HiddenScale*OutputScale)) + int(head.Bias)
	for role := board.Pawn; role < board.King; role++ {
		score += int(e.network.Material[role]) * CountDifference(p, role)
	}
	return min(max(score, -eval.Limit), eval.Limit)
}

// updateAccumulator brings a side's accumulator from the last position to p, given the
// squares on which the two differ.
func (e *Evaluator) updateAccumulator(p *board.Position, side board.Color, changed board.Bitboard) {
	perspective := PerspectiveOf(p, side)
	removedSquares, addedSquares := changed&e.last.Occupied(), changed&p.Occupied()
	if perspective != e.perspectives[side] { // Its royal piece has crossed the middle, so every input is new.
		e.perspectives[side] = perspective
		e.accumulators[side] = e.network.Biases
		removedSquares, addedSquares = 0, p.Occupied()
	}
	added := perspective.AppendInputs(e.inputBuffer[:0], p, addedSquares)
	removed := perspective.AppendInputs(added[len(added):], &e.last, removedSquares)
	update(&e.accumulators[side], &e.network.Weights, added, removed)
}
