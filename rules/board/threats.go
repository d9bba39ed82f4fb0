package board

// Attacked returns the squares that c's pieces attack, leaving out peaceful knights.
func (p *Position) Attacked(c Color) Bitboard { return p.attacked(c, p.Occupied()) }

// attacked is like Attacked, but only the squares in occupied block a line.
func (p *Position) attacked(c Color, occupied Bitboard) Bitboard {
	own := p.Side(c)
	attacked := AllPawnAttacks(c, own&p.roles[Pawn]) | p.royalAttacks(p.Royal(c))
	if p.rules != Peaceful {
		for rest := own & p.roles[Knight]; rest != 0; rest &= rest - 1 {
			attacked |= p.minorAttacks(rest.First())
		}
	}
	for rest := own & (p.roles[Bishop] | p.roles[Queen]); rest != 0; rest &= rest - 1 {
		attacked |= BishopAttacks(rest.First(), occupied)
	}
	for rest := own & (p.roles[Rook] | p.roles[Queen]); rest != 0; rest &= rest - 1 {
		attacked |= RookAttacks(rest.First(), occupied)
	}
	return attacked
}

// CheckingSquares returns, for each role, the squares from which a piece of the side to
// move would attack the enemy's royal piece.
func (p *Position) CheckingSquares() (squares [8]Bitboard) {
	them := p.turn.Other()
	royal, occupied := p.Royal(them), p.Occupied()
	squares[Pawn] = PawnAttacks(them, royal)
	if p.rules != Peaceful {
		squares[Knight] = p.minorAttacks(royal)
	}
	squares[Bishop] = BishopAttacks(royal, occupied)
	squares[Rook] = RookAttacks(royal, occupied)
	squares[Queen] = squares[Bishop] | squares[Rook]
	return squares
}

// Snipers returns the bishops, rooks and queens of both sides that would attack s on an
// empty board.
func (p *Position) Snipers(s Square) Bitboard {
	return bishopRays[s&63]&(p.roles[Bishop]|p.roles[Queen]) | rookRays[s&63]&(p.roles[Rook]|p.roles[Queen])
}
