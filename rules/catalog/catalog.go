// Package catalog holds the one description of each variant, which menus, forms,
// help, settings, the command line and UCI all read. Package rules fills it in
// from its file for each variant.
package catalog

import (
	"sync/atomic"

	"errant/rules/board"
)

// A Description is what the rest of the program needs to know of a variant.
type Description struct {
	// Name is for files and the command line, and Title and Goal are for people.
	Name, Title, Goal string
	// Aliases are other names that records use, in small letters with no spaces.
	Aliases []string
	// Place orders the menus, from 1. With none, the variant is not offered there.
	Place int
	// Form is set if the variant is only another way to begin some other game.
	Form Form
	// Emblem is the starting square of the piece that stands for the game.
	Emblem board.Square
	// Moves explains the actions that orthodox chess lacks.
	Moves []Term

	// Movement is how the pieces move at the start, unless the variant is Hidden.
	Movement board.Rules
	// Hidden means that the players know less than the referee.
	Hidden bool
	// Event means that a player may change the rules in the middle of a game.
	Event bool

	// PlayedAs names the built-in variant whose pieces and referee this one has.
	PlayedAs uint8
}

// A Form shares its game's rules page, puzzles and entry in the main menu.
type Form struct {
	// Of is the game's name.
	Of string
	// Label and Note offer the form in the new-game form's row "Begins".
	Label, Note string
}

// A Term is a line of help: something to type or look for, and its meaning.
type Term struct{ Example, Meaning string }

// entries is indexed by rules.Variant, a type that this package lies below.
var entries [256]atomic.Pointer[Description]

var unknown = Description{Name: "unknown", Title: "Unknown variant"}

// Of returns the description of a rules.Variant. It must not be changed.
func Of[Variant ~uint8](v Variant) *Description {
	if d := entries[v].Load(); d != nil {
		return d
	}
	return &unknown
}

// Len is the number of variants, which count up from 0.
func Len() (n int) {
	for entries[n].Load() != nil {
		n++
	}
	return n
}

// Register adds a variant under the next number. Only a test withdraws one.
func Register(d Description) (withdraw func()) {
	entry := &entries[Len()]
	entry.Store(&d)
	return func() { entry.Store(nil) }
}
