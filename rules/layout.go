package rules

import (
	"errant/rules/board"
)

// layout is the board as the side to move sees it, in a form common to all the
// variants. Notation and the plainer refusals are worked out from it.
type layout struct {
	variant               Variant
	turn                  Color
	own                   [board.RoleCount]Squares // the mover's pieces, by orthodox place
	enemies               Squares                  // those in sight
	solid                 Squares                  // what blocks a line
	castling              Squares
	enPassant             Square
	halfMoves, moveNumber int
}

// roleAt returns the role of the mover's piece on a square.
func (l *layout) roleAt(s Square) Role {
	for place, squares := range l.own {
		if squares.Has(s) {
			return l.variant.Role(board.Role(place))
		}
	}
	return NoRole
}

func (l *layout) royal() Role { return l.variant.Role(board.King) }

// reach returns the squares that a piece attacks, with solid in the way.
func (l *layout) reach(role Role, from Square, solid Squares) Squares {
	switch role {
	case Pawn:
		return board.PawnAttacks(l.turn, from)
	case Commoner:
		return board.KingAttacks(from)
	case RoyalKnight:
		return board.KnightAttacks(from)
	default:
		return board.Attacks(role.Orthodox(), from, solid)
	}
}

func (l *layout) attacks(from Square) Squares { return l.reach(l.roleAt(from), from, l.solid) }

// shaped reports whether the piece moves that way, with solid in its path.
func (l *layout) shaped(m Move, solid Squares) bool {
	role := l.roleAt(m.From)
	if role == Pawn && m.From.File() == m.To.File() {
		one := board.Forward(l.turn, m.From.Set())
		two := board.Forward(l.turn, one&board.RelativeRank(l.turn, 2)&^solid)
		return (one | two).Has(m.To)
	}
	return l.reach(role, m.From, solid).Has(m.To) || l.castles(m)
}

func (l *layout) castles(m Move) bool {
	home := board.Relative(l.turn, board.E1)
	return m.From == home && l.own[board.King].Has(home) && (m.To == home+2 || m.To == home-2)
}

func (l *layout) promotes(m Move) bool {
	return l.own[board.Pawn].Has(m.From) && board.BackRanks.Has(m.To)
}

// takesInSight reports whether a move is plainly a capture.
func (l *layout) takesInSight(m Move) bool {
	return l.enemies.Has(m.To) || l.own[board.Pawn].Has(m.From) && m.From.File() != m.To.File()
}
