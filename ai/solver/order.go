package solver

import "errant/rules/board"

// picked is how many moves of a position are tried in order of promise.
const orderedMoves = 6

// history counts how often each piece's arrival on each square settled a position.
type history [board.PieceCount][64]int32

func (h *history) reward(p *board.Position, m board.Move, turns int) {
	const ceiling = 1 << 20
	count := &h[p.At(m.From())][m.To()]
	if *count += int32(turns*turns + 1); *count > ceiling {
		for piece := range h {
			for s := range h[piece] {
				h[piece][s] /= 2
			}
		}
	}
}

// next brings to the i-th place the most promising of the moves from there on,
// and returns it: one that has worked before, or a large capture. The first
// few usually settle the position if any does, so the rest are left as they come.
func (h *history) pickNext(p *board.Position, moves []board.Move, i int) board.Move {
	if i >= orderedMoves {
		return moves[i]
	}
	best, most := i, int32(-1)
	for j, m := range moves[i:] {
		if merit := h[p.At(m.From())][m.To()] + int32(materialGain(p, m)); merit > most {
			best, most = i+j, merit
		}
	}
	moves[i], moves[best] = moves[best], moves[i]
	return moves[i]
}

// killers are the plies of the latest last turn that worked. Most replies do
// nothing about a threat, so the same turn usually works again.
type killers struct{ step, move board.Move }

func (k *killers) record(m board.Move) {
	if m.IsStep() {
		k.step = m
	} else {
		k.move = m
	}
}

func (k *killers) moveToFront(moves []board.Move) {
	for i, m := range moves {
		if m == k.step || m == k.move {
			moves[0], moves[i] = m, moves[0]
			return
		}
	}
}
