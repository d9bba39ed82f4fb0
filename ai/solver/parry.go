package solver

import "errant/rules/board"

// A check is a move of Peaceful Knights that may give check, seen apart from the
// knight steps before and after it. One test then stands for the move with every
// step, which is most of the search's speed in that game.
type checkingMove struct {
	before   *board.Position
	role     board.Role // of the man once it has landed
	to, king board.Square
	// These are the solid men after the move, and then those that stood still.
	obstacles, attackers, defenders board.Bitboard
}

// newCheck reports false for the moves that it cannot stand for: castling, en
// passant, and a promotion that uncovers a check. Any other promotion mates only
// if a queen's does.
func newCheckingMove(p *board.Position, from, to board.Square) (c checkingMove, plain bool) {
	us, men := p.Turn(), fixedObstacles(p).Without(from).With(to)
	still := men.Without(to)
	c = checkingMove{p, p.At(from).Role(), to, p.Royal(us.Other()), men, still & p.Side(us), still & p.Side(us.Other())}
	switch {
	case c.role == board.King:
		return c, board.KingAttacks(from).Has(to)
	case c.role == board.Pawn && board.BackRanks.Has(to):
		c.role = board.Queen
		return c, c.attackersOf(c.king, men).Without(to) == 0
	default:
		return c, c.role != board.Pawn || to != p.EnPassant()
	}
}

// attacking returns the attacker's men that reach s, if only these stand in the way.
func (c *checkingMove) attackersOf(s board.Square, men board.Bitboard) board.Bitboard {
	found := c.before.Attackers(s, men) & c.attackers
	reach := board.PawnAttacks(c.before.Turn(), c.to)
	if c.role != board.Pawn {
		reach = board.Attacks(c.role, c.to, men)
	}
	if reach.Has(s) {
		found = found.With(c.to)
	}
	return found
}

// matingSteps returns where the attacker's knight must land if the move is to be
// mate: in the way of every answer. It may name too many squares, never too few.
func (c *checkingMove) matingSteps() board.Bitboard {
	p := c.before
	knights := p.ByRole(board.Knight)
	ourSteps, theirs := board.AllKnightAttacks(knights&p.Side(p.Turn())), knights&^p.Side(p.Turn())
	checkers := c.attackersOf(c.king, c.obstacles)
	if checkers == 0 || theirs.Has(c.to) {
		return 0
	}
	var line board.Bitboard // where a lone check can be blocked
	if !board.Several(checkers) {
		line = board.Between(c.king, checkers.First())
	}

	// A knight that steps in between can be neither taken nor passed.
	steps, free := board.AllSquares, board.AllKnightAttacks(theirs)&^c.obstacles&^knights
	for block := range (free & line).All() {
		steps &= block.Set()
	}
	if steps != board.AllSquares && steps&ourSteps == 0 {
		return 0
	}

	// Any other answer needs a harmless step, of which the attacker can take one away.
	answer := func(way board.Bitboard) bool {
		if way = way.Without(c.to); way&knights == 0 && (theirs == 0 || board.Several(free&^way)) {
			steps &= way & ourSteps
		}
		return steps == 0
	}
	for flight := range (board.KingAttacks(c.king) &^ c.defenders).All() {
		if c.attackersOf(flight, c.obstacles.Without(c.king))&^flight.Set() == 0 && answer(flight.Set()) {
			return 0
		}
	}
	if board.Several(checkers) {
		return steps
	}
	for to := range (line | checkers).All() {
		movers := p.Attackers(to, c.obstacles) & c.defenders.Without(c.king)
		if !checkers.Has(to) {
			movers &^= p.ByRole(board.Pawn)
		}
		for from := range movers.All() {
			exposed := c.attackersOf(c.king, c.obstacles.Without(from).With(to)).Without(to) != 0
			if !exposed && answer(board.Between(from, to)|line&to.Set()) {
				return 0
			}
		}
	}
	return steps
}
