package eval

import "errant/rules/board"

// The kinds of ending, by what the leading side has besides pawns. Each has a scale for
// every number of pawns.
const (
	onlyPawns Term = iota
	oppositeBishops
	loneKnight // or commoner
	loneBishop
	loneRook
	loneQueen
	severalPieces // but no more than the opponent has
	morePieces
	endings
)

// cannotWin is the scale for a lead with no pawns and too few pieces to force mate.
const cannotWin = scale + onlyPawns*scalePawns

// phase falls from FullPhase to 0 as pieces leave the board. A minor piece counts 1,
// a rook 2 and a queen 4.
func (e *Evaluator) phase() int {
	p := e.pos
	pieces := e.sides[board.White].nonPawns | e.sides[board.Black].nonPawns
	return min(pieces.Count()+p.ByRole(board.Rook).Count()+3*p.ByRole(board.Queen).Count(), FullPhase)
}

// scaleTerm returns the term that says how easily the leader can win with what it has left.
func (e *Evaluator) scaleTerm(leader board.Color) Term {
	p := e.pos
	ours, theirs := e.sides[leader].nonPawns, e.sides[leader.Other()].nonPawns
	var ending Term
	switch {
	case p.Pieces(leader, board.Pawn) == 0 && !e.canMate(&e.sides[leader]):
		return cannotWin
	case ours == 0:
		ending = onlyPawns
	case board.Several(ours):
		ending = severalPieces + oneIf(ours.Count() > theirs.Count())
	case ours|theirs == p.ByRole(board.Bishop) && theirs.Count() == 1 && !board.SameSquareColor(ours|theirs):
		ending = oppositeBishops
	default:
		ending = loneKnight + Term(p.At(ours.First()).Role()-board.Knight)
	}
	pawns := min(Term(p.Pieces(leader, board.Pawn).Count()), scalePawns-1)
	return scale + ending*scalePawns + pawns
}

// HasBareRoyal reports whether either side has nothing but its royal piece that can capture.
func HasBareRoyal(p *board.Position) bool {
	others := ^p.ByRole(board.King)
	if p.Rules() == board.Peaceful {
		others &^= p.ByRole(board.Knight)
	}
	return p.Side(board.White)&others == 0 || p.Side(board.Black)&others == 0
}

// mopUp is White's bonus, or penalty, for the progress of a mate against a bare royal
// piece. It is not fitted, since self-play games stop long before it matters.
func (e *Evaluator) mopUp() int {
	switch {
	case e.pos.Pieces(board.Black, board.Pawn)|e.sides[board.Black].nonPawns == 0:
		return e.matingBonus(&e.sides[board.White], &e.sides[board.Black])
	case e.pos.Pieces(board.White, board.Pawn)|e.sides[board.White].nonPawns == 0:
		return -e.matingBonus(&e.sides[board.Black], &e.sides[board.White])
	}
	return 0
}

// matingBonus rewards us for driving their bare royal piece from the centre, bringing our
// own near it, and taking its flight squares away.
func (e *Evaluator) matingBonus(us, them *side) int {
	const base, perStepFromCentre, perStepApart, perFlight = 400, 40, 30, 15
	if !e.canMate(us) {
		return 0
	}
	file, rank := them.royal.File(), them.royal.Rank()
	fromCentre := max(3-file, file-4) + max(3-rank, rank-4)
	flights := (them.attacks[board.King] &^ us.attacked).Count()
	apart := int(e.geometry.kingDistance[us.royal&63][them.royal&63])
	return base + perStepFromCentre*fromCentre - perStepApart*apart - perFlight*flights
}

// canMate reports whether us has the pieces to force mate on a bare royal piece.
func (e *Evaluator) canMate(us *side) bool {
	p := e.pos
	sufficientAlone := p.ByRole(board.Queen)
	if e.rules != board.Knightmate {
		sufficientAlone |= p.ByRole(board.Rook)
	}
	bishops, knights := us.nonPawns&p.ByRole(board.Bishop), us.nonPawns&p.ByRole(board.Knight)
	switch {
	case us.nonPawns&sufficientAlone != 0:
		return true
	case us.nonPawns == bishops:
		return !board.SameSquareColor(bishops)
	case us.nonPawns == knights && e.rules == board.Orthodox:
		return knights.Count() > 2
	default:
		return board.Several(us.nonPawns)
	}
}
