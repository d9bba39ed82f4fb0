package search

import "errant/internal/board"

// A Handicap makes a search err as people do. Its errors are fixed by the seed
// and the position, so they stay the same from one iteration to the next.
type Handicap struct {
	Seed uint64
	// Noise is the most by which a position is misjudged.
	Noise Score
	// Oversight is the chance, in percent, of not seeing a move in a line.
	// Long moves are missed more often than short ones. The searcher's own
	// first turn and answers to check are always seen.
	Oversight int
}

func (h *Handicap) misjudge(key uint64) Score {
	if h.Noise == 0 {
		return 0
	}
	return Score(h.roll(key, 2*int(h.Noise)+1)) - h.Noise
}

func (h *Handicap) overlooks(f *frame, m board.Move) bool {
	return h.Oversight != 0 && h.rollsOversight(f, m)
}

// rollsOversight depends on the move and not on the position, so that a threat
// which is missed in one line is missed in all.
func (h *Handicap) rollsOversight(f *frame, m board.Move) bool {
	if f.turn == 0 || f.inCheck || m.IsStep() {
		return false
	}
	chance := h.Oversight
	if board.KingAttacks(m.From()).Has(m.To()) {
		chance /= 2
	}
	return h.roll(uint64(m), 100) < chance
}

// roll returns a number below n.
func (h *Handicap) roll(key uint64, n int) int {
	return int(uint64(board.Scramble(key+uint64(board.Scramble(h.Seed)))) % uint64(n))
}
