package nnue

import (
	"errant/ai/eval"
	"errant/rules/board"
)

// An Evaluator judges positions on one goroutine. It works from the last one that
// it judged, which in a search differs by a few pieces, so it need not be told of
// moves that are made and taken back.
type Evaluator struct {
	sums    [2]Layer // each side's hidden layer for last: the accumulators
	network *Network
	last    board.Position
	views   [2]View
	inputs  [2 * 64]Input
}

// New returns an evaluator for a network.
func New(n *Network) *Evaluator {
	return &Evaluator{network: n, sums: [2]Layer{n.Biases, n.Biases}}
}

// Evaluate returns the network's score for the side to move, in hundredths of a pawn.
func (e *Evaluator) Evaluate(p *board.Position) int {
	changed := e.last.Side(board.White) ^ p.Side(board.White)
	for role := board.Pawn; role < board.RoleCount; role++ {
		changed |= e.last.ByRole(role) ^ p.ByRole(role)
	}
	e.follow(p, board.White, changed)
	e.follow(p, board.Black, changed)
	e.last = *p

	head, mover := &e.network.Heads[HeadOf(p)], p.Turn()&1
	sum := weigh(&e.sums[mover], &head.Weights[0]) + weigh(&e.sums[mover^1], &head.Weights[1])
	score := int(int64(sum)*eval.OddsScale/(HiddenOne*HiddenOne*OutputOne)) + int(head.Bias)
	for role := board.Pawn; role < board.King; role++ {
		score += int(e.network.Material[role]) * Lead(p, role)
	}
	return min(max(score, -eval.Limit), eval.Limit)
}

// follow brings a side's sums from the last position to p.
func (e *Evaluator) follow(p *board.Position, side board.Color, changed board.Bitboard) {
	view, gone, come := ViewOf(p, side), changed&e.last.Occupied(), changed&p.Occupied()
	if view != e.views[side] { // Its royal piece has crossed the middle, so every input is new.
		e.sums[side], e.views[side], gone, come = e.network.Biases, view, 0, p.Occupied()
	}
	added := view.Append(e.inputs[:0], p, come)
	update(&e.sums[side], &e.network.Weights, added, view.Append(added[len(added):], &e.last, gone))
}
