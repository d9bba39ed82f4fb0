package rules

import (
	"slices"
	"strings"
	"unicode"

	"errant/rules/board"
)

type (
	// Square is one of the 64 squares, or [NoSquare].
	Square = board.Square

	// Squares is a set of squares. The bit operators are its set operations.
	Squares = board.Bitboard

	// Color is White or Black.
	Color = board.Color
)

// The two sides.
const (
	White = board.White
	Black = board.Black
)

// NoSquare means that there is no square, or that it is unknown. The real squares
// are numbered from 0 to 63, rank by rank from a1 to h8.
const NoSquare = board.NoSquare

// SquareAt returns the square on a file and rank counted from 0, or [NoSquare]
// off the board.
func SquareAt(file, rank int) Square { return board.SquareAt(file, rank) }

// ParseSquare reads a name such as "e4" or "E4".
func ParseSquare(name string) (Square, bool) { return board.ParseSquare(name) }

// Role is a kind of piece.
type Role uint8

// The roles of all the games.
const (
	NoRole Role = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
	Commoner
	RoyalKnight
	Ghost
)

// Letters selects one of the two sets of letters for Knightmate's pieces. It makes
// no difference in the other games.
type Letters uint8

// The sets of letters.
const (
	EngineLetters   Letters = iota // K for the royal knight, M for the commoner
	InventorLetters                // N for the royal knight, K for the commoner
)

var letterNames = [...]string{EngineLetters: "engine", InventorLetters: "inventor"}

// ParseLetters reads "engine" or "inventor", in any letter case.
func ParseLetters(name string) (Letters, bool) {
	i := slices.Index(letterNames[:], strings.ToLower(name))
	return Letters(max(i, 0)), i >= 0
}

// String returns the name used in settings and on the command line.
func (l Letters) String() string { return letterNames[l&1] }

var roles = [...]struct {
	name     string
	letters  string // indexed by Letters
	orthodox board.Role
}{
	NoRole:      {name: "nothing", letters: "--", orthodox: board.NoRole},
	Pawn:        {name: "pawn", letters: "PP", orthodox: board.Pawn},
	Knight:      {name: "knight", letters: "NN", orthodox: board.Knight},
	Bishop:      {name: "bishop", letters: "BB", orthodox: board.Bishop},
	Rook:        {name: "rook", letters: "RR", orthodox: board.Rook},
	Queen:       {name: "queen", letters: "QQ", orthodox: board.Queen},
	King:        {name: "king", letters: "KK", orthodox: board.King},
	Commoner:    {name: "commoner", letters: "MK", orthodox: board.Knight},
	RoyalKnight: {name: "royal knight", letters: "KN", orthodox: board.King},
	Ghost:       {name: "ghost", letters: "GG", orthodox: board.Knight},
}

// String returns the role's name, such as "royal knight".
func (r Role) String() string { return roles[r.orNone()].name }

// Letter returns the role's capital letter.
func (r Role) Letter(letters Letters) byte { return roles[r.orNone()].letters[letters&1] }

// Orthodox returns the orthodox piece that the role replaces: the knight for a
// commoner or a ghost, and the king for a royal knight.
func (r Role) Orthodox() board.Role { return roles[r.orNone()].orthodox }

// orNone replaces a value that is out of range with NoRole.
func (r Role) orNone() Role {
	if int(r) >= len(roles) {
		return NoRole
	}
	return r
}

// Piece is a role with a colour. The zero value is an empty square.
type Piece struct {
	Color Color
	Role  Role
}

// String returns a name such as "white rook", or "nothing".
func (p Piece) String() string {
	if p.Role == NoRole {
		return p.Role.String()
	}
	return p.Color.String() + " " + p.Role.String()
}

// Letter returns the piece's letter, which is a capital for White.
func (p Piece) Letter(letters Letters) rune {
	letter := rune(p.Role.Letter(letters))
	if p.Color == Black {
		return unicode.ToLower(letter)
	}
	return letter
}
