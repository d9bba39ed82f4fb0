package endgame

import "errant/rules/board"

// analysis is the working state of a retrograde analysis. Each slice has an
// element for each row of the table: a set of squares for the lone royal knight,
// so that one bit operation treats 64 positions.
type retrograde struct {
	*table
	guarded   []board.Bitboard
	undecided []board.Bitboard // legal with the strong side to move, and not yet won
	lost      []board.Bitboard // lost with the lone royal knight to move
}

// build finds the mates in one, then in two, and so on until none is left.
func build(men material) *table {
	t := &table{material: men, pieceCount: men.count()}
	const royalSquares = 16
	t.moves = make([][64]uint8, royalSquares<<(6*t.pieceCount))
	longestRest := 0
	for i := range t.pieceCount {
		t.afterCapture[i] = slotOf(men.without(i)).tableOrBuild(men.without(i))
		longestRest = max(longestRest, t.afterCapture[i].longestMate)
	}

	an := newRetrograde(t)
	// A round may find nothing although a longer mate waits behind a capture.
	for moves := 1; moves <= max(t.longestMate, longestRest)+1; moves++ {
		an.markLosses(moves - 1)
		an.markWins(moves)
	}
	return t
}

func newRetrograde(t *table) *retrograde {
	sets := func() []board.Bitboard { return make([]board.Bitboard, len(t.moves)) }
	an := &retrograde{table: t, guarded: sets(), undecided: sets(), lost: sets()}
	for row := range t.moves {
		a := t.placementOf(row)
		if occupied := t.occupied(a); occupied.Count() == 1+t.pieceCount {
			an.guarded[row] = t.guarded(a)
			an.undecided[row] = ^(occupied | an.guarded[row])
		}
	}
	return an
}

// markLosses finds the positions where the lone royal knight is mated, or can
// only move into a mate within so many moves.
func (an *retrograde) markLosses(moves int) {
	for row, guarded := range an.guarded {
		a, havens := an.placementOf(row), an.undecided[row]
		for _, s := range a.pieces[:an.pieceCount] {
			if guarded.Has(s) {
				continue
			}
			if d := an.distance(a, s); d == 0 || d > moves {
				havens |= s.Set()
			}
		}
		legal := ^(an.occupied(a) | board.KnightAttacks(a.royal))
		notStalemate := guarded | board.AllKnightAttacks(^guarded)
		an.lost[row] = legal & notStalemate &^ board.AllKnightAttacks(havens)
	}
}

// markWins records the open positions from which one move reaches a loss.
func (an *retrograde) markWins(moves int) {
	for row, open := range an.undecided {
		if open == 0 {
			continue
		}
		won := open & an.reachesLoss(an.placementOf(row))
		an.undecided[row] &^= won
		for s := range won.All() {
			an.moves[row][s] = uint8(moves)
			an.longestMate = moves
		}
	}
}

// reachesLoss returns the lone royal knight's squares for which the army has a
// winning move.
func (an *retrograde) reachesLoss(a placement) board.Bitboard {
	var won board.Bitboard
	occupied := an.occupied(a)
	for to := range (board.KnightAttacks(a.royal) &^ occupied).All() {
		row, m := an.row(placement{to, a.pieces})
		won |= m.set(an.lost[row])
	}
	// The lone royal knight is out of check, so it is in no piece's way.
	for i, from := range a.pieces[:an.pieceCount] {
		next := a
		for next.pieces[i] = range (pieceAttacks(an.material[i], from, occupied) &^ occupied).All() {
			row, _ := an.row(next)
			won |= an.lost[row]
		}
	}
	return won
}
