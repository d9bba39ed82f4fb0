package solver

import (
	"slices"

	"errant/rules/board"
)

// MaterialGain is the gain, in pawns, that meets the [Material] goal.
const MaterialGain = 2

const (
	// exchangeTurns is how many turns of captures follow the opponent's last reply.
	exchangeTurns = 5
	// MateWorth outweighs any material.
	MateWorth = 1000
)

// worths are in pawns. They are round and fixed, unlike the AI's, so that a
// proof stays true and a player can count along. A commoner counts as a knight.
var pieceValues = [board.RoleCount]int{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9}

// Worth returns what a piece counts, in pawns.
func Worth(role board.Role) int { return pieceValues[role] }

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

// gain returns roughly what a move captures and promotes to.
func materialGain(p *board.Position, m board.Move) int {
	return pieceValues[p.Captured(m)] + pieceValues[m.Promotion()]
}

// secured reports whether the player has made the gain, and keeps it through
// any reply and the captures that follow. The opponent is to move.
func (s *Prover) gainIsSecure(p *board.Position) bool {
	if Balance(p, s.player) < s.target {
		return false
	}
	key := p.Hash() + board.Hash(p.Rules())
	kept, known := s.securedTable[key]
	if !known {
		var forcing moveFilter // No other reply can take anything back.
		forcing.selectForcing(p, true)
		if kept = s.survivesReplies(p, &forcing); len(s.securedTable) < maxTableEntries {
			s.securedTable[key] = kept
		}
	}
	return kept
}

func (s *Prover) survivesReplies(p *board.Position, forcing *moveFilter) bool {
	var list board.MoveList
	if p.Generate(&list, board.AllMoves); list.Len() == 0 {
		return p.InCheck()
	}
	var next board.Position
	moves := forcing.apply(list.Moves())
	for i := range moves {
		m := s.history.pickNext(p, moves, i)
		next = *p
		next.Play(m)
		if m.IsStep() && !s.survivesReplies(&next, forcing) || !m.IsStep() && s.exchange(&next, s.target-1, s.target, exchangeTurns) < s.target {
			s.history.reward(p, m, 0)
			return false
		}
	}
	next, ok := s.startEvent(p)
	return !ok || s.gainIsSecure(&next)
}

// Settled estimates c's [Balance] once the captures in p have been played out.
func Settled(b *Budget, p *board.Position, c board.Color) int {
	return (&Prover{budget: b}).settledBalance(p, c)
}

// settled estimates c's balance once the captures in p have been played out.
func (s *Prover) settledBalance(p *board.Position, c board.Color) int {
	turns := exchangeTurns
	if p.Rules() == board.Peaceful {
		turns = 2 // Every capture comes with each of the knight steps.
	}
	balance := s.exchange(p, -MateWorth, MateWorth, turns)
	if p.Turn() != c {
		return -balance
	}
	return balance
}

// exchange is an alpha-beta search of captures, promotions and escapes from
// check. It returns the balance of the side to move, within alpha and beta.
func (s *Prover) exchange(p *board.Position, alpha, beta, turns int) int {
	balance, stage := Balance(p, p.Turn()), board.NoisyMoves
	switch {
	case turns == 0 || !s.budget.spend(1):
		return balance
	case p.InCheck():
		stage = board.AllMoves
	case balance >= beta:
		return beta
	case p.StepDue():
		if alpha, stage = max(alpha, balance), board.AllMoves; !mayGain(p, alpha-balance+1) {
			return alpha
		}
	default:
		alpha = max(alpha, balance)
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
		if m.IsStep() {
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
