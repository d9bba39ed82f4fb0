package search

import "errant/internal/board"

// A merit says how often something has caused a cut-off lately.
type merit int16

const maxMerit = 16384

// adjust moves m by a bonus, which counts for less as m nears its limit.
func (m *merit) adjust(bonus int) {
	*m += merit(bonus - int(*m)*max(bonus, -bonus)/maxMerit)
}

// A moveTable holds a merit for each piece and destination.
type moveTable [board.PieceCount][64]merit

func (t *moveTable) of(piece board.Piece, to board.Square) *merit { return &t[piece&15][to&63] }

const correctionBits = 13

// history is what one thread has learnt about moves and about its evaluation.
type history struct {
	quiets   [2][4][64 * 64]merit // by side, whether each end is attacked, and move
	captures [8]moveTable         // by victim
	replies  [board.PieceCount][64]moveTable

	// How far searches have strayed from the evaluation, by side to move.
	byPawns  [2][1 << correctionBits]merit
	byPieces [2][2][1 << correctionBits]merit
	byMove   moveTable
}

func (h *history) quiet(f *frame, m board.Move) *merit {
	attacked := f.attacked>>(m.From()&63)&1<<1 | f.attacked>>(m.To()&63)&1
	return &h.quiets[f.pos.Turn()&1][attacked][m&4095]
}

func (h *history) capture(p *board.Position, m board.Move) *merit {
	return h.captures[p.Captured(m)&7].of(p.At(m.From()), m.To())
}

// quietMerit sums what is known of a quiet move, alone and after the last moves.
func (h *history) quietMerit(f *frame, m board.Move) int {
	piece, to := f.pos.At(m.From()), m.To()
	return int(*h.quiet(f, m)) + int(*f.after[0].of(piece, to)) + int(*f.after[1].of(piece, to))
}

func (h *history) reward(f *frame, m board.Move, bonus int) {
	if isNoisy(&f.pos, m) {
		h.capture(&f.pos, m).adjust(bonus)
		return
	}
	piece, to := f.pos.At(m.From()), m.To()
	h.quiet(f, m).adjust(bonus)
	f.after[0].of(piece, to).adjust(bonus)
	f.after[1].of(piece, to).adjust(bonus)
}

// learnCutoff rewards the move that refuted a line, at the cost of those that
// were tried before it.
func (h *history) learnCutoff(f *frame, best board.Move, depth int) {
	bonus := min(300*depth-150, 2400)
	quiet := !isNoisy(&f.pos, best)
	if quiet {
		f.killer = best
	}
	h.reward(f, best, bonus)
	for _, m := range f.tried {
		if quiet || isNoisy(&f.pos, m) {
			h.reward(f, m, -bonus)
		}
	}
}

func (h *history) corrections(f *frame) [4]*merit {
	p := &f.pos
	us := p.Turn() & 1
	return [...]*merit{
		&h.byPawns[us][p.PawnHash()>>(64-correctionBits)],
		&h.byPieces[us][board.White][p.PieceHash(board.White)>>(64-correctionBits)],
		&h.byPieces[us][board.Black][p.PieceHash(board.Black)>>(64-correctionBits)],
		h.byMove.of(f.arrived, f.last.To()),
	}
}

// correction estimates the evaluation's error from positions like this one.
func (h *history) correction(f *frame) Score {
	c := h.corrections(f)
	return Score(int(*c[0])+int(*c[1])+int(*c[2])+int(*c[3])) / 256
}

func (h *history) learnError(f *frame, miss Score, depth int) {
	bonus := clamp(int(miss)*depth*2, maxMerit/4)
	for _, c := range h.corrections(f) {
		c.adjust(bonus)
	}
}

func isNoisy(p *board.Position, m board.Move) bool {
	return p.At(m.To()) != board.NoPiece || m.IsEnPassant() || m.Promotion() != board.NoRole
}
