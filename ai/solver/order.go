package solver

import "errant/rules/board"

// orderedMoves is how many moves of a position are picked best first. One of them
// usually decides the position if any move does, so the rest are searched in the order
// generated.
const orderedMoves = 6

// history is the history heuristic: it scores each piece and destination by how often
// that move has decided a position.
type history [board.PieceCount][64]int32

// reward credits a move that decided a position, the more so the more turns were left.
// If its score grows too large, all scores are halved.
func (h *history) reward(p *board.Position, m board.Move, turns int) {
	const ceiling = 1 << 20
	score := &h[p.At(m.From())][m.To()]
	*score += int32(turns*turns + 1)
	if *score > ceiling {
		for piece := range h {
			for s := range h[piece] {
				h[piece][s] /= 2
			}
		}
	}
}

// pickNext swaps the most promising of moves[i:] into moves[i], and returns it. It
// prefers moves with a high history score, and large captures.
func (h *history) pickNext(p *board.Position, moves []board.Move, i int) board.Move {
	if i >= orderedMoves {
		return moves[i]
	}
	best, bestScore := i, int32(-1)
	for j, m := range moves[i:] {
		score := h[p.At(m.From())][m.To()] + int32(materialGain(p, m))
		if score > bestScore {
			best, bestScore = i+j, score
		}
	}
	moves[i], moves[best] = moves[best], moves[i]
	return moves[i]
}

// killers holds the knight step and the move that most recently worked as the player's
// last turn. Most replies do nothing about a threat, so the same turn usually works
// again.
type killers struct{ step, move board.Move }

func (k *killers) record(m board.Move) {
	if m.IsStep() {
		k.step = m
	} else {
		k.move = m
	}
}

// moveToFront puts the killer first, if it is among the moves.
func (k *killers) moveToFront(moves []board.Move) {
	for i, m := range moves {
		if m == k.step || m == k.move {
			moves[0], moves[i] = m, moves[0]
			return
		}
	}
}
