package solver

import "errant/internal/game/board"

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

// sort puts first the moves that have worked before, and then large captures.
func (h *history) sort(p *board.Position, moves []board.Move) {
	var merits [board.MaxMoves]int32
	for i, m := range moves {
		merit := h[p.At(m.From())][m.To()] + int32(gain(p, m))
		for ; i > 0 && merits[i-1] < merit; i-- {
			merits[i], moves[i] = merits[i-1], moves[i-1]
		}
		merits[i], moves[i] = merit, m
	}
}
