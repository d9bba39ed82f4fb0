package rules

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"errant/rules/board"
	"errant/rules/catalog"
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
	builtIn // how many there are
)

// definition is all that sets a variant apart. Each has a file of its own.
type definition struct {
	catalog.Description
	minor, royal Role // what stands in for the knight and the king
	begin        func(Variant, board.Setup) (referee, error)
}

// definitions is in the order of the constants. The conversion does not compile
// without one for each.
var definitions = [builtIn]*definition([...]*definition{&chess, &peaceful, &peacefulEvent, &knightmate, &ghostrider}) //nolint:unconvert // it checks the length

func init() {
	for v, d := range definitions {
		d.PlayedAs = uint8(v)
		catalog.Register(d.Description)
	}
}

func (v Variant) definition() *definition { return definitions[catalog.Of(v).PlayedAs] }

// Variants lists the variants in the order that a menu shows them.
func Variants() []Variant {
	all := make([]Variant, catalog.Len())
	for i := range all {
		all[i] = Variant(i)
	}
	place := func(v Variant) int { return cmp.Or(catalog.Of(v).Place, math.MaxInt) }
	slices.SortStableFunc(all, func(a, b Variant) int { return cmp.Compare(place(a), place(b)) })
	return all
}

// Games is [Variants] without orthodox chess, and without those that are only a
// form of another.
func Games() []Variant {
	return slices.DeleteFunc(Variants(), func(v Variant) bool { return catalog.Of(v).Place == 0 || v.Game() != v })
}

// Game returns what v is a form of, as the event is of Peaceful Knights, or else v.
func (v Variant) Game() Variant {
	for game := range Variant(catalog.Len()) {
		if game.String() == catalog.Of(v).Form.Of {
			return game
		}
	}
	return v
}

// ParseVariant reads a variant's name or title, in any letter case.
func ParseVariant(name string) (Variant, error) {
	wanted := squeeze(name)
	var offered []string
	for _, v := range Variants() {
		d := catalog.Of(v)
		if wanted == squeeze(d.Name) || wanted == squeeze(d.Title) || slices.Contains(d.Aliases, wanted) {
			return v, nil
		}
		if d.Place > 0 {
			offered = append(offered, d.Name)
		}
	}
	last := len(offered) - 1
	return Chess, fmt.Errorf("unknown variant %.40q: the games are %s and %s", name, strings.Join(offered[:last], ", "), offered[last])
}

// squeeze drops what varies in how people write a name.
func squeeze(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return strings.ContainsRune(" \t\u00a0-_(),", r)
	}), "")
}

// String returns the name used in files and on the command line.
func (v Variant) String() string { return catalog.Of(v).Name }

// Title returns the name shown to people.
func (v Variant) Title() string { return catalog.Of(v).Title }

// Goal says in one line what the game is about.
func (v Variant) Goal() string { return catalog.Of(v).Goal }

// Hidden reports whether the players know less than the referee.
func (v Variant) Hidden() bool { return catalog.Of(v).Hidden }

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
