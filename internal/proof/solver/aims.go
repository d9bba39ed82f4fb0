package solver

import "errant/internal/game/board"

// aims picks out the moves of a position that can matter, by where each man must
// land. It looks through peaceful knights, and so holds after any step. It may
// let a useless move through, but never leaves out a useful one.
type aims struct {
	landings [64]board.Bitboard
	all      bool
}

func (a *aims) has(m board.Move) bool {
	return a.all || m.IsStep() || a.landings[m.From()].Has(m.To())
}

// sift returns the moves that it has, in place.
func (a *aims) sift(moves []board.Move) []board.Move {
	kept := moves[:0]
	for _, m := range moves {
		if a.has(m) {
			kept = append(kept, m)
		}
	}
	return kept
}

// force aims at checks and promotions, and perhaps captures. It reports whether there are any.
func (a *aims) force(p *board.Position, captures bool) bool {
	var victims board.Bitboard
	if captures {
		victims = p.Side(p.Turn().Other())
	}
	return a.fill(p, victims, false)
}

// finish aims at the moves that may mate, or gain so many pawns' worth. It
// reports whether there are any.
func (a *aims) finish(p *board.Position, gain int) bool {
	if a.all = gain <= 0; a.all {
		return true
	}
	return a.fill(p, worthAtLeast(p, gain), p.Rules() == board.Peaceful)
}

// mayGain reports whether, after some knight step, there may be a promotion or a
// capture that gives check or gains so many pawns' worth.
func mayGain(p *board.Position, gain int) bool {
	var a aims
	a.fill(p, worthAtLeast(p, gain), false)
	victims := p.Side(p.Turn().Other())
	for from := range p.Side(p.Turn()).All() {
		if a.landings[from]&victims != 0 || p.At(from).Role() == board.Pawn && a.landings[from]&(board.BackRanks|p.EnPassant().Set()) != 0 {
			return true
		}
	}
	return false
}

// worthAtLeast returns the enemy's men that are worth so many pawns.
func worthAtLeast(p *board.Position, pawns int) (men board.Bitboard) {
	for role := board.Pawn; role < board.King; role++ {
		if worths[role] >= pawns {
			men |= p.Pieces(p.Turn().Other(), role)
		}
	}
	return men
}

// fill aims at the victims and at checks, leaving out on request those that are
// parried whatever the knights do.
func (a *aims) fill(p *board.Position, victims board.Bitboard, unparried bool) bool {
	us, men := p.Turn(), solid(p)
	royal, ours := p.Royal(us.Other()), p.Side(us)&men
	var checking [board.RoleCount]board.Bitboard
	checking[board.Pawn] = board.PawnAttacks(us.Other(), royal)
	for role := board.Knight; role <= board.Rook; role++ {
		checking[role] = p.Attacks(role, royal, men)
	}
	checking[board.Queen] = checking[board.Bishop] | checking[board.Rook]
	discoverers := discoverers(p, royal, men)

	var found board.Bitboard
	for from := range ours.All() {
		role := p.At(from).Role()
		reach, special := reach(p, from, men)
		checks := reach & checking[role]
		if discoverers.Has(from) {
			checks = reach
		}
		for to := range (checks &^ special).All() {
			if unparried && parried(p, from, to) {
				checks = checks.Without(to)
			}
		}
		a.landings[from] = checks | special | reach&victims&men
		found |= a.landings[from]
	}
	return found != 0
}

// solid returns the men that are sure to stand in the way: all but peaceful knights.
func solid(p *board.Position) board.Bitboard {
	if p.Rules() == board.Peaceful {
		return p.Occupied() &^ p.ByRole(board.Knight)
	}
	return p.Occupied()
}

// discoverers returns the men after whose move another may attack the enemy's
// royal piece. That is all of them if only knights shield it.
func discoverers(p *board.Position, royal board.Square, men board.Bitboard) (found board.Bitboard) {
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
func reach(p *board.Position, from board.Square, men board.Bitboard) (plain, special board.Bitboard) {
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

// parried reports whether a check in Peaceful Knights has an answer, a flight or
// a capture, that neither side's knight step can spoil. One test then stands for
// the check with every step, which is most of the search's speed in that game.
func parried(p *board.Position, from, to board.Square) bool {
	us, them := p.Turn(), p.Turn().Other()
	knights := p.ByRole(board.Knight)
	after := p.After(p.Unchecked(from, to))
	king, men := after.Royal(them), solid(&after)
	attackers := after.Side(us)

	// spoilers are the steps that would spoil every answer found so far.
	spoilers, needed, answered := leaps(knights&p.Side(us)), to.Set(), false
	answer := func(way board.Bitboard) bool {
		if way&knights == 0 {
			spoilers, needed, answered = spoilers&way, needed|way, true
		}
		return answered && spoilers == 0
	}
	sure := false
	for rest := board.KingAttacks(king) &^ after.Side(them); rest != 0 && !sure; rest &= rest - 1 {
		sure = after.Attackers(rest.First(), men.Without(king))&attackers == 0 && answer(rest&-rest)
	}
	for rest := after.Attackers(to, men) & after.Side(them).Without(king); rest != 0 && !sure; rest &= rest - 1 {
		sure = after.Attackers(king, men.Without(rest.First()))&attackers.Without(to) == 0 && answer(board.Between(rest.First(), to))
	}
	// The defender needs a harmless step, and the attacker's knight can take one away.
	theirs := knights & p.Side(them)
	return sure && !theirs.Has(to) && (theirs == 0 || board.Several(leaps(theirs)&^p.Occupied()&^needed))
}

// leaps returns the squares that are a knight's leap from any of some.
func leaps(squares board.Bitboard) (reach board.Bitboard) {
	for ; squares != 0; squares &= squares - 1 {
		reach |= board.KnightAttacks(squares.First())
	}
	return reach
}
