package solver

import "errant/rules/board"

// moveFilter selects the moves of one position that are worth searching, by their
// destinations. It may accept a useless move, but never rejects a useful one. It
// ignores peaceful knights as obstacles, so it stays valid after any knight step.
type moveFilter struct {
	destinations [64]board.Bitboard // the accepted destinations, by origin
	steps        board.Bitboard     // the accepted destinations of a peaceful knight's step
	all          bool               // accept every move
}

func (f *moveFilter) accepts(m board.Move) bool {
	if m.IsStep() {
		return f.all || f.steps.Has(m.To())
	}
	return f.all || f.destinations[m.From()].Has(m.To())
}

// apply returns the accepted moves. It overwrites its argument.
func (f *moveFilter) apply(moves []board.Move) []board.Move {
	accepted := moves[:0]
	for _, m := range moves {
		if f.accepts(m) {
			accepted = append(accepted, m)
		}
	}
	return accepted
}

// selectForcing selects checks and promotions, and also captures if captures is true.
// It reports whether it selected any move.
func (f *moveFilter) selectForcing(p *board.Position, captures bool) bool {
	var victims board.Bitboard
	if captures {
		victims = p.Side(p.Turn().Other())
	}
	return f.selectChecksAndCaptures(p, victims)
}

// selectFinishing selects the moves that may mate, or may gain at least gain pawns of
// material. It reports whether it selected any move.
func (f *moveFilter) selectFinishing(p *board.Position, gain int) bool {
	f.all = gain <= 0
	if f.all {
		return true
	}
	victims := enemiesWorthAtLeast(p, gain)
	found := f.selectChecksAndCaptures(p, victims)
	if found && p.Rules() == board.Peaceful {
		return f.removeNonMatingChecks(p, victims, gain >= MateValue)
	}
	return found
}

// mayGain reports whether the side to move, after some knight step, may have a
// promotion, an en passant capture, a capture that gives check, or a capture worth at
// least gain pawns.
func mayGain(p *board.Position, gain int) bool {
	var f moveFilter
	f.selectChecksAndCaptures(p, enemiesWorthAtLeast(p, gain))
	enemies := p.Side(p.Turn().Other())
	for from := range p.Side(p.Turn()).All() {
		gaining := enemies
		if p.At(from).Role() == board.Pawn {
			gaining |= board.BackRanks | p.EnPassant().Set()
		}
		if f.destinations[from]&gaining != 0 {
			return true
		}
	}
	return false
}

// enemiesWorthAtLeast returns the enemy pieces whose value is at least a number of pawns.
func enemiesWorthAtLeast(p *board.Position, pawns int) (enemies board.Bitboard) {
	for role := board.Pawn; role < board.King; role++ {
		if pieceValues[role] >= pawns {
			enemies |= p.Pieces(p.Turn().Other(), role)
		}
	}
	return enemies
}

// selectChecksAndCaptures selects the moves that may give check or capture one of the
// victims, the special moves, and all knight steps. It reports whether it selected any
// ordinary move.
func (f *moveFilter) selectChecksAndCaptures(p *board.Position, victims board.Bitboard) bool {
	us := p.Turn()
	obstacles := fixedObstacles(p)
	royal := p.Royal(us.Other())
	var checkSquares [board.RoleCount]board.Bitboard
	checkSquares[board.Pawn] = board.PawnAttacks(us.Other(), royal)
	for role := board.Knight; role <= board.Rook; role++ {
		checkSquares[role] = p.Attacks(role, royal, obstacles)
	}
	checkSquares[board.Queen] = checkSquares[board.Bishop] | checkSquares[board.Rook]
	discoverers := discoveredCheckMovers(p, royal, obstacles)

	var found board.Bitboard
	for from := range (p.Side(us) & obstacles).All() {
		ordinary, special := pseudoLegalTargets(p, from, obstacles)
		checks := ordinary & checkSquares[p.At(from).Role()]
		if discoverers.Has(from) {
			checks = ordinary
		}
		captures := ordinary & victims & obstacles
		f.destinations[from] = checks | special | captures
		found |= f.destinations[from]
	}
	f.steps = board.AllSquares
	return found != 0
}

// removeNonMatingChecks narrows the selection in Peaceful Knights. It removes each move
// that can neither mate nor gain enough, and then each knight step that helps no
// remaining move. A move gains enough if it captures a victim or, unless mustMate is
// true, promotes. It reports whether anything remains.
func (f *moveFilter) removeNonMatingChecks(p *board.Position, victims board.Bitboard, mustMate bool) bool {
	f.steps = 0
	for from := range p.Side(p.Turn()).All() {
		for to := range f.destinations[from].All() {
			c, supported := newCheckingMove(p, from, to)
			promotes := c.role != p.At(from).Role()
			mayGainEnough := victims.Has(to) || promotes && !mustMate
			steps := board.AllSquares
			if supported && !mayGainEnough {
				steps = c.matingSteps()
			}
			f.steps |= steps
			if steps == 0 {
				f.destinations[from] = f.destinations[from].Without(to)
			}
		}
	}
	return f.steps != 0
}

// fixedObstacles returns the pieces that block a line whatever knight step is made: all
// but the peaceful knights.
func fixedObstacles(p *board.Position) board.Bitboard {
	if p.Rules() == board.Peaceful {
		return p.Occupied() &^ p.ByRole(board.Knight)
	}
	return p.Occupied()
}

// discoveredCheckMovers returns the pieces whose move may uncover an attack on the
// enemy's royal piece. If it is attacked already but for peaceful knights, any move may
// give check, and the result is every square.
func discoveredCheckMovers(p *board.Position, royal board.Square, obstacles board.Bitboard) (found board.Bitboard) {
	if board.PawnAttacks(p.Turn().Other(), royal)&p.Pieces(p.Turn(), board.Pawn) != 0 {
		return board.AllSquares
	}
	for sniper := range (p.Snipers(royal) & p.Side(p.Turn())).All() {
		blockers := board.Between(royal, sniper) & obstacles
		if blockers == 0 {
			return board.AllSquares
		}
		if !board.Several(blockers) {
			found |= blockers
		}
	}
	return found
}

// pseudoLegalTargets returns the destinations of the piece on from, ignoring its own
// king's safety. The special ones are promotion, en passant, and castling that could
// give check. Those are too rare for an exact test of check to be worthwhile.
func pseudoLegalTargets(p *board.Position, from board.Square, obstacles board.Bitboard) (ordinary, special board.Bitboard) {
	us := p.Turn()
	role := p.At(from).Role()
	capturable := p.Side(us.Other()) & obstacles &^ p.ByRole(board.King)
	if role == board.Pawn {
		single := board.Forward(us, from.Set()) &^ obstacles
		double := board.Forward(us, single&board.RelativeRank(us, 2)) &^ obstacles
		attacks := board.PawnAttacks(us, from)
		targets := single | double | attacks&capturable
		return targets &^ board.BackRanks, targets&board.BackRanks | attacks&p.EnPassant().Set()
	}
	if role == board.King {
		enemyRoyal := p.Royal(us.Other())
		for rook := range (p.Castling() & p.Side(us)).All() {
			to := board.CastlingTarget(rook)
			_, rookTo := board.CastlingRook(to)
			mayCheck := board.Line(rookTo, enemyRoyal) != 0 || board.Line(from, enemyRoyal) != 0
			if mayCheck && board.Between(from, rook)&obstacles == 0 {
				special |= to.Set()
			}
		}
	}
	return p.Attacks(role, from, obstacles) & (capturable | ^obstacles), special
}
