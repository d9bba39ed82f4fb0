package ghost

import "errant/rules/board"

// Attempt is a move as a player tries it. From and To are the same in a
// standing claim.
type Attempt struct {
	From, To  board.Square
	Promotion board.Role
	Claim     bool
	Reveals   board.Bitboard // made after the move; squares with no hidden ghost are ignored
}

// Standing reports whether the attempt is a standing claim.
func (a Attempt) Standing() bool { return a.From == a.To }

// Mover returns the role that makes an available attempt.
func (v *Visible) Mover(a Attempt) board.Role {
	if role := v.NonGhostAt(a.From); role != board.NoRole {
		return role
	}
	return board.Knight
}

// Castles reports whether an available attempt is castling.
func (v *Visible) Castles(a Attempt) bool {
	return a.From == v.King(v.Turn) && !board.KingAttacks(a.From).Has(a.To)
}

// Passes returns the squares that an available attempt passes over.
func (v *Visible) Passes(a Attempt) board.Bitboard {
	if v.Castles(a) {
		rook, _ := board.CastlingRook(a.To)
		return board.Between(a.From, rook)
	}
	return board.Between(a.From, a.To)
}

// IsBlindCapture reports whether an available attempt tries to take something that
// cannot be seen, and so would be refused if nothing were there.
func (v *Visible) IsBlindCapture(a Attempt) bool {
	if v.Side(v.Turn.Other()).Has(a.To) {
		return false
	}
	return a.Standing() || v.roles[board.Pawn].Has(a.From) && !v.pushes(a) && a.To != v.EnPassant
}

func (v *Visible) pushes(a Attempt) bool {
	return v.roles[board.Pawn].Has(a.From) && a.From.File() == a.To.File()
}
