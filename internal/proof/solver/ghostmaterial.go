package solver

import (
	"errant/internal/game/board"
	"errant/internal/game/ghost"
)

// ghostBalance is [Balance] in Ghostrider, where a ghost counts as a knight.
func ghostBalance(p *ghost.Position, c board.Color) int {
	balance := worths[board.Knight] * (p.Hidden[c].Count() - p.Hidden[c.Other()].Count())
	for role := board.Pawn; role < board.King; role++ {
		balance += worths[role] * (p.Pieces(c, role).Count() - p.Pieces(c.Other(), role).Count())
	}
	return balance
}

// secured reports whether the player has made the gain, and keeps it through any
// reply and the captures that follow, with no need to block. The opponent is to move.
func (s *ghostProver) secured(p *ghost.Position) bool {
	if ghostBalance(p, s.player) < s.target {
		return false
	}
	return s.everyReply(&world{Position: *p}, ghost.Refusals{}, 0, func(next *world, told news) bool {
		if !told.stands {
			next.Play(next.answer.move)
		}
		return s.keeps(&next.Position, next.answer.move.To)
	})
}

// keeps reports whether the gain outlasts the captures after a reply on a square.
func (s *ghostProver) keeps(p *ghost.Position, square board.Square) bool {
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
	balance, wanted := ghostBalance(p, us), anywhere
	switch {
	case turns == 0 || !s.budget.spend(attemptCost):
		return balance
	case p.GhostCheck || p.Checkers(us) != 0:
	case balance >= beta:
		return beta
	default:
		alpha = max(alpha, balance)
		victims := p.Side(them) | p.Hidden[them]&last.Set()
		if us != s.player {
			victims |= p.Hidden[them]
		}
		wanted = func(role board.Role, _ board.Square) board.Bitboard {
			if role == board.Pawn {
				return victims | board.BackRanks
			}
			return victims
		}
	}
	sight := p.Sight(us)
	var buffer [mostAttempts]ghost.Attempt
	attempts := appendAttempts(buffer[:0], &sight, wanted)
	for i := range attempts {
		a := greediest(p, attempts, i)
		a.Claim = a.Claim || p.Mover(a) == board.Knight && p.Hidden[them].Has(a.To)
		if p.Judge(a) != ghost.Stands || us == s.player && p.Blockers(a) != 0 {
			continue
		}
		if a, safe := sight.Shielded(a); safe {
			next := *p
			next.Play(a)
			if alpha = max(alpha, -s.exchange(&next, a.To, -beta, -alpha, turns-1)); alpha >= beta {
				return beta
			}
		}
	}
	return alpha
}

// greediest brings to the i-th place the largest capture from there on, by the least man.
func greediest(p *ghost.Position, attempts []ghost.Attempt, i int) ghost.Attempt {
	best, most := i, -MateWorth
	for j, a := range attempts[i:] {
		if merit := 16*worths[p.Body(a.To)] - worths[p.Mover(a)]; merit > most {
			best, most = i+j, merit
		}
	}
	attempts[i], attempts[best] = attempts[best], attempts[i]
	return attempts[i]
}
