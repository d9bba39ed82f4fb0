package endgame

import "errant/rules/board"

// retrograde is the working state of a retrograde analysis. Each slice has an element
// for each row of the table, that is, for each placement of the strong side. The
// element is a set of squares for the lone royal knight, so one bit operation handles
// 64 positions.
type retrograde struct {
	*table
	guarded   []board.Bitboard // attacked or defended by the strong side
	undecided []board.Bitboard // legal with the strong side to move, and not yet known to be won
	lost      []board.Bitboard // known to be lost with the lone royal knight to move
}

// build computes an ending's table. It finds the mates in one, then in two, and so on
// until there are no more.
func build(pieces material) *table {
	const royalSquares = 16 // the quarter a1-d4
	t := &table{material: pieces, pieceCount: pieces.count()}
	t.moves = make([][64]uint8, royalSquares<<(6*t.pieceCount))
	longestAfterCapture := 0
	for i := range t.pieceCount {
		remaining := pieces.without(i)
		t.afterCapture[i] = slotOf(remaining).tableOrBuild(remaining)
		longestAfterCapture = max(longestAfterCapture, t.afterCapture[i].longestMate)
	}

	r := newRetrograde(t)
	// A round may find nothing although longer mates exist, in which a piece is given
	// up first.
	for moves := 1; moves <= max(t.longestMate, longestAfterCapture)+1; moves++ {
		r.markLosses(moves - 1)
		r.markWins(moves)
	}
	return t
}

// newRetrograde prepares the analysis of an empty table. It skips the rows in which
// pieces share a square.
func newRetrograde(t *table) *retrograde {
	sets := func() []board.Bitboard { return make([]board.Bitboard, len(t.moves)) }
	r := &retrograde{table: t, guarded: sets(), undecided: sets(), lost: sets()}
	for row := range t.moves {
		a := t.placementOf(row)
		if occupied := t.occupied(a); occupied.Count() == 1+t.pieceCount {
			r.guarded[row] = t.guarded(a)
			r.undecided[row] = ^(occupied | r.guarded[row])
		}
	}
	return r
}

// markLosses finds the positions in which the lone royal knight is to move, and is
// either mated or cannot avoid a mate within a number of moves.
func (r *retrograde) markLosses(moves int) {
	for row, guarded := range r.guarded {
		a := r.placementOf(row)
		// The lone royal knight escapes to a square that is not yet lost, or by
		// capturing an undefended piece if the smaller ending then lasts long enough.
		escapes := r.undecided[row]
		for _, s := range a.pieces[:r.pieceCount] {
			if guarded.Has(s) {
				continue
			}
			if d := r.distance(a, s); d == 0 || d > moves {
				escapes |= s.Set()
			}
		}
		legal := ^(r.occupied(a) | board.KnightAttacks(a.royal))
		notStalemate := guarded | board.AllKnightAttacks(^guarded)
		r.lost[row] = legal & notStalemate &^ board.AllKnightAttacks(escapes)
	}
}

// markWins records as mate in moves each undecided position in which the strong side
// can move to a lost one.
func (r *retrograde) markWins(moves int) {
	for row, undecided := range r.undecided {
		if undecided == 0 {
			continue
		}
		won := undecided & r.reachesLoss(r.placementOf(row))
		r.undecided[row] &^= won
		for s := range won.All() {
			r.moves[row][s] = uint8(moves)
			r.longestMate = moves
		}
	}
}

// reachesLoss returns the squares of the lone royal knight for which the strong side,
// placed at a, has a move to a position that is known to be lost for the defender.
func (r *retrograde) reachesLoss(a placement) board.Bitboard {
	var won board.Bitboard
	occupied := r.occupied(a)
	for to := range (board.KnightAttacks(a.royal) &^ occupied).All() {
		row, m := r.row(placement{royal: to, pieces: a.pieces})
		won |= m.set(r.lost[row])
	}
	// The lone royal knight is not in check, so it blocks no piece's move.
	for i, from := range a.pieces[:r.pieceCount] {
		next := a
		for to := range (pieceAttacks(r.material[i], from, occupied) &^ occupied).All() {
			next.pieces[i] = to
			row, _ := r.row(next) // The royal knight has not moved, so there is no mirror.
			won |= r.lost[row]
		}
	}
	return won
}
