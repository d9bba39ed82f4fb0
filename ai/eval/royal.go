package eval

import "errant/rules/board"

// addRoyalSafety is king safety: it adds the danger to us's royal piece. That matters most
// in Knightmate, where a queen mates alone, and the royal knight cannot capture a piece
// that checks from the next square.
func (e *Evaluator) addRoyalSafety(us, them *side) {
	p := e.pos
	c := us.color
	flights := Term((us.attacks[board.King] &^ p.Side(c) &^ them.attacked).Count())
	e.add(us, royalFlights+flights, 1)
	e.add(us, castlingRight, int(oneIf(p.Castling()&p.Side(c) != 0)))
	if them.nonPawns == 0 {
		return
	}

	blockers := e.blockersFor(them.color)
	diagonal, straight := board.BishopAttacks(us.royal, blockers), board.RookAttacks(us.royal, blockers)
	// A weak square is attacked, and defended at most by the royal piece or the queen alone.
	weak := them.attacked &^ us.attackedTwice & (^us.attacked | us.attacks[board.King] | us.attacks[board.Queen])
	e.addDanger(us, dangerFlights+flights, 1)
	e.addDanger(us, weakRing, (weak & us.royalRing).Count())
	e.addDanger(us, openLines, ((diagonal | straight) &^ p.Side(c)).Count())

	// These are the squares from which each of their roles could give check at once.
	pawnMoves := board.Forward(them.color, p.Pieces(them.color, board.Pawn))&^p.Occupied() | them.attacks[board.Pawn]&p.Side(c)
	available := ^p.Side(them.color)
	pawnChecks := board.PawnAttacks(c, us.royal) & pawnMoves
	knightChecks := us.knightChecks & them.attacks[board.Knight] & available
	bishopChecks := diagonal & them.attacks[board.Bishop] & available
	rookChecks := straight & them.attacks[board.Rook] & available
	queenChecks := (diagonal | straight) & them.attacks[board.Queen] & available

	const perRole = 2 * grades
	safe := ^us.attacked | weak&them.attackedTwice
	table := checkThreat + grades*oneIf(p.Turn() != c)
	e.addDanger(us, table+perRole*roleIndex(board.Pawn)+grade(pawnChecks, safe), 1)
	e.addDanger(us, table+perRole*roleIndex(board.Knight)+grade(knightChecks, safe), 1)
	e.addDanger(us, table+perRole*roleIndex(board.Bishop)+grade(bishopChecks, safe), 1)
	e.addDanger(us, table+perRole*roleIndex(board.Rook)+grade(rookChecks, safe), 1)
	e.addDanger(us, table+perRole*roleIndex(board.Queen)+grade(queenChecks, safe&^us.attacks[board.Queen]), 1)
	e.addPins(us, them)
}

// grades is the number of values that grade returns.
const grades = 4

// grade rates a set of squares: 0 if it is empty, 1 if it has no critical square, 2 if it
// has one, and 3 if it has several.
func grade(squares, critical board.Bitboard) Term {
	critical &= squares
	return oneIf(squares != 0) + oneIf(critical != 0) + oneIf(board.Several(critical))
}

// addPins counts the enemy's lines to the royal piece that only one piece blocks. That is a
// pin, or a possible discovered check if the piece is the enemy's own.
func (e *Evaluator) addPins(us, them *side) {
	p := e.pos
	for snipers := p.Snipers(us.royal) & p.Side(them.color); snipers != 0; snipers &= snipers - 1 {
		blockers := board.Between(us.royal, snipers.First()) & p.Occupied()
		if blockers != 0 && !board.Several(blockers) {
			blocker := p.At(blockers.First())
			e.add(us, pinned+2*roleIndex(blocker.Role())+oneIf(blocker.Color() == us.color), 1)
			e.addDanger(us, dangerPin, 1)
		}
	}
}
