package board

// Position is a valid position. Get one from [Setup.Position], [ParseFEN] or [Start].
type Position struct {
	roles      [8]Bitboard // indexed by Role
	sides      [2]Bitboard // indexed by Color
	castling   Bitboard    // the rooks that may still castle
	hash       Hash        // of everything but castling and en passant
	squares    [64]Piece
	moveNumber int32
	halfMoves  int32
	rules      Rules
	turn       Color
	enPassant  Square // NoSquare unless an enemy pawn attacks the square passed over
	stepped    bool   // in Peaceful Knights, this turn's knight step has been made
}

// Rules returns the rules that the position is played under.
func (p *Position) Rules() Rules { return p.rules }

// Turn returns the side to move.
func (p *Position) Turn() Color { return p.turn }

// At returns the piece on s.
func (p *Position) At(s Square) Piece { return p.squares[s&63] }

// Side returns the squares of all c's pieces.
func (p *Position) Side(c Color) Bitboard { return p.sides[c&1] }

// ByRole returns the squares of both sides' pieces of a role.
func (p *Position) ByRole(r Role) Bitboard { return p.roles[r&7] }

// Pieces returns the squares of c's pieces of a role.
func (p *Position) Pieces(c Color, r Role) Bitboard { return p.Side(c) & p.ByRole(r) }

// Occupied returns the squares of all pieces.
func (p *Position) Occupied() Bitboard { return p.sides[White] | p.sides[Black] }

// Royal returns the square of c's king or royal knight.
func (p *Position) Royal(c Color) Square { return p.Pieces(c, King).First() }

// Castling returns the rooks that may still castle.
func (p *Position) Castling() Bitboard { return p.castling }

// EnPassant returns the square that a pawn has just passed over, if an enemy pawn
// attacks it, and otherwise [NoSquare].
func (p *Position) EnPassant() Square { return p.enPassant }

// HalfMoves counts the turns since the last capture or pawn move.
func (p *Position) HalfMoves() int { return int(p.halfMoves) }

// MoveNumber returns the number of the move being played, from 1.
func (p *Position) MoveNumber() int { return int(p.moveNumber) }

// Stepped reports whether the position lies between a knight step and the
// ordinary move that completes its turn.
func (p *Position) Stepped() bool { return p.stepped }

// Captured returns the role that m takes, or [NoRole].
func (p *Position) Captured(m Move) Role {
	if m.IsEnPassant() {
		return Pawn
	}
	return p.At(m.To()).Role()
}

// Attacks returns the squares that a piece other than a pawn attacks from s, under the
// position's rules. A peaceful knight attacks nothing, but gets a knight's usual squares.
func (p *Position) Attacks(r Role, s Square, occupied Bitboard) Bitboard {
	switch r {
	case Knight:
		return p.minorAttacks(s)
	case King:
		return p.royalAttacks(s)
	default:
		return Attacks(r, s, occupied)
	}
}

// Attackers returns the pieces of both sides that attack s, if only the squares in
// occupied block a line. Peaceful knights are never among them.
func (p *Position) Attackers(s Square, occupied Bitboard) Bitboard {
	attackers := p.Sliders(s, occupied) |
		PawnAttacks(Black, s)&p.Pieces(White, Pawn) |
		PawnAttacks(White, s)&p.Pieces(Black, Pawn) |
		p.royalAttacks(s)&p.roles[King]
	if p.rules != Peaceful {
		attackers |= p.minorAttacks(s) & p.roles[Knight]
	}
	return attackers
}

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool {
	if p.rules == Peaceful {
		return p.peacefulCheckers(p.turn) != 0
	}
	checkers, _ := p.checksAndPins(p.Occupied())
	return checkers != 0
}

// Checkers returns the enemy pieces that could capture c's royal piece in one turn.
func (p *Position) Checkers(c Color) Bitboard {
	if p.rules == Peaceful {
		return p.peacefulCheckers(c)
	}
	return p.Attackers(p.Royal(c), p.Occupied()) & p.Side(c.Other())
}

// Sliders returns the bishops, rooks and queens of both sides that attack s.
func (p *Position) Sliders(s Square, occupied Bitboard) Bitboard {
	return BishopAttacks(s, occupied)&(p.roles[Bishop]|p.roles[Queen]) |
		RookAttacks(s, occupied)&(p.roles[Rook]|p.roles[Queen])
}

// royalAttacks returns the squares that a king, or Knightmate's royal knight, attacks
// from s.
func (p *Position) royalAttacks(s Square) Bitboard {
	if p.rules == Knightmate {
		return KnightAttacks(s)
	}
	return KingAttacks(s)
}

// minorAttacks returns the squares that a knight, or Knightmate's commoner, attacks
// from s.
func (p *Position) minorAttacks(s Square) Bitboard {
	if p.rules == Knightmate {
		return KingAttacks(s)
	}
	return KnightAttacks(s)
}
