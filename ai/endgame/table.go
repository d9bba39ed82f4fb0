package endgame

import (
	"math/bits"

	"errant/rules/board"
)

// maxPieces is the most pieces that the strong side may have beside its royal knight.
const maxPieces = 2

// material lists the strong side's pieces other than the royal knight, the most
// valuable first. Unused elements are NoRole.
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

// placement is the squares of the strong side's pieces, in the order of its material.
// The square of an unused element is ignored.
type placement struct {
	royal  board.Square
	pieces [maxPieces]board.Square
}

// without returns the placement after piece i is captured.
func (a placement) without(i int) placement {
	return placement{royal: a.royal, pieces: [maxPieces]board.Square{a.pieces[1-i]}}
}

// mirror is a reflection of the board, stored as the bits that it flips in a square's
// number. Without pawns or castling, a reflected position has the same result.
type mirror board.Square

const (
	mirrorFiles mirror = 0o07
	mirrorRanks mirror = 0o70
)

// mirrorToCorner returns the mirror that brings s into the quarter a1-d4.
func mirrorToCorner(s board.Square) mirror {
	return mirror(s.File()/4)*mirrorFiles | mirror(s.Rank()/4)*mirrorRanks
}

func (m mirror) square(s board.Square) board.Square { return s ^ board.Square(m) }

// set reflects a set of squares.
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
	// moves has a row for each placement whose royal knight is in the quarter a1-d4,
	// and a column for each square of the lone royal knight. It gives the moves to mate
	// with the strong side to move, or 0 if there is no forced mate.
	moves        [][64]uint8
	longestMate  int
	afterCapture [maxPieces]*table // the ending that remains when each piece is captured
}

// row returns a placement's row in t.moves, and the mirror to apply to squares in that
// row.
func (t *table) row(a placement) (int, mirror) {
	m := mirrorToCorner(a.royal)
	royal := m.square(a.royal)
	row := royal.Rank()*4 + royal.File()
	for _, s := range a.pieces[:t.pieceCount] {
		row = row*64 + int(m.square(s))
	}
	return row, m
}

// placementOf is the inverse of row.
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

// guarded returns the squares that the strong side attacks or defends. The lone royal
// knight can be ignored as an obstacle, since its move never stays on a line.
func (t *table) guarded(a placement) board.Bitboard {
	guarded := board.KnightAttacks(a.royal)
	occupied := t.occupied(a)
	for i, s := range a.pieces[:t.pieceCount] {
		guarded |= pieceAttacks(t.material[i], s, occupied)
	}
	return guarded
}

// pieceAttacks returns the squares that a Knightmate piece other than the royal knight
// attacks.
func pieceAttacks(role board.Role, s board.Square, occupied board.Bitboard) board.Bitboard {
	if role == board.Knight {
		return board.KingAttacks(s) // the commoner
	}
	return board.Attacks(role, s, occupied)
}

// distance returns the moves to mate with the strong side to move, or 0 if there is no
// forced mate. If the lone royal knight is on the square of a piece, it has just
// captured that piece.
func (t *table) distance(a placement, lone board.Square) int {
	for i, s := range a.pieces[:t.pieceCount] {
		if s == lone {
			return t.afterCapture[i].distance(a.without(i), lone)
		}
	}
	row, m := t.row(a)
	return int(t.moves[row][m.square(lone)])
}

// resultForStrongSide returns the result of a position with the strong side to move.
func (t *table) resultForStrongSide(a placement, lone board.Square) Result {
	if moves := t.distance(a, lone); moves > 0 {
		return Result{Verdict: Win, Plies: 2*moves - 1}
	}
	return Result{Verdict: Draw}
}

// resultForLoneKnight returns the result of a position with the lone royal knight to
// move.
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
	return Result{Verdict: Loss, Plies: 2 * longest}
}
