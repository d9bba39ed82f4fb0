package search

import "errant/rules/board"

// The indices in this file are masked, as in to&63, to remove their bounds checks.

// A historyScore is an entry of a history table. It rises when its move causes a cutoff,
// and falls when the move is tried before another that does.
type historyScore int16

const maxHistory = 16384

// historyChange is the size of a bonus or a penalty from a search to some depth.
func historyChange(byDepth, depth int) int {
	const limit = 2400
	return min(byDepth*(2*depth-1)/2, limit)
}

// update adds a bonus, which counts for less as the entry nears its limit (history gravity).
func (h *historyScore) update(bonus int) {
	*h += historyScore(bonus - int(*h)*max(bonus, -bonus)/maxHistory)
}

// A pieceToHistory has an entry for each piece and destination.
type pieceToHistory [board.PieceCount][64]historyScore

func (t *pieceToHistory) entry(piece board.Piece, to board.Square) *historyScore {
	return &t[piece&15][to&63]
}

// history is what one thread has learnt about moves.
type history struct {
	// butterfly is for quiet moves: by side, whether the origin is attacked, the origin,
	// whether the destination is attacked, and the destination.
	butterfly [2][2][64][2][64]historyScore
	// capture is for noisy moves, by the captured role.
	capture [8]pieceToHistory
	// continuation is for quiet moves, by the piece and destination of an earlier move.
	continuation [board.PieceCount][64]pieceToHistory
}

func (h *history) captureEntry(p *board.Position, m board.Move) *historyScore {
	return h.capture[p.Captured(m)&7].entry(p.At(m.From()), m.To())
}

// quietHistories are the entries for one piece's quiet moves, by destination.
type quietHistories struct {
	butterfly   *[2][64]historyScore
	counterMove *[64]historyScore // as a reply to the last move
	followUp    *[64]historyScore // after the move before that
	attacked    board.Bitboard
}

// quietHistoriesFrom returns the entries for the piece on a square.
func (h *history) quietHistoriesFrom(f *frame, from board.Square) quietHistories {
	from &= 63
	piece := f.pos.At(from) & 15
	return quietHistories{
		butterfly:   &h.butterfly[piece>>3][f.attacked>>from&1][from], // The piece's top bit is its colour.
		counterMove: &f.continuations[0][piece],
		followUp:    &f.continuations[1][piece],
		attacked:    f.attacked,
	}
}

func (q quietHistories) butterflyEntry(to board.Square) *historyScore {
	to &= 63
	return &q.butterfly[q.attacked>>to&1][to]
}

func (q quietHistories) score(to board.Square) int {
	to &= 63
	return int(*q.butterflyEntry(to)) + int(q.counterMove[to]) + int(q.followUp[to])
}

// quietScore is the sum of a quiet move's three histories.
func (h *history) quietScore(f *frame, m board.Move) int {
	return h.quietHistoriesFrom(f, m.From()).score(m.To())
}

// addBonus updates every history of a move. The bonus may be negative.
func (h *history) addBonus(f *frame, m board.Move, bonus int) {
	if isNoisy(&f.pos, m) {
		h.captureEntry(&f.pos, m).update(bonus)
		return
	}
	histories := h.quietHistoriesFrom(f, m.From())
	to := m.To()
	histories.butterflyEntry(to).update(bonus)
	histories.counterMove[to].update(bonus)
	histories.followUp[to].update(bonus)
}

// recordCutoff gives a bonus to the move that caused a cutoff, and a penalty to those that
// were tried before it. Quiet moves are not penalised for losing to a noisy one.
func (h *history) recordCutoff(f *frame, best board.Move, bonus, penalty int) {
	bestIsQuiet := !isNoisy(&f.pos, best)
	if bestIsQuiet {
		f.killer = best
	}
	h.addBonus(f, best, bonus)
	for _, m := range f.failedMoves {
		if bestIsQuiet || isNoisy(&f.pos, m) {
			h.addBonus(f, m, -penalty)
		}
	}
}
