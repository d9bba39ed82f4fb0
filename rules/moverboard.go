package rules

import (
	"errant/rules/board"
)

// moverBoard is the board as the side to move sees it, in one form for all the
// variants. Notation and most explanations of illegal moves are derived from it.
type moverBoard struct {
	variant               Variant
	turn                  Color
	own                   [board.RoleCount]Squares // the mover's pieces, by [Role.Orthodox]
	enemies               Squares                  // the enemy pieces that the mover can see
	solid                 Squares                  // the pieces that block a line: all but hidden ghosts
	castling              Squares                  // the rooks that may castle
	enPassant             Square
	halfMoves, moveNumber int
}

// roleAt returns the role of the mover's piece on s, or NoRole if it has none there.
func (b *moverBoard) roleAt(s Square) Role {
	for orthodox, squares := range b.own {
		if squares.Has(s) {
			return b.variant.Role(board.Role(orthodox))
		}
	}
	return NoRole
}

// royal returns the piece that can be mated: the king or the royal knight.
func (b *moverBoard) royal() Role { return b.variant.Role(board.King) }

// attacksOf returns the squares that a piece of the mover's would attack from a
// square, if lines were blocked at the solid squares.
func (b *moverBoard) attacksOf(role Role, from Square, solid Squares) Squares {
	switch role {
	case Pawn:
		return board.PawnAttacks(b.turn, from)
	case Commoner:
		return board.KingAttacks(from)
	case RoyalKnight:
		return board.KnightAttacks(from)
	default:
		return board.Attacks(role.Orthodox(), from, solid)
	}
}

// attacksFrom returns the squares that the mover's piece on a square attacks.
func (b *moverBoard) attacksFrom(from Square) Squares {
	return b.attacksOf(b.roleAt(from), from, b.solid)
}

// fitsMovement reports whether the piece on m.From moves in a way that reaches
// m.To, if lines are blocked at the solid squares. It ignores checks, castling
// rights and what stands on m.To.
func (b *moverBoard) fitsMovement(m Move, solid Squares) bool {
	role := b.roleAt(m.From)
	if role == Pawn && m.From.File() == m.To.File() {
		single := board.Forward(b.turn, m.From.Set())
		thirdRank := board.RelativeRank(b.turn, 2)
		double := board.Forward(b.turn, single&thirdRank&^solid)
		return (single | double).Has(m.To)
	}
	return b.attacksOf(role, m.From, solid).Has(m.To) || b.isCastling(m)
}

// isCastling reports whether m moves the royal piece two files from its home square.
func (b *moverBoard) isCastling(m Move) bool {
	home := board.Relative(b.turn, board.E1)
	return m.From == home && b.own[board.King].Has(home) && (m.To == home+2 || m.To == home-2)
}

func (b *moverBoard) isPromotion(m Move) bool {
	return b.own[board.Pawn].Has(m.From) && board.BackRanks.Has(m.To)
}

// isVisibleCapture reports whether m is written as a capture: it lands on a visible
// enemy, or it is a pawn's diagonal move.
func (b *moverBoard) isVisibleCapture(m Move) bool {
	return b.enemies.Has(m.To) || b.own[board.Pawn].Has(m.From) && m.From.File() != m.To.File()
}
