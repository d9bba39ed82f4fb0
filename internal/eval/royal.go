package eval

import "errant/internal/board"

// royalSafety judges the danger to us's royal piece. It matters most in
// Knightmate, where a queen mates alone and a check from the next square
// cannot be answered by the royal knight's taking the checker.
func (e *Evaluator) royalSafety(us, them *side) {
	p, c := e.pos, us.color
	free := Term((us.attacks[board.King] &^ p.Side(c) &^ them.any).Count())
	e.add(us, royalFlights+free, 1)
	e.add(us, castlingRight, (p.Castling() & p.Side(c)).Count())
	if e.officers(them.color) == 0 {
		return
	}

	solid := e.solidFor(them.color)
	diagonal, straight := board.BishopAttacks(us.royal, solid), board.RookAttacks(us.royal, solid)
	weak := them.any &^ us.twice & (^us.any | us.attacks[board.King] | us.attacks[board.Queen])
	e.endanger(us, dangerSquare+us.folded.at(us.royal), 1)
	e.endanger(us, dangerFlights+free, 1)
	e.endanger(us, guardingPawn, (p.Pieces(c, board.Pawn) & us.ring).Count())
	e.endanger(us, ringAttack+kind(board.Pawn), (them.attacks[board.Pawn] & us.ring).Count())
	e.endanger(us, weakRing, (weak & us.ring).Count())
	e.endanger(us, openLines, ((diagonal | straight) &^ p.Side(c)).Count())

	safe := ^us.any | weak&them.twice
	pawnMoves := board.Forward(them.color, p.Pieces(them.color, board.Pawn))&^p.Occupied() | them.attacks[board.Pawn]&p.Side(c)
	targets := ^p.Side(them.color)
	e.checks(us, board.Pawn, board.PawnAttacks(c, us.royal)&pawnMoves, safe)
	e.checks(us, board.Knight, p.Attacks(board.Knight, us.royal, solid)&them.attacks[board.Knight]&targets, safe)
	e.checks(us, board.Bishop, diagonal&them.attacks[board.Bishop]&targets, safe)
	e.checks(us, board.Rook, straight&them.attacks[board.Rook]&targets, safe)
	e.checks(us, board.Queen, (diagonal|straight)&them.attacks[board.Queen]&targets, safe&^us.attacks[board.Queen])
	e.pins(us, them)
}

// checks counts the squares from which an enemy piece could check next turn.
func (e *Evaluator) checks(us *side, role board.Role, squares, safe board.Bitboard) {
	threat := oneIf(squares != 0) + oneIf(squares&safe != 0) + oneIf(board.Several(squares&safe))
	e.endanger(us, checkThreat+8*kind(role)+4*oneIf(e.pos.Turn() != us.color)+threat, 1)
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
