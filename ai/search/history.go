package search

import "errant/rules/board"

// A merit is a history heuristic's score: how often a move has cut off lately.
type merit int16

const maxMerit, maxBonus = 16384, 2400

// adjust moves m by a bonus, which counts for less as m nears its limit (gravity).
func (m *merit) adjust(bonus int) {
	*m += merit(bonus - int(*m)*max(bonus, -bonus)/maxMerit)
}

// A moveTable holds a merit for each piece and destination.
type moveTable [board.PieceCount][64]merit

func (t *moveTable) of(piece board.Piece, to board.Square) *merit { return &t[piece&15][to&63] }

const correctionBits = 12

// history is what one thread has learnt about moves and about its evaluation.
type history struct {
	quiets   [2][2][64][2][64]merit          // butterfly history: by side, then each end's threat and square
	captures [8]moveTable                    // capture history, by victim
	replies  [board.PieceCount][64]moveTable // continuation history: countermoves and follow-ups

	// Correction history: how far searches stray from the evaluation, by side to move.
	errors [2]struct{ byPawns, byWhite, byBlack [1 << correctionBits]merit }
}

func (h *history) capture(p *board.Position, m board.Move) *merit {
	return h.captures[p.Captured(m)&7].of(p.At(m.From()), m.To())
}

// pieceMerits is what is known of one piece's quiet moves, alone and as a
// reply to each of the last two moves.
type pieceMerits struct {
	alone           *[2][64]merit
	reply, followUp *[64]merit
	attacked        board.Bitboard
}

func (h *history) meritsFrom(f *frame, from board.Square) pieceMerits {
	from &= 63
	piece := f.pos.At(from) & 15
	return pieceMerits{&h.quiets[piece>>3][f.attacked>>from&1][from], &f.after[0][piece], &f.after[1][piece], f.attacked}
}

func (m pieceMerits) of(to board.Square) int {
	to &= 63
	return int(m.alone[m.attacked>>to&1][to]) + int(m.reply[to]) + int(m.followUp[to])
}

func (h *history) quietMerit(f *frame, m board.Move) int { return h.meritsFrom(f, m.From()).of(m.To()) }

func (h *history) reward(f *frame, m board.Move, bonus int) {
	if isNoisy(&f.pos, m) {
		h.capture(&f.pos, m).adjust(bonus)
		return
	}
	merits, to := h.meritsFrom(f, m.From()), m.To()
	merits.alone[f.attacked>>to&1][to].adjust(bonus)
	merits.reply[to].adjust(bonus)
	merits.followUp[to].adjust(bonus)
}

// learnCutoff rewards the move that refuted a line, at the cost of those that
// were tried before it.
func (h *history) learnCutoff(f *frame, best board.Move, bonus int) {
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

func (h *history) corrections(p *board.Position) (pawns, white, black *merit) {
	const shift = 64 - correctionBits
	tables := &h.errors[p.Turn()&1]
	return &tables.byPawns[p.PawnHash()>>shift], &tables.byWhite[p.PieceHash(board.White)>>shift], &tables.byBlack[p.PieceHash(board.Black)>>shift]
}

// correction estimates the evaluation's error from positions like this one.
func (h *history) correction(p *board.Position) Score {
	pawns, white, black := h.corrections(p)
	return (Score(*pawns) + Score(*white) + Score(*black)) / 200
}

func (h *history) learnError(p *board.Position, miss Score, depth int) {
	bonus := clamp(int(miss)*depth*2, maxMerit/4)
	pawns, white, black := h.corrections(p)
	pawns.adjust(bonus)
	white.adjust(bonus)
	black.adjust(bonus)
}

func isNoisy(p *board.Position, m board.Move) bool {
	return p.At(m.To()) != board.NoPiece || m.IsEnPassant() || m.Promotion() != board.NoRole
}
