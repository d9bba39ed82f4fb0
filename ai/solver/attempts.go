package solver

import (
	"errant/rules/board"
	"errant/rules/ghost"
)

// mostAttempts is room for the attempts of any usual position.
const attemptBufferSize = 80

// landings says where a man of a role, on a square, is worth moving.
type targetFilter func(board.Role, board.Square) board.Bitboard

func allTargets(board.Role, board.Square) board.Bitboard { return board.AllSquares }

// evasions lets through every move that may answer a check, or all if there is none.
func evasionTargets(p *ghost.Position) targetFilter {
	king, answers := p.King(p.Turn), board.AllSquares
	if p.GhostCheck {
		answers = p.HiddenCheckers(p.Turn)
	}
	for checker := range p.Checkers(p.Turn).All() {
		// A ghost on the line can be revealed with any move.
		if line := board.Between(king, checker); line&p.Hidden[p.Turn] == 0 {
			answers &= line | checker.Set() | p.EnPassant.Set()
		}
	}
	return func(role board.Role, _ board.Square) board.Bitboard {
		if role == board.King {
			return board.AllSquares
		}
		return answers
	}
}

// appendAttempts adds the attempts that are within reach, with no reveal and no
// claim on arrival. They need not be safe.
func appendAttempts(attempts []ghost.Attempt, sight *ghost.Sight, wanted targetFilter) []ghost.Attempt {
	for from := range sight.Own().All() {
		role := sight.Mover(ghost.Attempt{From: from})
		targets := wanted(role, from)
		if targets == 0 {
			continue
		}
		for rest := sight.Reach(from) & targets; rest != 0; rest &= rest - 1 {
			a := ghost.Attempt{From: from, To: rest.First(), Claim: from == rest.First()}
			if role != board.Pawn || !board.BackRanks.Has(a.To) {
				attempts = append(attempts, a)
				continue
			}
			for a.Promotion = board.Queen; a.Promotion >= board.Knight; a.Promotion-- {
				attempts = append(attempts, a)
			}
		}
	}
	return attempts
}

// targets limits the player's last turn to what may check, or take enough.
func (s *ghostProver) attackTargets(n *node, sight *ghost.Sight, lurking board.Bitboard) targetFilter {
	us, them := s.player, s.player.Other()
	wanted := s.target - ghostBalance(&n.worlds[0].Position, us)
	if n.turns > 1 || n.refusals.Any() || s.goal.metByDraw() || s.goal == Material && wanted <= 0 {
		return allTargets
	}
	var victims board.Bitboard
	switch s.goal {
	case Ghost:
		victims = lurking | sight.Revealed[them]
	case Material:
		victims = capturesWorth(sight, lurking, wanted)
	}
	return forcingTargets(sight, victims)
}

// forcingLandings lets through every move that may check, promote or take a victim.
func forcingTargets(sight *ghost.Sight, victims board.Bitboard) targetFilter {
	us, them := sight.Player, sight.Player.Other()
	king, men := sight.King(them), sight.Solid()
	var screens board.Bitboard
	queens := sight.Pieces(us, board.Queen)
	snipers := board.BishopAttacks(king, 0)&(sight.Pieces(us, board.Bishop)|queens) | board.RookAttacks(king, 0)&(sight.Pieces(us, board.Rook)|queens)
	for sniper := range snipers.All() {
		if shields := board.Between(king, sniper) & men; !board.Several(shields) {
			screens |= shields
		}
	}
	rare := board.BackRanks | sight.EnPassant.Set()
	castles := sight.Castling&sight.Side(us) != 0
	return func(role board.Role, from board.Square) board.Bitboard {
		switch {
		case screens.Has(from) || role == board.King && castles:
			return board.AllSquares
		case role == board.Pawn:
			return victims | rare | board.PawnAttacks(them, king)
		default:
			return victims | board.Attacks(role, king, men)
		}
	}
}

// forcingFirst moves the likely checks and the captures to the front, and counts them.
func forcingFirst(sight *ghost.Sight, attempts []ghost.Attempt) (count int) {
	forcing := forcingTargets(sight, sight.Side(sight.Player.Other()))
	for i, a := range attempts {
		if forcing(sight.Mover(a), a.From).Has(a.To) {
			attempts[count], attempts[i] = a, attempts[count]
			count++
		}
	}
	return count
}

// anyForm tests the forms of an attempt, with and without a claim and reveals,
// until one passes. It also reports whether any was available.
//
// A ghost that stays hidden can still block, or be revealed with the next move,
// so a reveal that is not needed now is worth trying in two cases only: an enemy
// ghost may land on it, and would have to take it; or it may avoid a stalemate.
func (s *ghostProver) anyForm(sight *ghost.Sight, a ghost.Attempt, lurking board.Bitboard, reveal bool, test func(ghost.Attempt) bool) (available, passed bool) {
	least, available := sight.WithNeededReveals(a)
	if !available {
		return false, false
	}
	claims := !a.Standing() && lurking.Has(a.To) && sight.Mover(a) == board.Knight
	try := func(form ghost.Attempt) bool {
		claimed := form
		claimed.Claim = true
		return claims && test(claimed) || test(form)
	}
	earlier := s.sawStalemate
	s.sawStalemate = false
	passed = try(least)
	every := s.sawStalemate || s.goal == Draw || least.Reveals != 0
	s.sawStalemate = s.sawStalemate || earlier
	if passed || !reveal && !every {
		return true, passed
	}
	revealable := sight.Revealable(a)
	optional := revealable
	if !every {
		optional &= board.AllKnightAttacks(lurking | sight.Revealed[sight.Player.Other()])
	}
	// Each subset, the largest first.
	for a.Reveals = optional; a.Reveals != 0 && s.budget.spend(1); a.Reveals = (a.Reveals - 1) & optional {
		if a != least && sight.Safe(a) && try(a) {
			return true, true
		}
	}
	return true, false
}

// shieldsForCastling lists the reveals before a move that let the king castle.
// Nothing else needs one that cannot come with the move.
func revealsThatAllowCastling(sight *ghost.Sight) (shields []board.Bitboard) {
	if sight.Castling&sight.Side(sight.Player) == 0 || sight.Hidden == 0 {
		return nil
	}
	king := sight.King(sight.Player)
	before := sight.Reach(king)
	var least board.Bitboard
	for ghosts := -sight.Hidden & sight.Hidden; ghosts != 0; ghosts = (ghosts - sight.Hidden) & sight.Hidden {
		shown := *sight
		shown.Hidden &^= ghosts
		shown.Revealed[sight.Player] |= ghosts
		if shown.Reach(king)&^before != 0 && ghosts&least == 0 {
			shields, least = append(shields, ghosts), least|ghosts
		}
	}
	return shields
}

// next is [history.next] for attempts.
func (s *ghostProver) pickNext(v *ghost.Visible, attempts []ghost.Attempt, i int) ghost.Attempt {
	if i >= orderedMoves {
		return attempts[i]
	}
	best, most := i, int32(-1)
	enemies := v.Side(v.Turn.Other())
	for j, a := range attempts[i:] {
		merit := s.history[v.Turn][a.From][a.To]
		if enemies.Has(a.To) {
			merit += int32(2 + pieceValues[v.NonGhostAt(a.To)])
		}
		if merit > most {
			best, most = i+j, merit
		}
	}
	attempts[i], attempts[best] = attempts[best], attempts[i]
	return attempts[i]
}

func (s *ghostProver) reward(v *ghost.Visible, a ghost.Attempt, turns int) {
	const ceiling = 1 << 30
	count := &s.history[v.Turn][a.From][a.To]
	*count = min(*count+int32(turns*turns+1), ceiling)
}
