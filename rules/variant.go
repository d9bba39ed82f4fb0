package rules

import (
	"fmt"
	"slices"
	"strings"

	"errant/internal/game/board"
)

// Variant is one of the games.
type Variant uint8

// The variants. Chess is the base that the event starts from.
const (
	Chess Variant = iota
	Peaceful
	PeacefulEvent
	Knightmate
	Ghostrider
)

// definition is all that sets a variant apart. Each has a file of its own.
type definition struct {
	name, title, goal string
	aliases           []string
	minor, royal      Role // what stands in for the knight and the king
	hidden            bool
	begin             func(Variant, board.Setup) (referee, error)
}

func (v Variant) definition() *definition {
	switch v {
	case Peaceful:
		return &peaceful
	case PeacefulEvent:
		return &peacefulEvent
	case Knightmate:
		return &knightmate
	case Ghostrider:
		return &ghostrider
	default:
		return &chess
	}
}

// Variants lists the variants in the order that a menu shows them.
func Variants() []Variant { return []Variant{Peaceful, PeacefulEvent, Knightmate, Ghostrider, Chess} }

// ParseVariant reads a variant's name or title, in any letter case.
func ParseVariant(name string) (Variant, error) {
	wanted := squeeze(name)
	for _, v := range Variants() {
		d := v.definition()
		if wanted == squeeze(d.name) || wanted == squeeze(d.title) || slices.Contains(d.aliases, wanted) {
			return v, nil
		}
	}
	return Chess, fmt.Errorf("unknown variant %.40q: the games are peaceful, peaceful-event, knightmate and ghostrider", name)
}

// squeeze drops what varies in how people write a name.
func squeeze(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return strings.ContainsRune(" \t\u00a0-_(),", r)
	}), "")
}

// String returns the name used in files and on the command line.
func (v Variant) String() string { return v.definition().name }

// Title returns the name shown to people.
func (v Variant) Title() string { return v.definition().title }

// Goal says in one line what the game is about.
func (v Variant) Goal() string { return v.definition().goal }

// Hidden reports whether the players know less than the referee.
func (v Variant) Hidden() bool { return v.definition().hidden }

// Roles lists the variant's pieces, the royal one first and the pawn last.
func (v Variant) Roles() []Role {
	return []Role{v.role(board.King), Queen, Rook, Bishop, v.role(board.Knight), Pawn}
}

// Promotions lists what a pawn may become, the queen first.
func (v Variant) Promotions() []Role { return []Role{Queen, Rook, Bishop, v.role(board.Knight)} }

// Start returns the usual starting position.
func (v Variant) Start() Setup {
	start := board.Start(board.Orthodox)
	return v.setup(start.Setup())
}

// role returns the piece that stands in for an orthodox one.
func (v Variant) role(place board.Role) Role {
	d := v.definition()
	return [...]Role{NoRole, Pawn, d.minor, Bishop, Rook, Queen, d.royal}[place]
}

func (v Variant) has(r Role) bool { return r != NoRole && v.role(r.place()) == r }

func (v Variant) piece(p board.Piece) Piece { return Piece{p.Color(), v.role(p.Role())} }

func (v Variant) alphabet(letters Letters) board.Alphabet {
	var alphabet []byte
	for place := board.Pawn; place <= board.King; place++ {
		alphabet = append(alphabet, v.role(place).Letter(letters))
	}
	return board.Alphabet(alphabet)
}
