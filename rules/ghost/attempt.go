package ghost

import "errant/rules/board"

// Attempt is a move that a player tries. A hidden enemy ghost may prevent it.
type Attempt struct {
	From, To  board.Square // equal in a standing claim
	Promotion board.Role
	// Claim means that the moving ghost declares an enemy ghost to be on To. A ghost
	// captures a hidden ghost only with a claim.
	Claim bool
	// Reveals are the player's ghosts to reveal after the move. Squares without a hidden
	// ghost are ignored.
	Reveals board.Bitboard
}

// Standing reports whether the attempt is a standing claim: a ghost claims its own square
// without moving.
func (a Attempt) Standing() bool { return a.From == a.To }

// Mover returns the role of the piece that makes an attempt. If no other piece is on the
// origin, that must be a ghost.
func (v *Visible) Mover(a Attempt) board.Role {
	if role := v.NonGhostAt(a.From); role != board.NoRole {
		return role
	}
	return board.Knight
}

// Castles reports whether an attempt that is within reach is castling.
func (v *Visible) Castles(a Attempt) bool {
	return a.From == v.King(v.Turn) && !board.KingAttacks(a.From).Has(a.To)
}

// Passes returns the squares that an attempt passes over, where an enemy ghost could
// block it. For castling, those are all the squares between king and rook.
func (v *Visible) Passes(a Attempt) board.Bitboard {
	if v.Castles(a) {
		rook, _ := board.CastlingRook(a.To)
		return board.Between(a.From, rook)
	}
	return board.Between(a.From, a.To)
}

// IsBlindCapture reports whether an attempt tries to capture on a square where no enemy
// is visible, and so is refused unless a hidden ghost is there. That applies to a
// standing claim, and to a pawn's diagonal move other than en passant.
func (v *Visible) IsBlindCapture(a Attempt) bool {
	if v.Side(v.Turn.Other()).Has(a.To) {
		return false
	}
	return a.Standing() || v.roles[board.Pawn].Has(a.From) && !v.isPawnPush(a) && a.To != v.EnPassant
}

func (v *Visible) isPawnPush(a Attempt) bool {
	return v.roles[board.Pawn].Has(a.From) && a.From.File() == a.To.File()
}
