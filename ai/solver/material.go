package solver

import (
	"slices"

	"errant/rules/board"
)

// MaterialGain is the gain, in pawns, that meets the [Material] goal.
const MaterialGain = 2

const (
	// exchangeTurns is how many turns of captures are searched after the opponent's
	// last reply.
	exchangeTurns = 5
	// MateValue is the value of mate, in pawns. It exceeds any amount of material.
	MateValue = 1000
)

// pieceValues are in pawns. Unlike the engine's they are round and never tuned, so that
// a proof stays true and a player can check the count. A commoner or a ghost counts as
// a knight.
var pieceValues = [board.RoleCount]int{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9}

// PieceValue returns the value of a piece, in pawns.
func PieceValue(role board.Role) int { return pieceValues[role] }

// Balance returns c's lead in material, in pawns. Peaceful knights count nothing.
func Balance(p *board.Position, c board.Color) int {
	balance := 0
	for role := board.Pawn; role < board.King; role++ {
		if role != board.Knight || p.Rules() != board.Peaceful {
			balance += pieceValues[role] * (p.Pieces(c, role).Count() - p.Pieces(c.Other(), role).Count())
		}
	}
	return balance
}

// materialGain returns the value of what a move captures, plus that of any piece it
// promotes to.
func materialGain(p *board.Position, m board.Move) int {
	return pieceValues[p.Captured(m)] + pieceValues[m.Promotion()]
}

// gainIsSecure reports whether the player has gained the material, and keeps it through
// any reply and the captures that follow. The opponent must be to move.
func (s *Prover) gainIsSecure(p *board.Position) bool {
	if Balance(p, s.player) < s.target {
		return false
	}
	key := tableHash(p)
	if secure, known := s.securedTable[key]; known {
		return secure
	}
	var forcing moveFilter // Only a check, capture or promotion can win material back.
	forcing.selectForcing(p, true)
	secure := s.survivesReplies(p, &forcing)
	if len(s.securedTable) < maxTableEntries {
		s.securedTable[key] = secure
	}
	return secure
}

// survivesReplies reports whether the player's gain survives each reply that the filter
// accepts, and the captures that follow it.
func (s *Prover) survivesReplies(p *board.Position, forcing *moveFilter) bool {
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	if list.Len() == 0 {
		return p.InCheck() // Mate meets the goal, and stalemate does not.
	}
	var next board.Position
	moves := forcing.apply(list.Moves())
	for i := range moves {
		m := s.history.pickNext(p, moves, i)
		next = *p
		next.Play(m)
		var survives bool
		if m.IsStep() { // The opponent's turn continues.
			survives = s.survivesReplies(&next, forcing)
		} else {
			survives = s.exchange(&next, s.target-1, s.target, exchangeTurns) >= s.target
		}
		if !survives {
			s.history.reward(p, m, 0)
			return false
		}
	}
	next, canStart := s.startEvent(p)
	return !canStart || s.gainIsSecure(&next)
}

// SettledBalance estimates c's [Balance] once the captures in p have been played out.
func SettledBalance(b *Budget, p *board.Position, c board.Color) int {
	return (&Prover{budget: b}).settledBalance(p, c)
}

// settledBalance implements [SettledBalance].
func (s *Prover) settledBalance(p *board.Position, c board.Color) int {
	turns := exchangeTurns
	if p.Rules() == board.Peaceful {
		turns = 2 // The knight steps multiply the captures to search.
	}
	balance := s.exchange(p, -MateValue, MateValue, turns)
	if p.Turn() != c {
		return -balance
	}
	return balance
}

// exchange is a quiescence search: alpha-beta over captures, promotions and escapes
// from check, for at most a number of turns. It returns the material balance of the
// side to move.
func (s *Prover) exchange(p *board.Position, alpha, beta, turns int) int {
	balance := Balance(p, p.Turn())
	if turns == 0 || !s.budget.spend(1) {
		return balance
	}
	stage := board.AllMoves
	if !p.InCheck() {
		// The side to move may decline to capture.
		if balance >= beta {
			return beta
		}
		alpha = max(alpha, balance)
		if !p.StepDue() {
			stage = board.NoisyMoves
		} else if !mayGain(p, alpha-balance+1) {
			return alpha
		}
	}
	var list board.MoveList
	p.Generate(&list, stage)
	moves := list.Moves()
	slices.SortStableFunc(moves, func(a, b board.Move) int { return materialGain(p, b) - materialGain(p, a) })
	var next board.Position
	for i, m := range moves {
		if m.IsStep() {
			m = s.history.pickNext(p, moves, i)
		}
		next = *p
		next.Play(m)
		if m.IsStep() { // The same side moves again.
			alpha = max(alpha, s.exchange(&next, alpha, beta, turns))
		} else {
			alpha = max(alpha, -s.exchange(&next, -beta, -alpha, turns-1))
		}
		if alpha >= beta {
			if m.IsStep() {
				s.history.reward(p, m, 0)
			}
			return beta
		}
	}
	return alpha
}
