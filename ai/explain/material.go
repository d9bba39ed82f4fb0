package explain

import (
	"cmp"
	"slices"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// settleBudget bounds the playing out of one position's captures.
const settleBudget = 20_000

// settled is a side's gain since the start, in pawns, after so many turns and
// the captures that can follow them.
func (e *explainer) settled(t trace, turns int, side rules.Color) int {
	return solver.Settled(solver.NewBudget(e.ctx, settleBudget), &t.positions[turns], side) - solver.Balance(&t.positions[0], side)
}

// material is the claim that the turn loses material, or passes some up,
// whichever is more. The two lines must differ by enough, and half of that be claimed.
func (e *explainer) material() (Claim, bool) {
	lost, lossTurns := e.gain(e.played)
	won, winTurns := e.gain(e.better)
	loses := 2*lost >= e.Least && lost-e.kept(e.better) >= e.Least
	misses := 2*won >= e.Least && won-e.kept(e.played) >= e.Least
	if loses && (!misses || lost >= won) {
		if claim, ok := e.haul(e.played, e.better, lossTurns); ok {
			return claim, true
		}
	}
	if !misses {
		return Claim{}, false
	}
	return e.haul(e.better, e.played, winTurns)
}

// kept is what the other side has to show for a line at its end.
func (e *explainer) kept(s side) int {
	if len(s.turns) == 0 || s.outcome.Over() {
		return 0
	}
	return e.settled(s.trace, len(s.turns), s.winner.Other())
}

// gain returns what a line wins for good, in pawns, and in how many turns. It
// stops as soon as half of that is won, and passes over small change: a pawn
// that goes either way elsewhere is no part of losing a queen.
func (e *explainer) gain(s side) (pawns, turns int) {
	// A long line is the search's guess, and a pawn at the end of one shows nothing.
	const longest, longestForAPawn = 15, 3
	last := len(s.turns)
	if s.outcome.Over() {
		last-- // Nothing can be counted in a final position.
	}
	most, floor := 0, solver.MateWorth // floor is the least that the winner has from here on
	for n := last; n > s.first; n-- {
		now := solver.Balance(&s.positions[n], s.winner) - solver.Balance(&s.positions[0], s.winner)
		floor = min(floor, e.settled(s.trace, n, s.winner))
		length := n - s.first
		retaken := n < last && s.taken(n).Has(s.turns[n-1].Move.To) && s.taken(n-1) != 0
		if floor <= 0 || floor < now-max(now/3, 1) || now <= 0 || retaken || length > longest || now == 1 && length > longestForAPawn {
			continue
		}
		if most = max(most, now); 2*now >= most {
			pawns, turns = max(pawns, min(now, floor)), n
		}
	}
	return pawns, turns
}

// A capture is a man taken in a line.
type capture struct {
	role   rules.Role // as it began the line
	turn   int
	square board.Square
}

// haul describes what a side wins in the first turns of its line, unless the
// other line begins to win the same.
func (e *explainer) haul(s, other side, turns int) (Claim, bool) {
	men := e.men(s.positions[0])
	var won, given []capture
	for i := range turns {
		for square := range s.taken(i).All() {
			c := capture{men[s.earlier(square, i, 0)].Role, i, square}
			mine, theirs := &won, &given
			if s.positions[i].Turn() != s.winner {
				mine, theirs = theirs, mine
			}
			if like := slices.IndexFunc(*theirs, func(o capture) bool { return o.role == c.role }); like >= 0 {
				*theirs = slices.Delete(*theirs, like, like+1)
			} else {
				*mine = append(*mine, c)
			}
		}
	}
	byWorth := func(a, b capture) int { return cmp.Compare(worth(b.role), worth(a.role)) }
	slices.SortStableFunc(won, byWorth)
	slices.SortStableFunc(given, byWorth)

	claim := Claim{Kind: Material, Missed: s.missed, Line: s.turns[:turns]}
	if pawn, ok := s.promoted(s.winner, s.first, turns); ok && (len(won) == 0 || won[0].role != rules.Queen) {
		claim.Kind, claim.Taker = Promotion, Man{rules.Pawn, pawn}
		same, also := other.promoted(s.winner, s.first, min(turns, len(other.turns)))
		promotesToo := s.missed && e.Played.Turns[0].Move.Promotion != rules.NoRole
		return claim, (!also || same != pawn) && !promotesToo
	}
	// What is left is a gain by promotion, which was paid for.
	if len(won) == 0 || total(won) <= total(given) {
		return Claim{}, false
	}
	prize, standing := won[0], e.men(s.positions[s.first])
	if prize.turn < len(other.turns) && other.taken(prize.turn).Has(prize.square) && other.earlier(prize.square, prize.turn, 0) == s.earlier(prize.square, prize.turn, 0) {
		return Claim{}, false
	}
	man := func(square board.Square) Man {
		square = s.earlier(square, prize.turn, s.first)
		return Man{standing[square].Role, square}
	}
	claim.Victim, claim.Taker = man(prize.square), man(s.turns[prize.turn].Move.From)
	claim.Turns, claim.Also, claim.Price = (prize.turn-s.first)/2+1, roles(won[1:]), roles(given)
	e.findMotif(s, prize, &claim)
	return claim, true
}

// promoted returns a side's pawn that has become more than a minor piece after so
// many turns, as it stood after fewer.
func (t trace) promoted(side rules.Color, fewer, turns int) (board.Square, bool) {
	end := &t.positions[turns]
	for square := range (end.Pieces(side, board.Queen) | end.Pieces(side, board.Rook)).All() {
		if pawn := t.earlier(square, turns, fewer); turns > fewer && t.positions[fewer].At(pawn).Role() == board.Pawn {
			return pawn, true
		}
	}
	return board.NoSquare, false
}

// men gives a position's pieces their names in the game.
func (e *explainer) men(p board.Position) [64]rules.Piece {
	return e.Before.Variant().FromBoard(p.Setup()).Board
}

func worth(role rules.Role) int { return solver.Worth(role.Orthodox()) }

func total(captures []capture) (pawns int) {
	for _, c := range captures {
		pawns += worth(c.role)
	}
	return pawns
}

func roles(captures []capture) (list []rules.Role) {
	for _, c := range captures {
		list = append(list, c.role)
	}
	return list
}
