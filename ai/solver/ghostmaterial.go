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

// gainIsSecure reports whether the player has gained the material, and keeps it through
// any reply and the captures that follow, without needing to block. The opponent must
// be to move.
func (s *ghostProver) gainIsSecure(p *ghost.Position) bool {
	if ghostBalance(p, s.player) < s.target {
		return false
	}
	return s.cached(tableKey{Position: *p}, func() bool { return s.survivesReplies(p) })
}

// survivesReplies reports whether the player's gain survives each check, capture or
// promotion by the opponent, and the captures that follow it.
func (s *ghostProver) survivesReplies(p *ghost.Position) bool {
	sight := p.Sight(p.Turn)
	playersPieces := p.Side(s.player) | p.Hidden[s.player]
	var buffer [attemptBufferSize]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, forcingTargets(&sight, playersPieces))
	for _, a := range sortCaptures(p, attempts) {
		if next, ok := tryAttempt(p, &sight, a); ok && !s.survivesExchange(&next, a.To) {
			return false
		}
	}
	return true
}

// tryAttempt returns the position after an attempt. It adds a claim if that would
// capture a ghost, and the reveals that the king's safety needs. It reports false if
// the attempt is illegal or would be refused.
func tryAttempt(p *ghost.Position, mover *ghost.Sight, a ghost.Attempt) (next ghost.Position, ok bool) {
	if p.Hidden[p.Turn.Other()].Has(a.To) && p.Mover(a) == board.Knight {
		a.Claim = true
	}
	if p.Judge(a) != ghost.Stands {
		return next, false
	}
	next = *p
	next.Play(a)
	if next.Checkers(p.Turn) == 0 {
		return next, true
	}
	a, ok = mover.WithNeededReveals(a)
	if ok {
		next.Reveal(p.Turn, a.Reveals)
		next.GhostCheck = next.HiddenCheckers(next.Turn) != 0
	}
	return next, ok
}

// survivesExchange reports whether the player's gain survives the captures that can
// follow the opponent's reply, which ended on square. The player is to move.
func (s *ghostProver) survivesExchange(p *ghost.Position, square board.Square) bool {
	if p.HalfMoves > 0 {
		square = board.NoSquare // Without a capture, a ghost's destination is not announced.
	}
	return s.exchange(p, square, s.target-1, s.target, exchangeTurns) >= s.target
}

// exchange is a quiescence search: alpha-beta over captures, promotions and escapes
// from check, for at most a number of turns. It returns the material balance of the
// side to move. last is the previous move's destination.
//
// It is pessimistic for the player: the enemy's ghosts always block and the player's
// never do, and the player captures a hidden ghost only on the square where it has just
// captured.
func (s *ghostProver) exchange(p *ghost.Position, last board.Square, alpha, beta, turns int) int {
	us, them := p.Turn, p.Turn.Other()
	balance := ghostBalance(p, us)
	if turns == 0 || !s.budget.spend(attemptCost) {
		return balance
	}
	var filter targetFilter
	switch {
	case p.GhostCheck || p.Checkers(us) != 0:
		filter = evasionTargets(p)
	case balance >= beta:
		return beta
	default:
		alpha = max(alpha, balance)
		locatedGhosts := p.Hidden[them]
		if us == s.player {
			locatedGhosts &= last.Set()
		}
		filter = gainingTargets(p, locatedGhosts, alpha-balance+1)
	}
	sight := p.Sight(us)
	var buffer [attemptBufferSize]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, filter)
	for _, a := range sortCaptures(p, attempts) {
		if us == s.player && p.Blockers(a) != 0 {
			continue
		}
		next, ok := tryAttempt(p, &sight, a)
		if !ok {
			continue
		}
		alpha = max(alpha, -s.exchange(&next, a.To, -beta, -alpha, turns-1))
		if alpha >= beta {
			return beta
		}
	}
	return alpha
}

// gainingTargets accepts promotions, and the captures that may give check or are worth
// at least gain pawns. The only hidden enemy ghosts that it considers are those on
// hidden.
func gainingTargets(p *ghost.Position, hidden board.Bitboard, gain int) targetFilter {
	sight := p.Sight(p.Turn)
	forcing := forcingTargets(&sight, capturesWorth(&sight, hidden, gain))
	victims := p.Side(p.Turn.Other()) | hidden
	return func(role board.Role, from board.Square) board.Bitboard {
		if role == board.Pawn {
			return forcing(role, from) & (victims | board.BackRanks | p.EnPassant.Set())
		}
		return forcing(role, from) & victims
	}
}

// capturesWorth returns the enemy pieces whose value is at least gain pawns, among the
// visible ones and the hidden ghosts on enemyGhosts.
func capturesWorth(sight *ghost.Sight, enemyGhosts board.Bitboard, gain int) (squares board.Bitboard) {
	if pieceValues[board.Knight] >= gain {
		squares = enemyGhosts
	}
	for role := board.Pawn; role < board.King; role++ {
		if pieceValues[role] >= gain {
			squares |= sight.Pieces(sight.Player.Other(), role)
		}
	}
	return squares
}

// sortCaptures sorts attempts in place, and returns them: the most valuable victim
// first, and then the least valuable attacker.
func sortCaptures(p *ghost.Position, attempts []ghost.Attempt) []ghost.Attempt {
	const victimWeight = 16 // more than any attacker's value
	if len(attempts) < 2 {
		return attempts
	}
	// An insertion sort, since there are few attempts and it does not allocate.
	var buffer [attemptBufferSize]int
	scores := buffer[:0]
	for i, a := range attempts {
		scores = append(scores, victimWeight*pieceValues[p.NonGhostAt(a.To)]-pieceValues[p.Mover(a)])
		for j := i; j > 0 && scores[j] > scores[j-1]; j-- {
			scores[j], scores[j-1] = scores[j-1], scores[j]
			attempts[j], attempts[j-1] = attempts[j-1], attempts[j]
		}
	}
	return attempts
}
