package board

import (
	"iter"
	"math/bits"
	"strings"
)

// Bitboard is a set of squares. The bit operators are its set operations.
type Bitboard uint64

// Sets of squares with a name.
const (
	AllSquares   Bitboard = 1<<64 - 1
	FileA        Bitboard = 0x0101010101010101
	FileH                 = FileA << 7
	Rank1        Bitboard = 0xff
	Rank8                 = Rank1 << 56
	BackRanks             = Rank1 | Rank8
	LightSquares Bitboard = 0x55aa55aa55aa55aa
)

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b&s.Set() != 0 }

// With returns the set with s added.
func (b Bitboard) With(s Square) Bitboard { return b | s.Set() }

// Without returns the set with s removed.
func (b Bitboard) Without(s Square) Bitboard { return b &^ s.Set() }

// Count returns the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First returns the lowest square, or [NoSquare] if the set is empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// All yields the set's squares, in order from a1 to h8.
func (b Bitboard) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := b; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// String lists the squares, as in "b1 g1".
func (b Bitboard) String() string {
	names := make([]string, 0, b.Count())
	for s := range b.All() {
		names = append(names, s.String())
	}
	return strings.Join(names, " ")
}

// Several reports whether b has more than one square.
func Several(b Bitboard) bool { return b&(b-1) != 0 }

// SameSquareColor reports whether b's squares are all light or all dark.
func SameSquareColor(b Bitboard) bool { return b&LightSquares == 0 || b&^LightSquares == 0 }

// Forward moves every square of b one rank in the direction of c's pawns.
func Forward(c Color, b Bitboard) Bitboard {
	if c == White {
		return b << 8
	}
	return b >> 8
}

// RelativeRank returns the squares of a rank, counted from 0 on c's side of the board.
func RelativeRank(c Color, rank int) Bitboard { return Rank1 << Relative(c, Square(8*rank)) }
