package ghost

import "errant/rules/board"

// Verdict is the referee's answer to an available attempt.
type Verdict uint8

// The verdicts. The three in the middle are refusals.
const (
	Stands Verdict = iota
	Occupied
	Attacked
	NoGhost
	Loses // a wrong guess under ghost check
)

// Judge answers an available attempt. One that stands may still be blocked.
func (p *Position) Judge(a Attempt) Verdict {
	lurking := p.Hidden[p.Turn.Other()]
	switch {
	case a.From == p.King(p.Turn):
		exposed := board.KnightAttacks(a.To)
		if p.Castles(a) {
			exposed |= board.KnightAttacks((a.From + a.To) / 2)
		}
		if exposed&lurking != 0 {
			return Attacked
		}
	case p.GhostCheck:
		takes := a.Claim || p.NonGhosts().Has(a.From) && !p.pushes(a)
		if !takes || !p.HiddenCheckers(p.Turn).Has(a.To) {
			return Loses
		}
	case p.pushes(a) && lurking.Has(a.To):
		return Occupied
	case p.IsBlindCapture(a) && !lurking.Has(a.To):
		return NoGhost
	}
	return Stands
}

// Blockers returns the hidden ghosts that could block an attempt that stands.
func (p *Position) Blockers(a Attempt) board.Bitboard { return p.Passes(a) & p.Hidden[p.Turn.Other()] }

// Status judges the position for mate and stalemate.
func (p *Position) Status() board.Status {
	if p.anyStands(board.AllSquares, board.AllSquares) {
		return board.Playing
	}
	shielded := *p
	shielded.Reveal(p.Turn, board.AllSquares)
	if p.GhostCheck || shielded.Checkers(p.Turn) != 0 {
		return board.Checkmate
	}
	return board.Stalemate
}

// anyStands reports whether one of the movers can go to one of the targets,
// with whatever reveals, and be neither refused nor lose.
func (p *Position) anyStands(movers, targets board.Bitboard) bool {
	sight := p.Sight(p.Turn)
	for a := range sight.Candidates(movers) {
		if targets.Has(a.To) && p.Judge(a) == Stands && sight.Safe(a) {
			return true
		}
	}
	return false
}

// Dead reports whether the pieces that are left can never give mate.
func (p *Position) Dead() bool {
	ghosts := p.Ghosts(board.White).Count() + p.Ghosts(board.Black).Count()
	return p.roles[board.Pawn]|p.roles[board.Rook]|p.roles[board.Queen] == 0 &&
		board.TooFewMinors(ghosts, p.roles[board.Bishop])
}

// CanGiveCheck reports whether c has anything but the king.
func (p *Position) CanGiveCheck(c board.Color) bool { return board.Several(p.sides[c] | p.Ghosts(c)) }

// RepetitionKey returns a value that is equal for positions that repeat.
func (p *Position) RepetitionKey() Position {
	key := *p
	key.HalfMoves, key.MoveNumber = 0, 0
	if p.EnPassant != board.NoSquare && !p.anyStands(p.roles[board.Pawn], p.EnPassant.Set()) {
		key.EnPassant = board.NoSquare
	}
	return key
}
