package rules

import (
	"slices"

	"errant/rules/board"
)

// whyIllegal explains an illegal move that need not keep the royal piece safe,
// such as a peaceful knight's step.
func (b *moverBoard) whyIllegal(m Move) error {
	if err := b.validateMovement(m); err != nil {
		return err
	}
	return b.validatePromotion(m)
}

// validateMovement checks that the mover has a piece on m.From that can go to m.To.
// It does not check the royal piece's safety or the promotion.
func (b *moverBoard) validateMovement(m Move) error {
	role := b.roleAt(m.From)
	switch {
	case role == NoRole && b.enemies.Has(m.From):
		return illegalf("the piece on %s is %s's, and it is %s's turn", m.From, b.turn.Other().Title(), b.turn.Title())
	case role == NoRole:
		return illegalf("%s has no piece on %s", b.turn.Title(), m.From)
	case b.isCastling(m):
		return b.validateCastling(m)
	case !b.fitsMovement(m, 0):
		return illegalf("the %s on %s does not move that way, so it cannot reach %s", role, m.From, m.To)
	case !b.fitsMovement(m, b.solid):
		return illegalf("the %s on %s is blocked at %s", role, m.From, b.firstObstacle(m.From, m.To))
	case b.roleAt(m.To) != NoRole:
		return illegalf("your own %s stands on %s", b.roleAt(m.To), m.To)
	case role == Pawn:
		return b.validatePawnMove(m)
	default:
		return nil
	}
}

// firstObstacle returns the solid square between two squares that is nearest to from.
func (b *moverBoard) firstObstacle(from, to Square) Square {
	inWay := board.Between(from, to) & b.solid
	for square := range inWay.All() {
		if board.Between(from, square)&inWay == 0 {
			return square
		}
	}
	return NoSquare
}

// validatePawnMove checks that a push ends on an empty square, and that a diagonal
// move captures. In Ghostrider a pawn may try to capture on any square.
func (b *moverBoard) validatePawnMove(m Move) error {
	pushes := m.From.File() == m.To.File()
	switch {
	case pushes && b.solid.Has(m.To):
		return illegalf("the pawn on %s is blocked at %s: pawns capture diagonally", m.From, m.To)
	case !pushes && !b.enemies.Has(m.To) && m.To != b.enPassant && !b.variant.has(Ghost):
		return nothingToTake(m.To)
	default:
		return nil
	}
}

func nothingToTake(s Square) error { return illegalf("there is nothing to take on %s", s) }

// validateCastling checks the castling right and that the way is clear. It does not
// look for attacks on the royal piece.
func (b *moverBoard) validateCastling(m Move) error {
	rookFrom, rookTo := board.CastlingRook(m.To)
	// A hidden ghost is not solid, but neither king nor rook may land on a friendly one.
	ownGhosts := (rookTo.Set() | m.To.Set()) & b.own[board.Knight]
	switch {
	case !b.castling.Has(rookFrom):
		return illegalf("the right to castle on that side is gone")
	case board.Between(m.From, rookFrom)&b.solid != 0:
		return illegalf("castling is blocked at %s", b.firstObstacle(m.From, rookFrom))
	case ownGhosts != 0:
		return illegalf("your own %s stands on %s", b.roleAt(ownGhosts.First()), ownGhosts.First())
	default:
		return nil
	}
}

// whyCastlingUnsafe explains a castling move that only an attack forbids.
func (b *moverBoard) whyCastlingUnsafe(inCheck bool) error {
	if inCheck {
		return illegalf("the %s cannot castle out of check", b.royal())
	}
	return illegalf("the %s cannot castle through or into check", b.royal())
}

// whyKingExposed explains a move that leaves the royal piece attacked by the enemy
// piece of a role on checker. If an enemy peaceful knight stands between them,
// knight is its square, and otherwise NoSquare.
func (b *moverBoard) whyKingExposed(role Role, checker, knight Square) error {
	enemy := b.turn.Other().Title()
	if knight != NoSquare {
		return illegalf("%s would step the knight from %s and take your king with the %s", enemy, knight, role)
	}
	return illegalf("%s would take your %s with the %s on %s", enemy, b.royal(), role, checker)
}

// validatePromotion checks the promotion of a move that is otherwise legal.
func (b *moverBoard) validatePromotion(m Move) error {
	if !b.isPromotion(m) {
		if m.Promotion != NoRole {
			return illegalf("only a pawn that reaches the last rank promotes")
		}
		return nil
	}
	const choices = "a queen, rook, bishop or "
	minor := b.variant.Role(board.Knight)
	switch {
	case m.Promotion == NoRole:
		return actionErrorf(ErrNeedsPromotion, "the pawn must promote, to %s%s", choices, minor)
	case !slices.Contains(b.variant.Promotions(), m.Promotion):
		return illegalf("a pawn promotes to %s%s, never to a %s", choices, minor, m.Promotion)
	default:
		return nil
	}
}
