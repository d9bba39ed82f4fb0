package solver

import (
	"errant/rules/board"
	"errant/rules/ghost"
)

// ghostBalance is [Balance] in Ghostrider, where a ghost counts as a knight.
func ghostBalance(p *ghost.Position, c board.Color) int {
	balance := pieceValues[board.Knight] * (p.Hidden[c].Count() - p.Hidden[c.Other()].Count())
	for role := board.Pawn; role < board.King; role++ {
		balance += pieceValues[role] * (p.Pieces(c, role).Count() - p.Pieces(c.Other(), role).Count())
	}
	return balance
}

// secured reports whether the player has made the gain, and keeps it through any
// reply and the captures that follow, with no need to block. The opponent is to move.
func (s *ghostProver) gainIsSecure(p *ghost.Position) bool {
	if ghostBalance(p, s.player) < s.target {
		return false
	}
	return s.cached(tableKey{Position: *p}, func() bool { return s.survivesReplies(p) })
}

func (s *ghostProver) survivesReplies(p *ghost.Position) bool {
	sight, lurking := p.Sight(p.Turn), p.Hidden[s.player]
	var buffer [attemptBufferSize]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, forcingTargets(&sight, p.Side(s.player)|lurking))
	for _, a := range sortCaptures(p, attempts) {
		if next, ok := tryAttempt(p, &sight, a); ok && !s.survivesExchange(&next, a.To) {
			return false
		}
	}
	return true
}

// played makes an attempt with any claim that is right and the reveals that it
// needs. It reports false if the attempt would not stand.
func tryAttempt(p *ghost.Position, mover *ghost.Sight, a ghost.Attempt) (next ghost.Position, ok bool) {
	a.Claim = a.Claim || p.Hidden[p.Turn.Other()].Has(a.To) && p.Mover(a) == board.Knight
	if p.Judge(a) != ghost.Stands {
		return next, false
	}
	next = *p
	if next.Play(a); next.Checkers(p.Turn) == 0 {
		return next, true
	}
	if a, ok = mover.WithNeededReveals(a); ok {
		next.Reveal(p.Turn, a.Reveals)
		next.GhostCheck = next.HiddenCheckers(next.Turn) != 0
	}
	return next, ok
}

// keeps reports whether the gain outlasts the captures after a reply on a square.
func (s *ghostProver) survivesExchange(p *ghost.Position, square board.Square) bool {
	if p.HalfMoves > 0 {
		square = board.NoSquare // A ghost that took nothing has not said where it is.
	}
	return s.exchange(p, square, s.target-1, s.target, exchangeTurns) >= s.target
}

// exchange is [Prover.exchange] in Ghostrider. It errs against the player, whose
// ghosts block nothing while the enemy's always do, and who takes a hidden ghost
// only on the square where it has just captured.
func (s *ghostProver) exchange(p *ghost.Position, last board.Square, alpha, beta, turns int) int {
	us, them := p.Turn, p.Turn.Other()
	balance := ghostBalance(p, us)
	var wanted targetFilter
	switch {
	case turns == 0 || !s.budget.spend(attemptCost):
		return balance
	case p.GhostCheck || p.Checkers(us) != 0:
		wanted = evasionTargets(p)
	case balance >= beta:
		return beta
	default:
		alpha = max(alpha, balance)
		hidden := p.Hidden[them]
		if us == s.player {
			hidden &= last.Set()
		}
		wanted = gainingTargets(p, hidden, alpha-balance+1)
	}
	sight := p.Sight(us)
	var buffer [attemptBufferSize]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, wanted)
	for _, a := range sortCaptures(p, attempts) {
		if us == s.player && p.Blockers(a) != 0 {
			continue
		}
		if next, ok := tryAttempt(p, &sight, a); ok {
			if alpha = max(alpha, -s.exchange(&next, a.To, -beta, -alpha, turns-1)); alpha >= beta {
				return beta
			}
		}
	}
	return alpha
}

// gainingLandings lets through promotions, and the captures that may give check or
// gain so many pawns' worth. Of the enemy's hidden ghosts it takes only some.
func gainingTargets(p *ghost.Position, hidden board.Bitboard, gain int) targetFilter {
	sight := p.Sight(p.Turn)
	forcing, victims := forcingTargets(&sight, capturesWorth(&sight, hidden, gain)), p.Side(p.Turn.Other())|hidden
	return func(role board.Role, from board.Square) board.Bitboard {
		if role == board.Pawn {
			return forcing(role, from) & (victims | board.BackRanks | p.EnPassant.Set())
		}
		return forcing(role, from) & victims
	}
}

// prizes returns the squares on which a capture gains so many pawns' worth.
func capturesWorth(sight *ghost.Sight, lurking board.Bitboard, gain int) (squares board.Bitboard) {
	if pieceValues[board.Knight] >= gain {
		squares = lurking
	}
	for role := board.Pawn; role < board.King; role++ {
		if pieceValues[role] >= gain {
			squares |= sight.Pieces(sight.Player.Other(), role)
		}
	}
	return squares
}

// byGreed sorts attempts in place: the largest capture first, by the least man.
func sortCaptures(p *ghost.Position, attempts []ghost.Attempt) []ghost.Attempt {
	if len(attempts) < 2 {
		return attempts
	}
	var buffer [attemptBufferSize]int
	merits := buffer[:0]
	for i, a := range attempts {
		merits = append(merits, 16*pieceValues[p.NonGhostAt(a.To)]-pieceValues[p.Mover(a)])
		for j := i; j > 0 && merits[j] > merits[j-1]; j-- {
			merits[j], merits[j-1] = merits[j-1], merits[j]
			attempts[j], attempts[j-1] = attempts[j-1], attempts[j]
		}
	}
	return attempts
}
