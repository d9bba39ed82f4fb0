package solver

import "errant/rules/board"

// checkingMove is a Peaceful Knights move that may give check, considered without the
// knight steps before and after it. One test then covers the move with every possible
// step, which accounts for most of the solver's speed in that game.
type checkingMove struct {
	before   *board.Position
	role     board.Role   // of the moved piece, after any promotion
	to, king board.Square // king is the defender's
	// obstacles is all the pieces after the move, except the knights. attackers and
	// defenders are each side's share of them, without the moved piece.
	obstacles, attackers, defenders board.Bitboard
}

// newCheckingMove describes a move. It reports false for the moves that checkingMove
// cannot model: castling, en passant, and a promotion that uncovers a check. It treats
// any other promotion as a queen's, since no other piece mates if the queen does not.
func newCheckingMove(p *board.Position, from, to board.Square) (c checkingMove, supported bool) {
	us := p.Turn()
	unmoved := fixedObstacles(p).Without(from).Without(to)
	c = checkingMove{
		before: p, role: p.At(from).Role(), to: to, king: p.Royal(us.Other()),
		obstacles: unmoved.With(to), attackers: unmoved & p.Side(us), defenders: unmoved & p.Side(us.Other()),
	}
	switch {
	case c.role == board.King:
		return c, board.KingAttacks(from).Has(to)
	case c.role == board.Pawn && board.BackRanks.Has(to):
		c.role = board.Queen
		return c, c.attackersOf(c.king, c.obstacles).Without(to) == 0
	default:
		return c, c.role != board.Pawn || to != p.EnPassant()
	}
}

// attackersOf returns the attacker's pieces that attack s after the move, if only the
// given obstacles block a line.
func (c *checkingMove) attackersOf(s board.Square, obstacles board.Bitboard) board.Bitboard {
	found := c.before.Attackers(s, obstacles) & c.attackers
	attacks := board.PawnAttacks(c.before.Turn(), c.to)
	if c.role != board.Pawn {
		attacks = board.Attacks(c.role, c.to, obstacles)
	}
	if attacks.Has(s) {
		found = found.With(c.to)
	}
	return found
}

// matingSteps returns the squares to which the attacker's knight must step for the move
// to be mate. The knight must obstruct every defence that the opponent would otherwise
// have. The result may have too many squares, but never too few, so 0 proves that the
// move cannot mate.
func (c *checkingMove) matingSteps() board.Bitboard {
	p := c.before
	knights := p.ByRole(board.Knight)
	attackerSteps := board.AllKnightAttacks(knights & p.Side(p.Turn()))
	defenderKnights := knights &^ p.Side(p.Turn())
	checkers := c.attackersOf(c.king, c.obstacles)
	if checkers == 0 || defenderKnights.Has(c.to) {
		return 0
	}
	var line board.Bitboard // where a single check can be blocked
	if !board.Several(checkers) {
		line = board.Between(c.king, checkers.First())
	}

	// A defending knight that steps onto the line ends the check, since it cannot be
	// captured. The attacker's knight must occupy that square first.
	steps := board.AllSquares
	defenderSteps := board.AllKnightAttacks(defenderKnights) &^ c.obstacles &^ knights
	for block := range (defenderSteps & line).All() {
		steps &= block.Set()
	}
	if steps != board.AllSquares && steps&attackerSteps == 0 {
		return 0
	}

	// mustObstruct narrows steps to the path of a defending move, if that move is
	// certainly available. The defender needs a step off the path first, and the
	// attacker can take one such step away, so there must be two.
	mustObstruct := func(path board.Bitboard) {
		path = path.Without(c.to)
		if path&knights == 0 && (defenderKnights == 0 || board.Several(defenderSteps&^path)) {
			steps &= path & attackerSteps
		}
	}
	for flight := range (board.KingAttacks(c.king) &^ c.defenders).All() {
		if c.attackersOf(flight, c.obstacles.Without(c.king)).Without(flight) != 0 {
			continue
		}
		mustObstruct(flight.Set())
		if steps == 0 {
			return 0
		}
	}
	if board.Several(checkers) {
		return steps
	}

	// The remaining defences interpose a piece or capture the checker.
	for to := range (line | checkers).All() {
		movers := p.Attackers(to, c.obstacles) & c.defenders.Without(c.king)
		if !checkers.Has(to) {
			movers &^= p.ByRole(board.Pawn) // A pawn moves diagonally only to capture.
		}
		for from := range movers.All() {
			pinned := c.attackersOf(c.king, c.obstacles.Without(from).With(to)).Without(to) != 0
			if pinned {
				continue
			}
			mustObstruct(board.Between(from, to) | line&to.Set())
			if steps == 0 {
				return 0
			}
		}
	}
	return steps
}
