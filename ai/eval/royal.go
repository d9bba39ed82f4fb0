package eval

import "errant/rules/board"

// royalSafety is king safety: the danger to us's royal piece. It matters most in
// Knightmate, where a queen mates alone and a check from the next square
// cannot be answered by the royal knight's taking the checker.
func (e *Evaluator) royalSafety(us, them *side) {
	p, c := e.pos, us.color
	free := Term((us.attacks[board.King] &^ p.Side(c) &^ them.any).Count())
	e.add(us, royalFlights+free, 1)
	e.add(us, castlingRight, int(oneIf(p.Castling()&p.Side(c) != 0)))
	if them.officers == 0 {
		return
	}

	solid := e.solidFor(them.color)
	diagonal, straight := board.BishopAttacks(us.royal, solid), board.RookAttacks(us.royal, solid)
	weak := them.any &^ us.twice & (^us.any | us.attacks[board.King] | us.attacks[board.Queen])
	e.endanger(us, dangerFlights+free, 1)
	e.endanger(us, weakRing, (weak & us.ring).Count())
	e.endanger(us, openLines, ((diagonal | straight) &^ p.Side(c)).Count())

	safe := ^us.any | weak&them.twice
	pawnMoves := board.Forward(them.color, p.Pieces(them.color, board.Pawn))&^p.Occupied() | them.attacks[board.Pawn]&p.Side(c)
	targets := ^p.Side(them.color)
	first := checkThreat + 4*oneIf(p.Turn() != c)
	e.endanger(us, first+8*kind(board.Pawn)+severity(board.PawnAttacks(c, us.royal)&pawnMoves, safe), 1)
	e.endanger(us, first+8*kind(board.Knight)+severity(us.knightChecks&them.attacks[board.Knight]&targets, safe), 1)
	e.endanger(us, first+8*kind(board.Bishop)+severity(diagonal&them.attacks[board.Bishop]&targets, safe), 1)
	e.endanger(us, first+8*kind(board.Rook)+severity(straight&them.attacks[board.Rook]&targets, safe), 1)
	e.endanger(us, first+8*kind(board.Queen)+severity((diagonal|straight)&them.attacks[board.Queen]&targets, safe&^us.attacks[board.Queen]), 1)
	e.pins(us, them)
}

// severity grades a set of squares: empty, with none of the worst, with one, or
// with several.
func severity(squares, worst board.Bitboard) Term {
	worst &= squares
	return oneIf(squares != 0) + oneIf(worst != 0) + oneIf(board.Several(worst))
}

// pins counts enemy lines to the royal piece that one piece of either side closes.
func (e *Evaluator) pins(us, them *side) {
	p := e.pos
	for snipers := p.Snipers(us.royal) & p.Side(them.color); snipers != 0; snipers &= snipers - 1 {
		shields := board.Between(us.royal, snipers.First()) & p.Occupied()
		if shields != 0 && !board.Several(shields) {
			shield := p.At(shields.First())
			e.add(us, pinned+2*kind(shield.Role())+oneIf(shield.Color() == us.color), 1)
			e.endanger(us, dangerPin, 1)
		}
	}
}
