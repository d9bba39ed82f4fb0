package eval

import "errant/rules/board"

// squareTerms returns the terms for where a piece stands: on the board, and
// from each royal piece.
func (s *side) squareTerms(k Term, square board.Square) (onBoard, fromOwn, fromFoe Term) {
	return placement + k*halfBoard + Term(s.folded[square&63]),
		nearOwnRoyal + k*offsets + Term(s.fromOwnRoyal[square&63]),
		nearFoeRoyal + k*offsets + Term(s.fromFoeRoyal[square&63])
}

// pieces judges everything but pawns and the royal piece, and finds what it
// attacks. Here and in royalSafety a term is counted zero times rather than
// skipped, because a wrongly guessed branch costs more than the sum.
func (e *Evaluator) pieces(us, them *side) {
	p, c := e.pos, us.color
	pawns, solid := p.Pieces(c, board.Pawn), e.solidFor(c)
	stuck := pawns & board.Forward(them.color, p.Occupied())
	us.room = ^(them.attacks[board.Pawn] | stuck | us.royal.Set())
	clear(us.attacks[board.Knight:board.King])

	for rest := p.Pieces(c, board.Knight); rest != 0; rest &= rest - 1 {
		switch s := rest.First(); e.rules {
		case board.Knightmate:
			e.officer(us, them, board.Knight, s, board.KingAttacks(s))
		case board.Orthodox:
			e.officer(us, them, board.Knight, s, board.KnightAttacks(s))
		default:
			e.peacefulKnight(us, them, s)
		}
	}
	for rest := p.Pieces(c, board.Bishop); rest != 0; rest &= rest - 1 {
		s := rest.First()
		e.officer(us, them, board.Bishop, s, board.BishopAttacks(s, solid))
		shade := board.LightSquares ^ -(^board.LightSquares >> s & 1)
		e.add(us, bishopPawns, (pawns & shade).Count())
	}
	for rest := p.Pieces(c, board.Rook); rest != 0; rest &= rest - 1 {
		s := rest.First()
		e.officer(us, them, board.Rook, s, board.RookAttacks(s, solid))
		file := board.FileA << s.File()
		e.add(us, openFile+oneIf(file&p.ByRole(board.Pawn) == 0), int(oneIf(file&pawns == 0)))
	}
	for rest := p.Pieces(c, board.Queen); rest != 0; rest &= rest - 1 {
		s := rest.First()
		e.officer(us, them, board.Queen, s, board.BishopAttacks(s, solid)|board.RookAttacks(s, solid))
	}

	e.add(us, bishopPair, int(oneIf(!board.SameSquareColor(p.Pieces(c, board.Bishop)))))
}

// officer is the hottest function of the search, so it sums without add.
func (e *Evaluator) officer(us, them *side, role board.Role, s board.Square, reach board.Bitboard) {
	moves := Term((reach & us.room).Count())
	us.twice |= us.any & reach
	us.any |= reach
	us.attacks[role&7] |= reach

	k, w := kind(role), &e.weights
	freedom := mobility + k*maxMobility + moves
	force := dangerForce + 4*k + severity(reach&them.zone, them.ring)
	onBoard, fromOwn, fromFoe := us.squareTerms(k, s)
	them.danger += w[force]
	us.score += w[onBoard] + w[fromOwn] + w[fromFoe] + w[freedom]
	if e.tally != nil {
		e.tally.count(us.color, onBoard, fromOwn, fromFoe, freedom)
		e.tally.danger[them.color][force]++
	}
}

// peacefulKnight judges a piece that attacks nothing, but can be in the way.
func (e *Evaluator) peacefulKnight(us, them *side, s board.Square) {
	k := kind(board.Knight)
	e.place(us, k, s)
	e.add(us, mobility+k*maxMobility+Term((board.KnightAttacks(s)&^e.pos.Occupied()).Count()), 1)
	e.endanger(them, dangerForce+4*k+severity(s.Set()&them.zone, them.ring), 1)
}

func (e *Evaluator) place(us *side, k Term, s board.Square) {
	onBoard, fromOwn, fromFoe := us.squareTerms(k, s)
	us.score += e.weights[onBoard] + e.weights[fromOwn] + e.weights[fromFoe]
	if e.tally != nil {
		e.tally.count(us.color, onBoard, fromOwn, fromFoe)
	}
}

// solidFor returns the squares that stop c's lines. A peaceful knight does not
// stop its own side's, since it may step aside on the same turn.
func (e *Evaluator) solidFor(c board.Color) board.Bitboard {
	if e.rules == board.Peaceful {
		return e.pos.Occupied() &^ e.pos.Pieces(c, board.Knight)
	}
	return e.pos.Occupied()
}

// threats judges what us attacks, now or after a pawn's push.
func (e *Evaluator) threats(us, them *side) {
	p, c := e.pos, us.color
	prey := them.officers
	defended := them.attacks[board.Pawn] | them.any&^us.twice | them.twice
	toMove := oneIf(p.Turn() == c)
	for victims := (prey | p.Pieces(them.color, board.Pawn)&^defended) & us.any; victims != 0; victims &= victims - 1 {
		s := victims.First()
		e.add(us, threat+((toMove*2+oneIf(defended.Has(s)))*kinds+us.leastAttacker(s))*kinds+kind(p.At(s).Role()), 1)
	}

	pawns := p.Pieces(c, board.Pawn)
	pushes := board.Forward(c, pawns) &^ p.Occupied()
	pushes |= board.Forward(c, pushes&board.RelativeRank(c, 2)) &^ p.Occupied()
	pushes &= ^them.attacks[board.Pawn] & (us.any | ^them.any)
	e.add(us, pushThreat, int(oneIf(board.AllPawnAttacks(c, pushes)&prey != 0)))
}

// leastAttacker returns the lowest kind of piece that attacks a square.
func (s *side) leastAttacker(target board.Square) Term {
	var k Term
	unreached := target.Set()
	for _, reach := range s.attacks[board.Pawn:board.King] {
		unreached &^= reach
		k += oneIf(unreached != 0)
	}
	return k
}
