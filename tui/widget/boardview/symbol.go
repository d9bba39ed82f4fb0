package boardview

import "errant/rules"

// Symbol returns a role as one column of unstyled text: its chess symbol, or its
// letter if the board has letters.
func (l *Look) Symbol(role rules.Role) string {
	char := glyphs[role].solid
	if l.options.Pieces == Letters {
		char = rules.Piece{Color: rules.White, Role: role}.Letter(l.options.Letters)
	}
	return string(appendCells(nil, []cell{{char: char}}))
}

// Options returns the options in force, which the theme and the terminal may have changed.
func (l *Look) Options() Options { return l.options }
