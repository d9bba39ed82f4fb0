package search

import "errant/internal/game/board"

// A Handicap makes a search err as people do. Its errors are fixed by the seed
// and the position, so they stay the same from one iteration to the next.
//
// Its chances are in percent. They are those of a step to the next square: a
// longer move is missed twice as often, and an answer to check never.
type Handicap struct {
	Seed uint64
	// Noise is the most by which a position is misjudged.
	Noise Score
	// Oversight is the chance of not seeing a move after the searcher's own turn.
	Oversight int
	// Inattention is the chance of not seeing that a move of that turn
	// captures, promotes or mates.
	Inattention int
}

func (h *Handicap) misjudge(key uint64) Score {
	if h.Noise == 0 {
		return 0
	}
	return Score(h.roll(key, 2*int(h.Noise)+1)) - h.Noise
}

func (h *Handicap) overlooks(f *frame, m board.Move) bool {
	return h.Oversight != 0 && f.turn > 0 && h.misses(f, m, h.Oversight)
}

// underrate returns the score that the searcher gives a move. It is small enough
// to be inlined, and so costs a search at full strength next to nothing.
func (h *Handicap) underrate(f *frame, m board.Move, score Score) Score {
	if h.Inattention == 0 {
		return score
	}
	return h.unnoticed(f, m, score)
}

// unnoticed makes a move whose gain is missed look poor. It cannot be left out,
// as it may be the only move.
func (h *Handicap) unnoticed(f *frame, m board.Move, score Score) Score {
	const poor = 300
	if f.turn == 0 && (isNoisy(&f.pos, m) || score.IsMate()) && h.misses(f, m, h.Inattention) {
		return min(score, f.static-poor)
	}
	return score
}

// misses depends on the move and not on the position, so that a threat which is
// missed in one line is missed in all.
func (h *Handicap) misses(f *frame, m board.Move, chance int) bool {
	if f.inCheck || m.IsStep() {
		return false
	}
	if !board.KingAttacks(m.From()).Has(m.To()) {
		chance *= 2
	}
	return h.roll(uint64(m), 100) < chance
}

// roll returns a number below n.
func (h *Handicap) roll(key uint64, n int) int {
	return int(uint64(board.Scramble(key+uint64(board.Scramble(h.Seed)))) % uint64(n))
}
