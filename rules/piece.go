package rules

import (
	"slices"
	"strings"
	"unicode"

	"errant/rules/board"
)

type (
	// Square is one of the 64 squares, or [NoSquare]. Its methods are File and
	// Rank, counted from 0, Set and String.
	Square = board.Square

	// Squares is a set of squares. Its methods are Has, With, Without, Count,
	// First, All and String, and the bit operators are its set operations.
	Squares = board.Bitboard

	// Color is a side. Its methods are Other, String and Title.
	Color = board.Color
)

// The two sides.
const (
	White = board.White
	Black = board.Black
)

// NoSquare stands where there is no square, or none is known. The squares
// themselves count up to it from 0, rank by rank from a1 to h8.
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

// Letters is one of the two ways to write Knightmate's pieces. The other games
// are written alike in both.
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
	name    string
	letters string     // by Letters
	place   board.Role // the orthodox piece that it stands in for
}{
	NoRole:      {"nothing", "--", board.NoRole},
	Pawn:        {"pawn", "PP", board.Pawn},
	Knight:      {"knight", "NN", board.Knight},
	Bishop:      {"bishop", "BB", board.Bishop},
	Rook:        {"rook", "RR", board.Rook},
	Queen:       {"queen", "QQ", board.Queen},
	King:        {"king", "KK", board.King},
	Commoner:    {"commoner", "MK", board.Knight},
	RoyalKnight: {"royal knight", "KN", board.King},
	Ghost:       {"ghost", "GG", board.Knight},
}

// String returns the role's name, such as "royal knight".
func (r Role) String() string { return roles[r.known()].name }

// Letter returns the role's capital letter.
func (r Role) Letter(letters Letters) byte { return roles[r.known()].letters[letters&1] }

// Orthodox returns the orthodox piece that the role replaces: the knight for a
// commoner or a ghost, and the king for a royal knight.
func (r Role) Orthodox() board.Role { return roles[r.known()].place }

func (r Role) known() Role {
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
