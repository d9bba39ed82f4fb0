package rules

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules/board"
	"errant/rules/text"
)

// Variant identifies a set of rules.
type Variant uint8

// The variants. Chess is orthodox chess, which [PeacefulEvent] starts as.
const (
	Chess Variant = iota
	Peaceful
	PeacefulEvent
	Knightmate
	Ghostrider
	variantCount
)

// Description holds the facts that distinguish a variant. Menus, forms, help,
// settings, the command line and UCI all read them from here.
type Description struct {
	// Name identifies the variant in files and on the command line.
	Name string
	// Title and Goal are the name and the one-line summary that people see.
	Title, Goal string
	// Aliases are other names found in records, in lower case without spaces.
	Aliases []string
	// Form is set if the variant is only another way to begin a main game.
	Form *Form
	// Emblem is the starting square of the piece that menus draw for the game.
	Emblem Square
	// Moves is the help for the actions that orthodox chess lacks.
	Moves []HelpTerm

	// Movement is how the pieces move at the start. A Hidden variant ignores it.
	Movement board.Rules
	// Hidden means that the players know less than the referee.
	Hidden bool
	// Event means that a player may start Peaceful Knights in mid-game.
	Event bool

	// minor and royal are the pieces that replace the knight and the king.
	minor, royal Role
}

// Form describes a variant that is another way to begin a main game. It shares
// that game's rules page, puzzles and entry in the main menu.
type Form struct {
	// Of is the main game.
	Of Variant
	// Label and Note are its option and explanation on the new-game screen.
	Label, Note string
}

// HelpTerm is a line of help: something to type or look for, and its meaning.
type HelpTerm struct{ Example, Meaning string }

var descriptions = [variantCount]*Description{
	Chess:         &orthodox,
	Peaceful:      &peaceful,
	PeacefulEvent: &peacefulEvent,
	Knightmate:    &knightmate,
	Ghostrider:    &ghostrider,
}

var unknownVariant = Description{Name: "unknown", Title: "Unknown variant", minor: Knight, royal: King}

// Description returns the facts about the variant. Callers must not modify them.
func (v Variant) Description() *Description {
	if v >= variantCount {
		return &unknownVariant
	}
	return descriptions[v]
}

// Variants lists all the variants, in menu order.
func Variants() []Variant {
	return []Variant{Peaceful, PeacefulEvent, Knightmate, Ghostrider, Chess}
}

// Games lists the main games, in menu order. It leaves out orthodox chess and
// every variant that is a [Form] of another.
func Games() []Variant {
	return slices.DeleteFunc(Variants(), func(v Variant) bool { return v == Chess || v.Game() != v })
}

// Game returns the main game that v is a [Form] of, or v itself if it is not one.
func (v Variant) Game() Variant {
	if form := v.Description().Form; form != nil {
		return form.Of
	}
	return v
}

// ParseVariant reads a variant's name, title or alias, in any letter case.
func ParseVariant(name string) (Variant, error) {
	wanted := normalizeName(name)
	var offered []string
	for _, v := range Variants() {
		d := v.Description()
		if wanted == normalizeName(d.Name) || wanted == normalizeName(d.Title) || slices.Contains(d.Aliases, wanted) {
			return v, nil
		}
		if v != Chess {
			offered = append(offered, d.Name)
		}
	}
	return Chess, fmt.Errorf("unknown variant %.40q: the games are %s", name, text.List(offered, "and"))
}

// normalizeName lower-cases a name and removes its spaces and punctuation.
func normalizeName(name string) string {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\u00a0-_(),", r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isSeparator), "")
}

// String returns the name used in files and on the command line.
func (v Variant) String() string { return v.Description().Name }

// Title returns the name shown to people.
func (v Variant) Title() string { return v.Description().Title }

// Goal says in one line what the game is about.
func (v Variant) Goal() string { return v.Description().Goal }

// Hidden reports whether the players know less than the referee.
func (v Variant) Hidden() bool { return v.Description().Hidden }

// Roles lists the variant's pieces, the royal one first and the pawn last.
func (v Variant) Roles() []Role {
	return []Role{v.Role(board.King), Queen, Rook, Bishop, v.Role(board.Knight), Pawn}
}

// Promotions lists what a pawn may become, the queen first.
func (v Variant) Promotions() []Role { return []Role{Queen, Rook, Bishop, v.Role(board.Knight)} }

// Start returns the usual starting position.
func (v Variant) Start() Setup {
	start := board.Start(board.Orthodox)
	return v.FromBoard(start.Setup())
}

// Role returns the variant's piece that replaces an orthodox one. In Knightmate,
// for example, the knight is replaced by the commoner.
func (v Variant) Role(orthodox board.Role) Role {
	d := v.Description()
	return [...]Role{NoRole, Pawn, d.minor, Bishop, Rook, Queen, d.royal}[orthodox]
}

// has reports whether r is one of the variant's pieces.
func (v Variant) has(r Role) bool { return r != NoRole && v.Role(r.Orthodox()) == r }

// piece is [Variant.Role] for a piece with a colour.
func (v Variant) piece(p board.Piece) Piece { return Piece{Color: p.Color(), Role: v.Role(p.Role())} }

// alphabet returns the letters of the variant's pieces in a FEN.
func (v Variant) alphabet(letters Letters) board.Alphabet {
	var alphabet []byte
	for role := board.Pawn; role <= board.King; role++ {
		alphabet = append(alphabet, v.Role(role).Letter(letters))
	}
	return board.Alphabet(alphabet)
}
