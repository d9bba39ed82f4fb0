package search

import "errant/rules/board"

// The stages of a picker, in order.
type stage uint8

const (
	stageHashMove stage = iota
	stageGenerateNoisy
	stageGoodNoisy
	stageQuiet
	stageBadNoisy
)

// A ranked move keeps its rank in the high bits, so that the best is the greatest.
type ranked int64

func rank(m board.Move, value int) ranked { return ranked(value)<<16 | ranked(m) }

func (r ranked) move() board.Move { return board.Move(r) }

// A picker does move ordering: the hash move, captures that do not lose material
// (most valuable victim first), quiet moves by history, then the other captures.
// Move generation is staged, as most nodes stop early.
type picker struct {
	stage      stage
	skipQuiets bool
	hashMove   board.Move
	next, end  int // the moves of this stage that are left
	bad        int // the losing captures, which are kept at the front
	moves      [board.MaxMoves]ranked
}

func (p *picker) start(hashMove board.Move) {
	p.stage, p.skipQuiets, p.hashMove, p.bad = stageHashMove, false, hashMove, 0
}

// nextMove returns NoMove when there are no more.
func (w *worker) nextMove(f *frame) board.Move {
	p := &f.picker
	switch p.stage {
	case stageHashMove:
		p.stage++
		if p.hashMove != board.NoMove {
			return p.hashMove
		}
		fallthrough
	case stageGenerateNoisy:
		w.rankNoisy(f)
		p.stage++
		fallthrough
	case stageGoodNoisy:
		for p.next < p.end {
			best := p.takeBest()
			if m := best.move(); seeAtLeast(&f.pos, m, -20) && !isUnderpromotion(m) {
				return m
			}
			p.moves[p.bad] = best
			p.bad++
		}
		if !p.skipQuiets {
			w.rankQuiet(f)
		}
		p.stage++
		fallthrough
	case stageQuiet:
		if p.next < p.end && !p.skipQuiets {
			return p.takeBest().move()
		}
		p.next, p.end = 0, p.bad
		p.stage++
	}
	if p.next == p.end {
		return board.NoMove
	}
	p.next++
	return p.moves[p.next-1].move()
}

func (p *picker) takeBest() ranked {
	left := p.moves[p.next:p.end]
	var best ranked = -1 << 62
	for i, r := range left {
		// The index rides in the low bits, which spares the loop a branch.
		best = max(best, r<<9|ranked(i))
	}
	left[best&511] = left[0]
	p.next++
	return best >> 9
}

func (w *worker) rankNoisy(f *frame) {
	p := &f.picker
	p.next, p.end = 0, 0
	f.pos.Generate(&f.generated, board.NoisyMoves)
	for _, m := range f.generated.Moves() {
		if m != p.hashMove {
			gain := pieceValue[f.pos.Captured(m)&7] + pieceValue[m.Promotion()&7]
			p.moves[p.end] = rank(m, 16*int(gain)+int(*w.history.capture(&f.pos, m)))
			p.end++
		}
	}
}

// What quiet moves get on top of their merit.
const (
	killerBonus = 30000
	checkBonus  = 10000 // for a check from a safe square
	rescueBonus = 8000  // for leaving a pawn's attack, or a line of fire
)

func (w *worker) rankQuiet(f *frame) {
	p, pos := &f.picker, &f.pos
	pos.Generate(&f.generated, board.QuietMoves)
	if pos.StepDue() {
		w.rankSteps(f)
		return
	}
	f.checking = pos.CheckingSquares()
	them := pos.Turn().Other()
	byPawns := board.AllPawnAttacks(them, pos.Pieces(them, board.Pawn))

	// Moves come piece by piece, so what depends on the piece is looked up once.
	var merits pieceMerits
	var checks, perils board.Bitboard
	var base int
	from, end := board.NoSquare, p.end
	for _, m := range f.generated.Moves() {
		if m.From() != from {
			from = m.From()
			role := pos.At(from).Role()
			merits = w.history.meritsFrom(f, from)
			checks, perils = f.checking[role]&^f.attacked, byPawns&-board.Bitboard(oneIf(role != board.Pawn))
			base = rescueBonus * int(perils>>(from&63)&1)
		}
		to := m.To() & 63
		value := base + merits.of(to)
		if (checks|perils)>>to&1 != 0 {
			value += checkBonus*int(checks>>to&1) - rescueBonus*int(perils>>to&1)
		}
		if m == f.killer {
			value += killerBonus
		}
		if m != p.hashMove {
			p.moves[end] = rank(m, value)
			end++
		}
	}
	p.end = end
}

// rankSteps prefers a step that opens a line for a capture, or closes one of the
// enemy's, to one that does the opposite.
func (w *worker) rankSteps(f *frame) {
	p, us := &f.picker, f.pos.Turn()
	f.ownLines, _ = linesOfFire(&f.pos, us, f.pos.Pieces(us, board.Knight))
	f.foeLines, _ = linesOfFire(&f.pos, us.Other(), f.pos.ByRole(board.Knight))
	for _, m := range f.generated.Moves() {
		if m != p.hashMove {
			value := w.history.quietMerit(f, m) + killerBonus*oneIf(m == f.killer)
			value += w.margins[stepBlockBonus]*closes(m, f.foeLines) - rescueBonus*closes(m, f.ownLines)
			p.moves[p.end] = rank(m, value)
			p.end++
		}
	}
}

// closes is 1 for a step onto some lines, and -1 for a step off them.
func closes(step board.Move, lines board.Bitboard) int {
	return oneIf(lines.Has(step.To())) - oneIf(lines.Has(step.From()))
}

func isUnderpromotion(m board.Move) bool {
	return m.Promotion() != board.NoRole && m.Promotion() != board.Queen
}
