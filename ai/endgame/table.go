package endgame

import (
	"math/bits"

	"errant/rules/board"
)

// mostPieces is how many pieces the strong side may have beside its royal knight.
const maxPieces = 2

// material lists the strong side's pieces in falling value, padded with NoRole.
type material [maxPieces]board.Role

func (m material) count() int {
	n := 0
	for n < len(m) && m[n] != board.NoRole {
		n++
	}
	return n
}

// without returns what is left when piece i is taken.
func (m material) without(i int) material { return material{m[1-i]} }

// army is where the strong side stands. A missing piece's square means nothing.
type placement struct {
	royal  board.Square
	pieces [maxPieces]board.Square
}

func (a placement) without(i int) placement {
	return placement{a.royal, [maxPieces]board.Square{a.pieces[1-i]}}
}

// mirror is a reflection of the board, as the bits that it flips in a square.
// Without pawns or castling a reflected position has the same value.
type mirror board.Square

const (
	mirrorFiles mirror = 0o07
	mirrorRanks mirror = 0o70
)

// homeward returns the mirror that brings s into the quarter a1-d4.
func mirrorToCorner(s board.Square) mirror {
	return mirror(s.File()/4)*mirrorFiles | mirror(s.Rank()/4)*mirrorRanks
}

func (m mirror) square(s board.Square) board.Square { return s ^ board.Square(m) }

func (m mirror) set(b board.Bitboard) board.Bitboard {
	if m&mirrorFiles != 0 {
		b = board.Bitboard(bits.ReverseBytes64(bits.Reverse64(uint64(b))))
	}
	if m&mirrorRanks != 0 {
		b = board.Bitboard(bits.ReverseBytes64(uint64(b)))
	}
	return b
}

// table holds one ending's distances to mate.
type table struct {
	material   material
	pieceCount int
	// moves has a row for each army whose royal knight is in the quarter a1-d4,
	// and a column for each square of the lone royal knight. With the strong
	// side to move it gives the moves to mate, or 0 if there is no mate.
	moves        [][64]uint8
	longestMate  int
	afterCapture [maxPieces]*table // the endings that a capture of each piece leaves
}

// row returns the row of an army, and the mirror that the row is seen in.
func (t *table) row(a placement) (int, mirror) {
	m := mirrorToCorner(a.royal)
	royal := m.square(a.royal)
	row := royal.Rank()*4 + royal.File()
	for _, s := range a.pieces[:t.pieceCount] {
		row = row*64 + int(m.square(s))
	}
	return row, m
}

// armyOf is the inverse of row.
func (t *table) placementOf(row int) placement {
	var a placement
	for i := t.pieceCount - 1; i >= 0; i-- {
		a.pieces[i] = board.Square(row % 64)
		row /= 64
	}
	a.royal = board.SquareAt(row%4, row/4)
	return a
}

func (t *table) occupied(a placement) board.Bitboard {
	occupied := a.royal.Set()
	for _, s := range a.pieces[:t.pieceCount] {
		occupied |= s.Set()
	}
	return occupied
}

// guarded returns the squares that the army attacks or defends. The lone royal
// knight casts no shadow that matters, since a leap never stays on a line.
func (t *table) guarded(a placement) board.Bitboard {
	guarded, occupied := board.KnightAttacks(a.royal), t.occupied(a)
	for i, s := range a.pieces[:t.pieceCount] {
		guarded |= pieceAttacks(t.material[i], s, occupied)
	}
	return guarded
}

func pieceAttacks(role board.Role, s board.Square, occupied board.Bitboard) board.Bitboard {
	if role == board.Knight {
		return board.KingAttacks(s) // the commoner
	}
	return board.Attacks(role, s, occupied)
}

// distance returns the moves to mate with the strong side to move, or 0. The
// lone royal knight may stand on a piece, which it has then just taken.
func (t *table) distance(a placement, lone board.Square) int {
	for i, s := range a.pieces[:t.pieceCount] {
		if s == lone {
			return t.afterCapture[i].distance(a.without(i), lone)
		}
	}
	row, m := t.row(a)
	return int(t.moves[row][m.square(lone)])
}

// attack judges a position with the strong side to move.
func (t *table) resultForStrongSide(a placement, lone board.Square) Result {
	if moves := t.distance(a, lone); moves > 0 {
		return Result{Win, 2*moves - 1}
	}
	return Result{Verdict: Draw}
}

// defend judges a position with the lone royal knight to move.
func (t *table) resultForLoneKnight(a placement, lone board.Square) Result {
	guarded := t.guarded(a)
	flights := board.KnightAttacks(lone) &^ guarded
	if flights == 0 && !guarded.Has(lone) {
		return Result{Verdict: Draw}
	}
	longest := 0
	for s := range flights.All() {
		moves := t.distance(a, s)
		if moves == 0 {
			return Result{Verdict: Draw}
		}
		longest = max(longest, moves)
	}
	return Result{Loss, 2 * longest}
}
