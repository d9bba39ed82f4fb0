package ghost

import "errant/rules/board"

// Verdict is the referee's answer to an attempt, given the hidden enemy ghosts.
type Verdict uint8

// The verdicts. Occupied, Attacked and NoGhost are refusals: the player tries again.
const (
	Stands   Verdict = iota // the move is legal
	Occupied                // a pawn is pushed onto a hidden ghost
	Attacked                // the king moves to, or castles through, a hidden ghost's attack
	NoGhost                 // a blind capture finds nothing
	Loses                   // under ghost check, a move by another piece misses the checking ghost
)

// Judge returns the verdict on an attempt that looks legal to its player. One that
// stands may still be blocked: see [Position.Blockers].
func (p *Position) Judge(a Attempt) Verdict {
	enemyGhosts := p.Hidden[p.Turn.Other()]
	switch {
	case a.From == p.King(p.Turn):
		attackedFrom := board.KnightAttacks(a.To)
		if p.Castles(a) {
			crossed := (a.From + a.To) / 2
			attackedFrom |= board.KnightAttacks(crossed)
		}
		if attackedFrom&enemyGhosts != 0 {
			return Attacked
		}
	case p.GhostCheck:
		canCapture := a.Claim || p.NonGhosts().Has(a.From) && !p.isPawnPush(a)
		if !canCapture || !p.HiddenCheckers(p.Turn).Has(a.To) {
			return Loses
		}
	case p.isPawnPush(a) && enemyGhosts.Has(a.To):
		return Occupied
	case p.IsBlindCapture(a) && !enemyGhosts.Has(a.To):
		return NoGhost
	}
	return Stands
}

// Blockers returns the hidden enemy ghosts in an attempt's path. Their owner may reveal
// one to undo the move.
func (p *Position) Blockers(a Attempt) board.Bitboard { return p.Passes(a) & p.Hidden[p.Turn.Other()] }

// Status detects checkmate and stalemate.
func (p *Position) Status() board.Status {
	if p.anyStands(board.AllSquares, board.AllSquares) {
		return board.Playing
	}
	// A check counts only if revealing all the mover's ghosts would not block it.
	revealed := *p
	revealed.Reveal(p.Turn, board.AllSquares)
	if p.GhostCheck || revealed.Checkers(p.Turn) != 0 {
		return board.Checkmate
	}
	return board.Stalemate
}

// anyStands reports whether one of the pieces on movers has a legal move to one of the
// targets. The move may use any reveals, and must have the verdict Stands.
func (p *Position) anyStands(movers, targets board.Bitboard) bool {
	sight := p.Sight(p.Turn)
	for a := range sight.Candidates(movers) {
		if targets.Has(a.To) && p.Judge(a) == Stands && sight.Safe(a) {
			return true
		}
	}
	return false
}

// Dead reports whether too little material is left for either side ever to give mate.
func (p *Position) Dead() bool {
	ghosts := p.Ghosts(board.White).Count() + p.Ghosts(board.Black).Count()
	return p.roles[board.Pawn]|p.roles[board.Rook]|p.roles[board.Queen] == 0 &&
		board.TooFewMinors(ghosts, p.roles[board.Bishop])
}

// CanGiveCheck reports whether c has any piece beside the king.
func (p *Position) CanGiveCheck(c board.Color) bool { return board.Several(p.sides[c] | p.Ghosts(c)) }

// RepetitionKey returns a value that is equal for two positions if they count as a
// repetition. It drops the move counters, and the en passant square unless the capture
// is legal.
func (p *Position) RepetitionKey() Position {
	key := *p
	key.HalfMoves, key.MoveNumber = 0, 0
	if p.EnPassant != board.NoSquare && !p.anyStands(p.roles[board.Pawn], p.EnPassant.Set()) {
		key.EnPassant = board.NoSquare
	}
	return key
}
