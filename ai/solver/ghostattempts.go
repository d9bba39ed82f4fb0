package solver

import (
	"errant/rules/board"
	"errant/rules/ghost"
)

// attemptBufferSize is room on the stack for the attempts of any usual position.
const attemptBufferSize = 80

// targetFilter returns the destinations that are worth trying for a piece of a role on
// a square.
type targetFilter func(board.Role, board.Square) board.Bitboard

func allTargets(board.Role, board.Square) board.Bitboard { return board.AllSquares }

// evasionTargets accepts every move that may answer a check. Without a check, it
// accepts all moves.
func evasionTargets(p *ghost.Position) targetFilter {
	king := p.King(p.Turn)
	answers := board.AllSquares
	if p.GhostCheck {
		answers = p.HiddenCheckers(p.Turn)
	}
	for checker := range p.Checkers(p.Turn).All() {
		// If the mover has a hidden ghost on the line, any move can block by revealing
		// it.
		line := board.Between(king, checker)
		if line&p.Hidden[p.Turn] == 0 {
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

// appendAttempts appends the player's moves that the filter accepts, without reveals or
// claims on arrival. They may leave the king in check.
func appendAttempts(attempts []ghost.Attempt, sight *ghost.Sight, filter targetFilter) []ghost.Attempt {
	for from := range sight.Own().All() {
		role := sight.Mover(ghost.Attempt{From: from})
		targets := filter(role, from)
		if targets == 0 {
			continue
		}
		for rest := sight.Reach(from) & targets; rest != 0; rest &= rest - 1 {
			a := ghost.Attempt{From: from, To: rest.First(), Claim: from == rest.First()}
			if role != board.Pawn || !board.BackRanks.Has(a.To) {
				attempts = append(attempts, a)
				continue
			}
			for role := board.Queen; role >= board.Knight; role-- {
				a.Promotion = role
				attempts = append(attempts, a)
			}
		}
	}
	return attempts
}

// attackTargets returns the filter for the player's moves at a node. On the last turn
// it accepts only moves that may check, or may capture enough for the goal. enemyGhosts
// is every square on which some world has a hidden enemy ghost.
func (s *ghostProver) attackTargets(n *node, sight *ghost.Sight, enemyGhosts board.Bitboard) targetFilter {
	needed := s.target - ghostBalance(&n.worlds[0].Position, s.player)
	if n.turns > 1 || n.refusals.Any() || s.goal.metByDraw() || s.goal == Material && needed <= 0 {
		return allTargets
	}
	var victims board.Bitboard
	switch s.goal {
	case Ghost:
		victims = enemyGhosts | sight.Revealed[s.player.Other()]
	case Material:
		victims = capturesWorth(sight, enemyGhosts, needed)
	}
	return forcingTargets(sight, victims)
}

// forcingTargets accepts every move that may give check, promote, or capture on one of
// the victims.
func forcingTargets(sight *ghost.Sight, victims board.Bitboard) targetFilter {
	us, them := sight.Player, sight.Player.Other()
	king := sight.King(them)
	solid := sight.Solid()
	queens := sight.Pieces(us, board.Queen)
	snipers := board.BishopAttacks(king, 0)&(sight.Pieces(us, board.Bishop)|queens) |
		board.RookAttacks(king, 0)&(sight.Pieces(us, board.Rook)|queens)
	var discoverers board.Bitboard // the pieces whose move may uncover a check
	for sniper := range snipers.All() {
		blockers := board.Between(king, sniper) & solid
		if !board.Several(blockers) {
			discoverers |= blockers
		}
	}
	specialPawnTargets := board.BackRanks | sight.EnPassant.Set()
	mayCastle := sight.Castling&sight.Side(us) != 0
	return func(role board.Role, from board.Square) board.Bitboard {
		switch {
		case discoverers.Has(from) || role == board.King && mayCastle:
			return board.AllSquares
		case role == board.Pawn:
			return victims | specialPawnTargets | board.PawnAttacks(them, king)
		default:
			return victims | board.Attacks(role, king, solid)
		}
	}
}

// forcingFirst moves the captures and likely checks to the front of attempts, and
// returns their number.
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

// anyForm calls test with the useful forms of an attempt, which differ in their claim
// and reveals, until one passes. available is false if no form leaves the king safe.
// enemyGhosts is where hidden enemy ghosts may be, and so where a claim is worth
// trying. morePlay says whether play continues afterwards.
//
// A hidden ghost can still block, or be revealed with a later move, so an unneeded
// reveal seldom helps. It helps if an enemy ghost may land on it, and would then have
// to capture it, or if it affects a stalemate.
func (s *ghostProver) anyForm(
	sight *ghost.Sight, a ghost.Attempt, enemyGhosts board.Bitboard, morePlay bool, test func(ghost.Attempt) bool,
) (available, passed bool) {
	minimal, available := sight.WithNeededReveals(a)
	if !available {
		return false, false
	}
	mayClaim := !a.Standing() && enemyGhosts.Has(a.To) && sight.Mover(a) == board.Knight
	try := func(form ghost.Attempt) bool {
		claimed := form
		claimed.Claim = true
		return mayClaim && test(claimed) || test(form)
	}

	// Try the fewest reveals first, and note whether that search meets a stalemate.
	sawStalemateBefore := s.sawStalemate
	s.sawStalemate = false
	passed = try(minimal)
	tryAllReveals := s.sawStalemate || s.goal == Draw || minimal.Reveals != 0
	s.sawStalemate = s.sawStalemate || sawStalemateBefore
	if passed || !morePlay && !tryAllReveals {
		return true, passed
	}

	optional := sight.Revealable(a)
	if !tryAllReveals {
		optional &= board.AllKnightAttacks(enemyGhosts | sight.Revealed[sight.Player.Other()])
	}
	// Try each non-empty subset, starting with the whole set.
	for subset := optional; subset != 0; subset = (subset - 1) & optional {
		if !s.budget.spend(1) {
			break
		}
		a.Reveals = subset
		if a != minimal && sight.Safe(a) && try(a) {
			return true, true
		}
	}
	return true, false
}

// revealsThatAllowCastling lists sets of ghosts that, if revealed before moving, shield
// the king so that it can castle. For any other move, it is enough to reveal along with
// the move.
func revealsThatAllowCastling(sight *ghost.Sight) (sets []board.Bitboard) {
	hidden := sight.Hidden
	if sight.Castling&sight.Side(sight.Player) == 0 || hidden == 0 {
		return nil
	}
	king := sight.King(sight.Player)
	before := sight.Reach(king)
	var used board.Bitboard // the ghosts in the sets so far, which no later set repeats
	// Visit each non-empty subset of hidden, in ascending order.
	for ghosts := -hidden & hidden; ghosts != 0; ghosts = (ghosts - hidden) & hidden {
		revealed := *sight
		revealed.Hidden &^= ghosts
		revealed.Revealed[sight.Player] |= ghosts
		if revealed.Reach(king)&^before != 0 && ghosts&used == 0 {
			sets = append(sets, ghosts)
			used |= ghosts
		}
	}
	return sets
}

// pickNext swaps the most promising of attempts[i:] into attempts[i], and returns it.
// It prefers attempts with a high history score, and large captures.
func (s *ghostProver) pickNext(v *ghost.Visible, attempts []ghost.Attempt, i int) ghost.Attempt {
	const captureBonus = 2
	if i >= orderedMoves {
		return attempts[i]
	}
	best, bestScore := i, int32(-1)
	enemies := v.Side(v.Turn.Other())
	for j, a := range attempts[i:] {
		score := s.history[v.Turn][a.From][a.To]
		if enemies.Has(a.To) {
			score += int32(captureBonus + pieceValues[v.NonGhostAt(a.To)])
		}
		if score > bestScore {
			best, bestScore = i+j, score
		}
	}
	attempts[i], attempts[best] = attempts[best], attempts[i]
	return attempts[i]
}

// reward raises the history score of an attempt that decided a position, the more so
// the more turns were left.
func (s *ghostProver) reward(v *ghost.Visible, a ghost.Attempt, turns int) {
	const ceiling = 1 << 30
	count := &s.history[v.Turn][a.From][a.To]
	*count = min(*count+int32(turns*turns+1), ceiling)
}
