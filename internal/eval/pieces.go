package eval

import "errant/internal/board"

// place judges where a piece stands: on the board, and from each royal piece.
func (e *Evaluator) place(us, them *side, k Term, s board.Square) {
	e.add(us, placement+k*halfBoard+folded(us.color, s), 1)
	e.add(us, nearOwnRoyal+k*offsets+offset(us.color, s, us.royal), 1)
	e.add(us, nearFoeRoyal+k*offsets+offset(us.color, s, them.royal), 1)
}

// pieces judges everything but pawns and the royal piece, and finds what it attacks.
func (e *Evaluator) pieces(us, them *side) {
	p, c := e.pos, us.color
	pawns := p.Pieces(c, board.Pawn)
	stuck := pawns & board.Forward(them.color, p.Occupied())
	room := ^(them.attacks[board.Pawn] | stuck | us.royal.Set())
	solid := e.solidFor(c)
	outposts := us.attacks[board.Pawn] &^ (them.attacks[board.Pawn] | beyond(them.color, them.attacks[board.Pawn]))
	sheltered := board.Forward(them.color, p.ByRole(board.Pawn))

	for role := board.Knight; role <= board.Queen; role++ {
		k, group := kind(role), p.Pieces(c, role)
		us.attacks[role] = 0
		if group == 0 {
			continue
		}
		n := group.Count()
		e.add(us, material+k, n)
		e.add(us, pairOf+k, n/2)
		e.add(us, withPawns+k, n*(pawns.Count()-4))
		e.add(us, outpost+k, (group & outposts).Count())
		e.add(us, behindPawn+k, (group & sheltered).Count())
		e.endanger(them, dangerForce+k, n)
		e.endanger(us, dangerGuard+k, (group & us.ring).Count())

		for ; group != 0; group &= group - 1 {
			s := group.First()
			reach := p.Attacks(role, s, solid)
			e.place(us, them, k, s)
			if role == board.Knight && e.rules == board.Peaceful {
				e.add(us, mobility+k*maxMobility+Term((reach&^p.Occupied()).Count()), 1)
				continue
			}
			e.add(us, mobility+k*maxMobility+Term((reach&room).Count()), 1)
			e.amongPawns(us, role, s, stuck)
			e.attack(us, them, role, reach)
		}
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

func (e *Evaluator) amongPawns(us *side, role board.Role, s board.Square, stuck board.Bitboard) {
	own := e.pos.Pieces(us.color, board.Pawn)
	if role == board.Bishop {
		shade := board.LightSquares
		if !shade.Has(s) {
			shade = ^shade
		}
		e.add(us, bishopPawns, (own & shade).Count())
		e.add(us, bishopPawns+1, (stuck & shade).Count())
	} else if file := board.FileA << s.File(); file&own == 0 {
		e.add(us, openFile+2*kind(role)+oneIf(file&e.pos.ByRole(board.Pawn) == 0), 1)
	}
}

func (e *Evaluator) attack(us, them *side, role board.Role, reach board.Bitboard) {
	us.twice |= us.any & reach
	us.any |= reach
	us.attacks[role&7] |= reach
	if reach&them.zone != 0 {
		e.endanger(them, zoneAttacker+kind(role), 1)
		e.endanger(them, ringAttack+kind(role), (reach & them.ring).Count())
	}
}

// threats judges what us attacks, and the room that it controls.
func (e *Evaluator) threats(us, them *side) {
	p, c := e.pos, us.color
	prey := e.officers(them.color)
	victims := (prey | p.Pieces(them.color, board.Pawn)) & us.any
	toMove := oneIf(p.Turn() == c)
	for role := board.Pawn; role <= board.King; role++ {
		for rest := victims & us.attacks[role]; rest != 0; rest &= rest - 1 {
			s := rest.First()
			defended := oneIf((them.attacks[board.Pawn] | them.any&^us.twice | them.twice).Has(s))
			e.add(us, threat+((toMove*2+defended)*kinds+kind(role))*kinds+kind(p.At(s).Role()), 1)
		}
	}

	pawns := p.Pieces(c, board.Pawn)
	pushes := board.Forward(c, pawns) &^ p.Occupied()
	pushes |= board.Forward(c, pushes&board.RelativeRank(c, 2)) &^ p.Occupied()
	pushes &= ^them.attacks[board.Pawn] & (us.any | ^them.any)
	e.add(us, pushThreat, (board.AllPawnAttacks(c, pushes) & prey).Count())

	const centreFiles = board.FileA * 0b00111100
	e.add(us, space, (beyond(them.color, pawns) & centreFiles &^ them.any).Count())
	e.add(us, contested, (us.any & them.any &^ them.attacks[board.Pawn] &^ them.twice).Count())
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
