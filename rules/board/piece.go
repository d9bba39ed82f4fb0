package board

// Color is a side.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "white" or "black".
func (c Color) String() string { return [...]string{"white", "black"}[c&1] }

// Title returns "White" or "Black".
func (c Color) Title() string { return [...]string{"White", "Black"}[c&1] }

// Role is a kind of piece, named after the orthodox piece that it replaces. In
// Knightmate, King means the royal knight and Knight means the commoner.
type Role uint8

// The roles. RoleCount sizes an array that is indexed by them.
const (
	NoRole Role = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
	RoleCount
)

// Piece is a role with a colour. The zero value is an empty square.
type Piece uint8

// NoPiece is an empty square. PieceCount sizes an array indexed by Piece.
const (
	NoPiece    Piece = 0
	PieceCount Piece = 16
)

// MakePiece returns c's piece of a role.
func MakePiece(c Color, r Role) Piece { return Piece(c)<<3 | Piece(r) }

// Role returns the piece's role.
func (p Piece) Role() Role { return Role(p & 7) }

// Color returns the piece's side.
func (p Piece) Color() Color { return Color(p>>3) & 1 }

// Rules selects how the pieces move.
type Rules uint8

// The rule sets.
const (
	Orthodox Rules = iota
	Knightmate
	Peaceful
)

// Alphabet returns the piece letters that files and engine protocols use.
func (r Rules) Alphabet() Alphabet {
	if r == Knightmate {
		return "PMBRQK"
	}
	return "PNBRQK"
}

func (r Rules) royalName() string {
	if r == Knightmate {
		return "royal knight"
	}
	return "king"
}
