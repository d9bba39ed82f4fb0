package search

import "errant/rules/board"

// A stage is one part of a move picker's work. These are in order.
type stage uint8

const (
	stageHashMove stage = iota
	stageGenerateNoisy
	stageGoodNoisy
	stageQuiet
	stageBadNoisy
)

// A scoredMove has a move in its low 16 bits and its ordering score above them, so
// that the best move is the greatest number.
type scoredMove int64

func withScore(m board.Move, score int) scoredMove { return scoredMove(score)<<16 | scoredMove(m) }

func (s scoredMove) move() board.Move { return board.Move(s) }

// A movePicker does move ordering: the hash move, captures that do not lose material
// (most valuable victim first), quiet moves by history, then the other captures.
// Move generation is staged, as most nodes stop early.
type movePicker struct {
	stage      stage
	skipQuiets bool
	hashMove   board.Move
	next, end  int // the range of moves that is left in this stage
	badNoisy   int // how many losing captures have been put aside at the front of moves
	moves      [board.MaxMoves]scoredMove
}

func (p *movePicker) start(hashMove board.Move) {
	p.stage = stageHashMove
	p.skipQuiets = false
	p.hashMove = hashMove
	p.badNoisy = 0
}

// nextMove returns a frame's next move to search, or NoMove when there are no more.
func (w *worker) nextMove(f *frame) board.Move {
	const goodCaptureSEE = -20
	p := &f.picker
	switch p.stage {
	case stageHashMove:
		p.stage++
		if p.hashMove != board.NoMove {
			return p.hashMove
		}
		fallthrough
	case stageGenerateNoisy:
		w.generateNoisy(f)
		p.stage++
		fallthrough
	case stageGoodNoisy:
		for p.next < p.end {
			best := p.takeBest()
			if m := best.move(); seeAtLeast(&f.pos, m, goodCaptureSEE) && !isUnderpromotion(m) {
				return m
			}
			p.moves[p.badNoisy] = best
			p.badNoisy++
		}
		if !p.skipQuiets {
			w.generateQuiet(f)
		}
		p.stage++
		fallthrough
	case stageQuiet:
		if p.next < p.end && !p.skipQuiets {
			return p.takeBest().move()
		}
		p.next, p.end = 0, p.badNoisy
		p.stage++
	}
	if p.next == p.end {
		return board.NoMove
	}
	p.next++
	return p.moves[p.next-1].move()
}

// takeBest removes the best move from those that are left, as in a selection sort.
func (p *movePicker) takeBest() scoredMove {
	// Each move's index is packed below it, so that the loop needs no branch.
	const indexBits = 9
	left := p.moves[p.next:p.end]
	var best scoredMove = -1 << 62
	for i, s := range left {
		best = max(best, s<<indexBits|scoredMove(i))
	}
	left[best&(1<<indexBits-1)] = left[0]
	p.next++
	return best >> indexBits
}

// generateNoisy fills the picker with the captures and promotions, scored by what they
// gain and by capture history.
func (w *worker) generateNoisy(f *frame) {
	const gainWeight = 16
	p := &f.picker
	p.next, p.end = 0, 0
	f.pos.Generate(&f.generated, board.NoisyMoves)
	for _, m := range f.generated.Moves() {
		if m != p.hashMove {
			gain := pieceValue[f.pos.Captured(m)&7] + pieceValue[m.Promotion()&7]
			p.moves[p.end] = withScore(m, gainWeight*int(gain)+int(*w.history.captureEntry(&f.pos, m)))
			p.end++
		}
	}
}

// What quiet moves get on top of their history.
const (
	checkBonus = 10000 // for a check from a safe square
	// escapeBonus is for a piece that leaves a pawn's attack, or a knight step out of one's
	// own capture line. The opposite move loses as much.
	escapeBonus = 8000
)

// generateQuiet appends the quiet moves or the knight steps to the picker, with their scores.
func (w *worker) generateQuiet(f *frame) {
	p, pos := &f.picker, &f.pos
	pos.Generate(&f.generated, board.QuietMoves)
	if pos.StepDue() {
		w.scoreSteps(f)
		return
	}
	f.checkSquares = pos.CheckingSquares()
	them := pos.Turn().Other()
	pawnAttacks := board.AllPawnAttacks(them, pos.Pieces(them, board.Pawn))

	// Moves come piece by piece, so what depends on the piece is looked up once.
	var histories quietHistories
	var safeChecks, unsafeSquares board.Bitboard
	var bonusForLeaving int
	from := board.NoSquare
	end := p.end
	for _, m := range f.generated.Moves() {
		if m.From() != from {
			from = m.From()
			role := pos.At(from).Role()
			histories = w.history.quietHistoriesFrom(f, from)
			safeChecks = f.checkSquares[role] &^ f.attacked
			unsafeSquares = pawnAttacks & -board.Bitboard(oneIf(role != board.Pawn)) // The mask is empty for a pawn, and full otherwise.
			bonusForLeaving = escapeBonus * int(unsafeSquares>>(from&63)&1)
		}
		to := m.To() & 63
		score := bonusForLeaving + histories.score(to)
		if (safeChecks|unsafeSquares)>>to&1 != 0 {
			score += checkBonus*int(safeChecks>>to&1) - escapeBonus*int(unsafeSquares>>to&1)
		}
		if m == f.killer {
			score += w.params[killerBonus]
		}
		if m != p.hashMove {
			p.moves[end] = withScore(m, score)
			end++
		}
	}
	p.end = end
}

// scoreSteps appends the generated knight steps to the picker. It prefers a step that opens
// a line for a capture, or blocks one of the enemy's, to one that does the opposite.
func (w *worker) scoreSteps(f *frame) {
	p := &f.picker
	us := f.pos.Turn()
	f.ourLines, _ = captureLines(&f.pos, us, f.pos.Pieces(us, board.Knight))
	f.theirLines, _ = captureLines(&f.pos, us.Other(), f.pos.ByRole(board.Knight))
	for _, m := range f.generated.Moves() {
		if m != p.hashMove {
			score := w.history.quietScore(f, m) + w.params[killerBonus]*oneIf(m == f.killer)
			score += w.params[stepBlockBonus]*linesBlocked(m, f.theirLines) - escapeBonus*linesBlocked(m, f.ourLines)
			p.moves[p.end] = withScore(m, score)
			p.end++
		}
	}
}

// linesBlocked is 1 for a step onto some lines, -1 for a step off them, and otherwise 0.
func linesBlocked(step board.Move, lines board.Bitboard) int {
	return oneIf(lines.Has(step.To())) - oneIf(lines.Has(step.From()))
}

func isUnderpromotion(m board.Move) bool {
	return m.Promotion() != board.NoRole && m.Promotion() != board.Queen
}

// isNoisy reports whether a move is a capture or a promotion.
func isNoisy(p *board.Position, m board.Move) bool {
	return p.At(m.To()) != board.NoPiece || m.IsEnPassant() || m.Promotion() != board.NoRole
}
