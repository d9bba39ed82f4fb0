package board

// After returns the position after a generated move.
func (p *Position) After(m Move) Position {
	next := *p
	next.Play(m)
	return next
}

// AfterAll returns the position after a sequence of generated moves.
func (p *Position) AfterAll(line []Move) Position {
	next := *p
	for _, m := range line {
		next.Play(m)
	}
	return next
}

// Play makes a generated move. After a peaceful knight's step, the same side is to move.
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

	p.Pass() // This updates the turn, the counters and en passant.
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
	p.moveNumber += int32(p.turn) // It goes up after Black's turn.
	p.halfMoves++
	p.enPassant = NoSquare
	p.turn = p.turn.Other()
	p.hash ^= turnKey
}

// advancePawn applies the side effects of a pawn's move: the half-move clock and en
// passant. It returns the piece to put on the destination, which differs in a
// promotion.
func (p *Position) advancePawn(us Color, m Move) Piece {
	const twoRanks = 16
	them := us.Other()
	behind := Ahead(them, m.To())
	p.halfMoves = 0
	switch {
	case m.Promotion() != NoRole:
		return MakePiece(us, m.Promotion())
	case m.IsEnPassant():
		p.toggle(MakePiece(them, Pawn), behind, NoPiece)
	case m.From()^m.To() == twoRanks && PawnAttacks(us, behind)&p.Pieces(them, Pawn) != 0:
		p.enPassant = behind
	}
	return MakePiece(us, Pawn)
}

// toggle adds a piece to s or removes it, in the bitboards and the hash. The caller gives
// the square's new content: the piece when adding it, and NoPiece when removing it.
func (p *Position) toggle(piece Piece, s Square, content Piece) {
	s &= 63
	p.roles[piece.Role()] ^= s.Set()
	p.sides[piece.Color()] ^= s.Set()
	p.hash ^= pieceKeys[piece&15][s]
	p.squares[s] = content
}

// Unchecked builds a move without testing that it is legal, so that a caller can play
// it and explain what is wrong. It cannot build castling, a knight step or a promotion.
func (p *Position) Unchecked(from, to Square) Move {
	if p.At(from).Role() == Pawn && to == p.enPassant {
		return makeMove(from, to) | enPassantFlag
	}
	return makeMove(from, to)
}
