package board

// Square is one of the 64 squares, or [NoSquare].
type Square uint8

// The squares, rank by rank from White's side.
//
//nolint:revive // A line for each rank is easier to check than 64 declarations.
const (
	A1, B1, C1, D1, E1, F1, G1, H1 Square = 8 * iota, 8*iota + 1, 8*iota + 2, 8*iota + 3, 8*iota + 4, 8*iota + 5, 8*iota + 6, 8*iota + 7
	A2, B2, C2, D2, E2, F2, G2, H2
	A3, B3, C3, D3, E3, F3, G3, H3
	A4, B4, C4, D4, E4, F4, G4, H4
	A5, B5, C5, D5, E5, F5, G5, H5
	A6, B6, C6, D6, E6, F6, G6, H6
	A7, B7, C7, D7, E7, F7, G7, H7
	A8, B8, C8, D8, E8, F8, G8, H8
)

// NoSquare means that there is no square, or that it is unknown.
const NoSquare Square = 64

// SquareAt returns the square on a file and rank counted from 0, or
// [NoSquare] off the board.
func SquareAt(file, rank int) Square {
	if file < 0 || file > 7 || rank < 0 || rank > 7 {
		return NoSquare
	}
	return Square(rank*8 + file)
}

// ParseSquare reads a name such as "e4" or "E4".
func ParseSquare(name string) (Square, bool) {
	if len(name) != 2 {
		return NoSquare, false
	}
	const lowerCaseBit = 'a' - 'A'
	s := SquareAt(int(name[0]|lowerCaseBit)-'a', int(name[1])-'1')
	return s, s != NoSquare
}

// File returns the square's file, from 0 for the a-file.
func (s Square) File() int { return int(s & 7) }

// Rank returns the square's rank, from 0 for White's first rank.
func (s Square) Rank() int { return int(s >> 3) }

// Set returns the bitboard that holds only s. It is empty for [NoSquare].
func (s Square) Set() Bitboard { return 1 << s }

// String returns a name such as "e4", or "-" for [NoSquare].
func (s Square) String() string {
	if s >= NoSquare {
		return "-"
	}
	return string([]byte{'a' + byte(s.File()), '1' + byte(s.Rank())})
}

// Relative returns s for White, and flips its rank for Black: e1 becomes e8.
func Relative(c Color, s Square) Square { return s ^ Square(c*56) }

// Ahead returns the next square in the direction of c's pawns.
func Ahead(c Color, s Square) Square { return s + 8 - Square(c)*16 }
