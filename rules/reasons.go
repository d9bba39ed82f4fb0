package rules

import (
	"errant/rules/board"
)

// whyNot explains a move that is known to be illegal.
func (l *layout) whyNot(m Move) error {
	if err := l.obstacle(m); err != nil {
		return err
	}
	return l.vetPromotion(m)
}

// obstacle says what forbids a move, the royal piece's safety aside.
func (l *layout) obstacle(m Move) error {
	role := l.roleAt(m.From)
	switch {
	case role == NoRole && l.enemies.Has(m.From):
		return illegalf("the piece on %s is %s's, and it is %s's turn", m.From, l.turn.Other().Title(), l.turn.Title())
	case role == NoRole:
		return illegalf("%s has no piece on %s", l.turn.Title(), m.From)
	case l.castles(m):
		return l.castlingObstacle(m)
	case !l.shaped(m, 0):
		return illegalf("the %s on %s does not move that way, so it cannot reach %s", role, m.From, m.To)
	case !l.shaped(m, l.solid):
		return illegalf("the %s on %s is blocked at %s", role, m.From, l.firstInWay(m.From, m.To))
	case l.roleAt(m.To) != NoRole:
		return illegalf("your own %s stands on %s", l.roleAt(m.To), m.To)
	case role == Pawn:
		return l.pawnObstacle(m)
	default:
		return nil
	}
}

func (l *layout) firstInWay(from, to Square) Square {
	inWay := board.Between(from, to) & l.solid
	for square := range inWay.All() {
		if board.Between(from, square)&inWay == 0 {
			return square
		}
	}
	return NoSquare
}

func (l *layout) pawnObstacle(m Move) error {
	pushes := m.From.File() == m.To.File()
	switch {
	case pushes && l.solid.Has(m.To):
		return illegalf("the pawn on %s is blocked at %s: pawns capture diagonally", m.From, m.To)
	case !pushes && !l.enemies.Has(m.To) && m.To != l.enPassant && !l.variant.has(Ghost):
		return nothingToTake(m.To)
	default:
		return nil
	}
}

func nothingToTake(s Square) error { return illegalf("there is nothing to take on %s", s) }

func (l *layout) castlingObstacle(m Move) error {
	rook, crossed := board.CastlingRook(m.To)
	switch landing := (crossed.Set() | m.To.Set()) & l.own[board.Knight]; {
	case !l.castling.Has(rook):
		return illegalf("the right to castle on that side is gone")
	case board.Between(m.From, rook)&l.solid != 0:
		return illegalf("castling is blocked at %s", l.firstInWay(m.From, rook))
	case landing != 0:
		return illegalf("your own %s stands on %s", l.roleAt(landing.First()), landing.First())
	default:
		return nil
	}
}

func (l *layout) whyCastlingUnsafe(inCheck bool) error {
	if inCheck {
		return illegalf("the %s cannot castle out of check", l.royal())
	}
	return illegalf("the %s cannot castle through or into check", l.royal())
}

// exposedTo explains a move that leaves the royal piece to a checker, which may
// stand behind a peaceful knight.
func (l *layout) exposedTo(role Role, checker, knight Square) error {
	enemy := l.turn.Other().Title()
	if knight != NoSquare {
		return illegalf("%s would step the knight from %s and take your king with the %s", enemy, knight, role)
	}
	return illegalf("%s would take your %s with the %s on %s", enemy, l.royal(), role, checker)
}

// vetPromotion checks the promotion of a move that is otherwise right.
func (l *layout) vetPromotion(m Move) error {
	const choices = "a queen, rook, bishop or "
	minor, place := l.variant.Role(board.Knight), m.Promotion.Orthodox()
	switch promotes := l.promotes(m); {
	case !promotes && m.Promotion == NoRole:
		return nil
	case !promotes:
		return illegalf("only a pawn that reaches the last rank promotes")
	case m.Promotion == NoRole:
		return refusef(ErrNeedsPromotion, "the pawn must promote, to %s%s", choices, minor)
	case !l.variant.has(m.Promotion) || place == board.Pawn || place == board.King:
		return illegalf("a pawn promotes to %s%s, never to a %s", choices, minor, m.Promotion)
	default:
		return nil
	}
}
