package board

// After returns the position that a generated move leads to.
func (p *Position) After(m Move) Position {
	next := *p
	next.Play(m)
	return next
}

// AfterAll returns the position that a line of generated moves leads to.
func (p *Position) AfterAll(line []Move) Position {
	next := *p
	for _, m := range line {
		next.Play(m)
	}
	return next
}

// Play makes a generated move. After a knight step the same side is to move.
func (p *Position) Play(m Move) {
	us, from, to := p.turn, m.From(), m.To()
	piece := p.At(from)
	p.toggle(piece, from, NoPiece)
	if m.IsStep() {
		p.toggle(piece, to, piece)
		p.stepped = true
		p.hash ^= steppedKey
		return
	}

	p.Pass()
	if victim := p.At(to); victim != NoPiece {
		p.toggle(victim, to, NoPiece)
		p.halfMoves = 0
	}
	p.castling &^= from.Set() | to.Set()
	switch piece.Role() {
	case Pawn:
		piece = p.advancePawn(us, m)
	case King:
		p.castling &^= RelativeRank(us, 0)
		if m.IsCastle() {
			rook := MakePiece(us, Rook)
			rookFrom, rookTo := CastlingRook(to)
			p.toggle(rook, rookFrom, NoPiece)
			p.toggle(rook, rookTo, rook)
		}
	}
	p.toggle(piece, to, piece)
}

// Pass ends the turn without a move, as a search's null move does.
func (p *Position) Pass() {
	if p.stepped {
		p.stepped = false
		p.hash ^= steppedKey
	}
	p.moveNumber += int32(p.turn)
	p.halfMoves++
	p.enPassant = NoSquare
	p.turn = p.turn.Other()
	p.hash ^= turnKey
}

// advancePawn does what is special to a pawn's move, and returns what arrives.
func (p *Position) advancePawn(us Color, m Move) Piece {
	them := us.Other()
	behind := Ahead(them, m.To())
	p.halfMoves = 0
	switch {
	case m.Promotion() != NoRole:
		return MakePiece(us, m.Promotion())
	case m.IsEnPassant():
		p.toggle(MakePiece(them, Pawn), behind, NoPiece)
	case m.From()^m.To() == 16 && PawnAttacks(us, behind)&p.Pieces(them, Pawn) != 0:
		p.enPassant = behind
	}
	return MakePiece(us, Pawn)
}

// toggle adds a piece to s or removes it, and leaves what then stands there.
func (p *Position) toggle(piece Piece, s Square, then Piece) {
	s &= 63
	p.roles[piece.Role()] ^= s.Set()
	p.sides[piece.Color()] ^= s.Set()
	p.hash ^= pieceKeys[piece&15][s]
	p.squares[s] = then
}

// Unchecked returns a move that is not castling or a knight step, although it
// may leave the mover in check. A pawn stays a pawn. It is for explaining why
// a move is illegal.
func (p *Position) Unchecked(from, to Square) Move {
	if p.At(from).Role() == Pawn && to == p.enPassant {
		return makeMove(from, to) | enPassantFlag
	}
	return makeMove(from, to)
}
