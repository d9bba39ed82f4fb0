package eval

import "errant/rules/board"

// The endings, as the leading side sees them.
const (
	noOfficers Term = iota
	oppositeBishops
	loneKnight // or commoner
	loneBishop
	loneRook
	loneQueen
	levelOfficers // several, but no more than the opponent has
	moreOfficers
	endings
)

// cannotWin scales a lead with no pawns and too few pieces to force mate.
const cannotWin = scale + noOfficers*scalePawns

// phase falls from FullPhase to 0 as pieces leave the board.
func (e *Evaluator) phase() int {
	p := e.pos
	officers := e.sides[board.White].officers | e.sides[board.Black].officers
	return min(officers.Count()+p.ByRole(board.Rook).Count()+3*p.ByRole(board.Queen).Count(), FullPhase)
}

// scaleTerm says how well a lead converts with what the leader has left.
func (e *Evaluator) scaleTerm(leader board.Color) Term {
	p := e.pos
	own, foes := e.sides[leader].officers, e.sides[leader.Other()].officers
	var ending Term
	switch {
	case p.Pieces(leader, board.Pawn) == 0 && !e.canMate(&e.sides[leader]):
		return cannotWin
	case own == 0:
		ending = noOfficers
	case board.Several(own):
		ending = levelOfficers + oneIf(own.Count() > foes.Count())
	case own|foes == p.ByRole(board.Bishop) && foes.Count() == 1 && !board.SameSquareColor(own|foes):
		ending = oppositeBishops
	default:
		ending = loneKnight + Term(p.At(own.First()).Role()-board.Knight)
	}
	return scale + ending*scalePawns + min(Term(p.Pieces(leader, board.Pawn).Count()), scalePawns-1)
}

// HasBareRoyal reports whether a side has nothing else that can capture.
func HasBareRoyal(p *board.Position) bool {
	armed := ^p.ByRole(board.King)
	if p.Rules() == board.Peaceful {
		armed &^= p.ByRole(board.Knight)
	}
	return p.Side(board.White)&armed == 0 || p.Side(board.Black)&armed == 0
}

// mopUp is White's bonus for cornering a bare royal piece. It is not fitted,
// since self-play stops long before it matters.
func (e *Evaluator) mopUp() int {
	switch {
	case e.pos.Pieces(board.Black, board.Pawn)|e.sides[board.Black].officers == 0:
		return e.cornering(&e.sides[board.White], &e.sides[board.Black])
	case e.pos.Pieces(board.White, board.Pawn)|e.sides[board.White].officers == 0:
		return -e.cornering(&e.sides[board.Black], &e.sides[board.White])
	}
	return 0
}

func (e *Evaluator) cornering(us, them *side) int {
	if !e.canMate(us) {
		return 0
	}
	file, rank := them.royal.File(), them.royal.Rank()
	fromCentre := max(3-file, file-4) + max(3-rank, rank-4)
	free := (them.attacks[board.King] &^ us.any).Count()
	apart := int(e.geometry.kingSteps[us.royal&63][them.royal&63])
	return 400 + 40*fromCentre - 30*apart - 15*free
}

// canMate reports whether us has the pieces to force mate on a bare royal piece.
func (e *Evaluator) canMate(us *side) bool {
	p := e.pos
	enough := p.ByRole(board.Queen)
	if e.rules != board.Knightmate {
		enough |= p.ByRole(board.Rook)
	}
	bishops, knights := us.officers&p.ByRole(board.Bishop), us.officers&p.ByRole(board.Knight)
	switch {
	case us.officers&enough != 0:
		return true
	case us.officers == bishops:
		return !board.SameSquareColor(bishops)
	case us.officers == knights && e.rules == board.Orthodox:
		return knights.Count() > 2
	default:
		return board.Several(us.officers)
	}
}
