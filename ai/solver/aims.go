package solver

import "errant/rules/board"

// aims picks out the moves of a position that can matter, by where each man must
// land. It looks through peaceful knights, and so holds after any step. It may
// let a useless move through, but never leaves out a useful one.
type moveFilter struct {
	destinations [64]board.Bitboard
	steps        board.Bitboard // where a knight's step must land
	all          bool
}

func (a *moveFilter) accepts(m board.Move) bool {
	if m.IsStep() {
		return a.all || a.steps.Has(m.To())
	}
	return a.all || a.destinations[m.From()].Has(m.To())
}

// sift returns the moves that it has, in place.
func (a *moveFilter) apply(moves []board.Move) []board.Move {
	kept := moves[:0]
	for _, m := range moves {
		if a.accepts(m) {
			kept = append(kept, m)
		}
	}
	return kept
}

// force aims at checks and promotions, and perhaps captures. It reports whether there are any.
func (a *moveFilter) selectForcing(p *board.Position, captures bool) bool {
	var victims board.Bitboard
	if captures {
		victims = p.Side(p.Turn().Other())
	}
	return a.selectChecksAndCaptures(p, victims)
}

// finish aims at the moves that may mate, or gain so many pawns' worth. It
// reports whether there are any.
func (a *moveFilter) selectFinishing(p *board.Position, gain int) bool {
	if a.all = gain <= 0; a.all {
		return true
	}
	victims := enemiesWorthAtLeast(p, gain)
	return a.selectChecksAndCaptures(p, victims) && (p.Rules() != board.Peaceful || a.removeNonMatingChecks(p, victims, gain >= MateWorth))
}

// mayGain reports whether, after some knight step, there may be a promotion or a
// capture that gives check or gains so many pawns' worth.
func mayGain(p *board.Position, gain int) bool {
	var a moveFilter
	a.selectChecksAndCaptures(p, enemiesWorthAtLeast(p, gain))
	victims := p.Side(p.Turn().Other())
	for from := range p.Side(p.Turn()).All() {
		if a.destinations[from]&victims != 0 || p.At(from).Role() == board.Pawn && a.destinations[from]&(board.BackRanks|p.EnPassant().Set()) != 0 {
			return true
		}
	}
	return false
}

// worthAtLeast returns the enemy's men that are worth so many pawns.
func enemiesWorthAtLeast(p *board.Position, pawns int) (men board.Bitboard) {
	for role := board.Pawn; role < board.King; role++ {
		if pieceValues[role] >= pawns {
			men |= p.Pieces(p.Turn().Other(), role)
		}
	}
	return men
}

// fill aims at the victims and at checks.
func (a *moveFilter) selectChecksAndCaptures(p *board.Position, victims board.Bitboard) bool {
	us, men := p.Turn(), fixedObstacles(p)
	royal, ours := p.Royal(us.Other()), p.Side(us)&men
	var checking [board.RoleCount]board.Bitboard
	checking[board.Pawn] = board.PawnAttacks(us.Other(), royal)
	for role := board.Knight; role <= board.Rook; role++ {
		checking[role] = p.Attacks(role, royal, men)
	}
	checking[board.Queen] = checking[board.Bishop] | checking[board.Rook]
	discoverers := discoveredCheckMovers(p, royal, men)

	var found board.Bitboard
	for from := range ours.All() {
		role := p.At(from).Role()
		reach, special := pseudoLegalTargets(p, from, men)
		checks := reach & checking[role]
		if discoverers.Has(from) {
			checks = reach
		}
		a.destinations[from] = checks | special | reach&victims&men
		found |= a.destinations[from]
	}
	a.steps = board.AllSquares
	return found != 0
}

// dropParried leaves out the checks of Peaceful Knights that gain too little and
// cannot mate, and the steps that help none of the rest.
func (a *moveFilter) removeNonMatingChecks(p *board.Position, victims board.Bitboard, mustMate bool) bool {
	a.steps = 0
	for from := range p.Side(p.Turn()).All() {
		for to := range a.destinations[from].All() {
			steps := board.AllSquares
			if c, plain := newCheckingMove(p, from, to); plain && !victims.Has(to) && (mustMate || c.role == p.At(from).Role()) {
				steps = c.matingSteps()
			}
			if a.steps |= steps; steps == 0 {
				a.destinations[from] = a.destinations[from].Without(to)
			}
		}
	}
	return a.steps != 0
}

// solid returns the men that are sure to stand in the way: all but peaceful knights.
func fixedObstacles(p *board.Position) board.Bitboard {
	if p.Rules() == board.Peaceful {
		return p.Occupied() &^ p.ByRole(board.Knight)
	}
	return p.Occupied()
}

// discoverers returns the men after whose move another may attack the enemy's
// royal piece. That is all of them if only knights shield it.
func discoveredCheckMovers(p *board.Position, royal board.Square, men board.Bitboard) (found board.Bitboard) {
	if board.PawnAttacks(p.Turn().Other(), royal)&p.Pieces(p.Turn(), board.Pawn) != 0 {
		return board.AllSquares
	}
	for sniper := range (p.Snipers(royal) & p.Side(p.Turn())).All() {
		switch shields := board.Between(royal, sniper) & men; {
		case shields == 0:
			return board.AllSquares
		case !board.Several(shields):
			found |= shields
		}
	}
	return found
}

// reach returns where a man may go by a plain move, and by the special ones whose
// checks are too rare to work out: promotion, en passant and castling.
func pseudoLegalTargets(p *board.Position, from board.Square, men board.Bitboard) (plain, special board.Bitboard) {
	us, role := p.Turn(), p.At(from).Role()
	takeable := p.Side(us.Other()) & men &^ p.ByRole(board.King)
	if role == board.Pawn {
		plain = board.Forward(us, from.Set()) &^ men
		plain |= board.Forward(us, plain&board.RelativeRank(us, 2))&^men | board.PawnAttacks(us, from)&takeable
		return plain &^ board.BackRanks, plain&board.BackRanks | board.PawnAttacks(us, from)&p.EnPassant().Set()
	}
	if role == board.King {
		for rook := range (p.Castling() & p.Side(us)).All() {
			to := board.CastlingTarget(rook)
			_, post := board.CastlingRook(to)
			if board.Between(from, rook)&men == 0 && board.Line(post, p.Royal(us.Other()))|board.Line(from, p.Royal(us.Other())) != 0 {
				special |= to.Set()
			}
		}
	}
	return p.Attacks(role, from, men) & (takeable | ^men), special
}
