package eval

import "errant/internal/board"

// place judges a piece and where it stands: on the board, and from each royal piece.
func (e *Evaluator) place(us *side, k Term, s board.Square) {
	e.add(us, material+k, 1)
	e.add(us, placement+k*halfBoard+us.folded.at(s), 1)
	e.add(us, nearOwnRoyal+k*offsets+us.fromOwnRoyal.at(s), 1)
	e.add(us, nearFoeRoyal+k*offsets+us.fromFoeRoyal.at(s), 1)
}

// pieces judges everything but pawns and the royal piece, and finds what it
// attacks. Here and in royalSafety a term is counted zero times rather than
// skipped, because a wrongly guessed branch costs more than the sum.
func (e *Evaluator) pieces(us, them *side) {
	p, c := e.pos, us.color
	pawns, solid := p.Pieces(c, board.Pawn), e.solidFor(c)
	stuck := pawns & board.Forward(them.color, p.Occupied())
	us.room = ^(them.attacks[board.Pawn] | stuck | us.royal.Set())
	us.spare = pawns.Count() - 4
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
		e.add(us, bishopPawns+1, (stuck & shade).Count())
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

	minors := p.Pieces(c, board.Knight) | p.Pieces(c, board.Bishop)
	outposts := us.attacks[board.Pawn] &^ (them.attacks[board.Pawn] | beyond(them.color, them.attacks[board.Pawn]))
	e.add(us, bishopPair, int(oneIf(!board.OneShade(p.Pieces(c, board.Bishop)))))
	e.add(us, outpost, (p.Pieces(c, board.Knight) & outposts).Count())
	e.add(us, behindPawn, (minors & board.Forward(them.color, p.ByRole(board.Pawn))).Count())
	e.endanger(us, guardingKnight, (p.Pieces(c, board.Knight) & us.ring).Count())
}

func (e *Evaluator) officer(us, them *side, role board.Role, s board.Square, reach board.Bitboard) {
	k := kind(role)
	us.twice |= us.any & reach
	us.any |= reach
	us.attacks[role&7] |= reach
	e.place(us, k, s)
	e.add(us, withPawns+k, us.spare)
	e.add(us, mobility+k*maxMobility+Term((reach&us.room).Count()), 1)
	e.endanger(them, dangerForce+2*k+oneIf(reach&them.zone != 0), 1)
	e.endanger(them, ringAttack+k, (reach & them.ring).Count())
}

// peacefulKnight judges a piece that attacks nothing, but can be in the way.
func (e *Evaluator) peacefulKnight(us, them *side, s board.Square) {
	k := kind(board.Knight)
	e.place(us, k, s)
	e.add(us, withPawns+k, us.spare)
	e.add(us, mobility+k*maxMobility+Term((board.KnightAttacks(s)&^e.pos.Occupied()).Count()), 1)
	e.endanger(them, dangerForce+2*k+oneIf(them.zone.Has(s)), 1)
}

// solidFor returns the squares that stop c's lines. A peaceful knight does not
// stop its own side's, since it may step aside on the same turn.
func (e *Evaluator) solidFor(c board.Color) board.Bitboard {
	if e.rules == board.Peaceful {
		return e.pos.Occupied() &^ e.pos.Pieces(c, board.Knight)
	}
	return e.pos.Occupied()
}

// threats judges what us attacks, and the room that it controls.
func (e *Evaluator) threats(us, them *side) {
	p, c := e.pos, us.color
	prey := e.officers(them.color)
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
	e.add(us, pushThreat, (board.AllPawnAttacks(c, pushes) & prey).Count())

	const centreFiles = board.FileA * 0b00111100
	e.add(us, space, (beyond(them.color, pawns) & centreFiles &^ them.any).Count())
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

// officers returns c's pieces that can capture, other than pawns and the royal piece.
func (e *Evaluator) officers(c board.Color) board.Bitboard {
	p := e.pos
	officers := p.Side(c) &^ (p.ByRole(board.Pawn) | p.ByRole(board.King))
	if e.rules == board.Peaceful {
		return officers &^ p.ByRole(board.Knight)
	}
	return officers
}
