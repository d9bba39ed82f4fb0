package eval

import "errant/rules/board"

// squareTerms returns a piece's three piece-square terms: for its square on the board,
// and for its offset from each royal piece. Role is from roleIndex.
func (s *side) squareTerms(role Term, square board.Square) (onBoard, fromOwn, fromEnemy Term) {
	return placement + role*halfBoard + Term(s.onBoard[square&63]),
		nearOwnRoyal + role*offsets + Term(s.fromOwnRoyal[square&63]),
		nearEnemyRoyal + role*offsets + Term(s.fromEnemyRoyal[square&63])
}

// addPieces scores everything but pawns and the royal piece, and finds what it
// attacks. Here and in addRoyalSafety a term is counted zero times rather than
// skipped, because a mispredicted branch costs more than the sum.
func (e *Evaluator) addPieces(us, them *side) {
	p := e.pos
	c := us.color
	pawns := p.Pieces(c, board.Pawn)
	blockers := e.blockersFor(c)
	blockedPawns := pawns & board.Forward(them.color, p.Occupied())
	us.mobilityArea = ^(them.attacks[board.Pawn] | blockedPawns | us.royal.Set())
	clear(us.attacks[board.Knight:board.King])

	for rest := p.Pieces(c, board.Knight); rest != 0; rest &= rest - 1 {
		s := rest.First()
		switch e.rules {
		case board.Knightmate:
			e.addPiece(us, them, board.Knight, s, board.KingAttacks(s))
		case board.Orthodox:
			e.addPiece(us, them, board.Knight, s, board.KnightAttacks(s))
		default:
			e.addPeacefulKnight(us, them, s)
		}
	}
	for rest := p.Pieces(c, board.Bishop); rest != 0; rest &= rest - 1 {
		s := rest.First()
		e.addPiece(us, them, board.Bishop, s, board.BishopAttacks(s, blockers))
		isDark := ^board.LightSquares >> s & 1
		sameColor := board.LightSquares ^ -isDark // Negating 1 sets every bit, so this needs no branch.
		e.add(us, bishopPawns, (pawns & sameColor).Count())
	}
	for rest := p.Pieces(c, board.Rook); rest != 0; rest &= rest - 1 {
		s := rest.First()
		e.addPiece(us, them, board.Rook, s, board.RookAttacks(s, blockers))
		file := board.FileA << s.File()
		e.add(us, openFile+oneIf(file&p.ByRole(board.Pawn) == 0), int(oneIf(file&pawns == 0)))
	}
	for rest := p.Pieces(c, board.Queen); rest != 0; rest &= rest - 1 {
		s := rest.First()
		e.addPiece(us, them, board.Queen, s, board.BishopAttacks(s, blockers)|board.RookAttacks(s, blockers))
	}

	e.add(us, bishopPair, int(oneIf(!board.SameSquareColor(p.Pieces(c, board.Bishop)))))
}

// addPiece records one piece's attacks, and scores its square, its mobility and its threat
// to the enemy's royal piece. It is the hottest function of the search, so it adds the
// weights itself and does not call add.
func (e *Evaluator) addPiece(us, them *side, role board.Role, s board.Square, attacks board.Bitboard) {
	moves := Term((attacks & us.mobilityArea).Count())
	us.attackedTwice |= us.attacked & attacks
	us.attacked |= attacks
	us.attacks[role&7] |= attacks

	index := roleIndex(role)
	mobilityTerm := mobility + index*maxMobility + moves
	dangerTerm := dangerForce + grades*index + grade(attacks&them.royalZone, them.royalRing)
	onBoard, fromOwn, fromEnemy := us.squareTerms(index, s)
	w := &e.weights
	them.danger += w[dangerTerm]
	us.score += w[onBoard] + w[fromOwn] + w[fromEnemy] + w[mobilityTerm]
	if e.counts != nil {
		e.counts.addLinear(us.color, onBoard, fromOwn, fromEnemy, mobilityTerm)
		e.counts.danger[them.color][dangerTerm]++
	}
}

// addPeacefulKnight scores a piece that attacks nothing, but can be in the way.
func (e *Evaluator) addPeacefulKnight(us, them *side, s board.Square) {
	index := roleIndex(board.Knight)
	steps := Term((board.KnightAttacks(s) &^ e.pos.Occupied()).Count())
	e.addPieceSquare(us, index, s)
	e.add(us, mobility+index*maxMobility+steps, 1)
	e.addDanger(them, dangerForce+grades*index+grade(s.Set()&them.royalZone, them.royalRing), 1)
}

// addPieceSquare adds only a piece's piece-square terms. Role is from roleIndex.
func (e *Evaluator) addPieceSquare(us *side, role Term, s board.Square) {
	onBoard, fromOwn, fromEnemy := us.squareTerms(role, s)
	us.score += e.weights[onBoard] + e.weights[fromOwn] + e.weights[fromEnemy]
	if e.counts != nil {
		e.counts.addLinear(us.color, onBoard, fromOwn, fromEnemy)
	}
}

// blockersFor returns the squares that block c's sliding pieces. A peaceful knight does not
// block its own side's, since it may step aside on the same turn.
func (e *Evaluator) blockersFor(c board.Color) board.Bitboard {
	if e.rules == board.Peaceful {
		return e.pos.Occupied() &^ e.pos.Pieces(c, board.Knight)
	}
	return e.pos.Occupied()
}

// addThreats scores the pieces and undefended pawns that us attacks, and a safe pawn push
// that would attack a piece.
func (e *Evaluator) addThreats(us, them *side) {
	p := e.pos
	c := us.color
	defended := them.attacks[board.Pawn] | them.attacked&^us.attackedTwice | them.attackedTwice
	targets := them.nonPawns | p.Pieces(them.color, board.Pawn)&^defended
	toMove := oneIf(p.Turn() == c)
	for victims := targets & us.attacked; victims != 0; victims &= victims - 1 {
		s := victims.First()
		situation := toMove*2 + oneIf(defended.Has(s))
		e.add(us, threat+(situation*roles+us.leastAttacker(s))*roles+roleIndex(p.At(s).Role()), 1)
	}

	pushes := board.Forward(c, p.Pieces(c, board.Pawn)) &^ p.Occupied()
	pushes |= board.Forward(c, pushes&board.RelativeRank(c, 2)) &^ p.Occupied()
	safePushes := pushes &^ them.attacks[board.Pawn] & (us.attacked | ^them.attacked)
	e.add(us, pushThreat, int(oneIf(board.AllPawnAttacks(c, safePushes)&them.nonPawns != 0)))
}

// leastAttacker returns the roleIndex of the least valuable piece that attacks a square.
// To avoid a branch, it counts the roles that come before that one.
func (s *side) leastAttacker(target board.Square) Term {
	var index Term
	notYetAttacked := target.Set()
	for _, attacks := range s.attacks[board.Pawn:board.King] {
		notYetAttacked &^= attacks
		index += oneIf(notYetAttacked != 0)
	}
	return index
}
