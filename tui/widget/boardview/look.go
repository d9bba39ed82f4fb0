// Package boardview draws a chessboard at the largest size that fits, in the
// colours and characters that the terminal has. It keeps no state and knows no
// rule: a Scene goes in, and lines of text come out.
package boardview

import (
	"slices"

	"errant/rules"
	"errant/themes"
)

// The values of Options.Pieces. Any other means Auto.
const (
	Auto     = "auto"     // drawn where there is room, else glyphs; letters without colour
	Outlined = "outlined" // the same, with drawings that have an outline
	Glyphs   = "glyphs"   // the font's chess symbols at every size
	Letters  = "letters"  // capitals for White and small letters for Black
)

// Options are the player's choices of how pieces look.
type Options struct {
	Pieces  string
	Letters rules.Letters
	// Marks asks for a character beside every colour. Some themes and terminals
	// have them unasked.
	Marks bool
}

// Look is a theme made ready for one terminal. It never changes, so it may be shared.
type Look struct {
	terminal themes.Terminal
	options  Options
	layouts  []layout // the largest first
	signs    signs
	pictures *pictures // nil if the terminal shows none

	squares [themes.Cursor + 1][2]squarePaints // light, dark
	sides   [2]sidePaints

	crown, spot, phantom, onPhantom, labels *paint
}

type squarePaints struct {
	fill, mark *paint
	// isShared is set where a less urgent tint has the same fill, as among 256 colours it may.
	isShared bool
}

type sidePaints struct {
	body, shade, edge *paint
	outlined          bool
}

// NewLook prepares a theme for a terminal.
func NewLook(theme *themes.Theme, terminal themes.Terminal, options Options) *Look {
	hasColor := terminal.Depth != themes.NoColor
	// Without colour, a hollow glyph is White on a light terminal and looks Black on a dark one.
	if terminal.ASCII || (!hasColor && options.Pieces != Glyphs) {
		options.Pieces = Letters
	}
	options.Marks = options.Marks || theme.Marks || terminal.Depth <= themes.Colors16
	l := &Look{terminal: terminal, options: options, layouts: solidLayouts, signs: fineSigns}
	l.mixPaints(theme.Palette(terminal.Depth))
	switch {
	case !hasColor:
		l.layouts, l.signs = ruledLayouts, plainSigns
	case terminal.ASCII:
		l.layouts, l.signs = asciiLayouts, plainSigns
	case options.Pieces == Glyphs, options.Pieces == Letters:
		l.layouts = glyphLayouts
	case options.Pieces == Outlined, l.anyOutlined():
		l.layouts, l.options.Pieces = outlinedLayouts, Outlined
	}
	return l
}

func (l *Look) mixPaints(palette *themes.Palette) {
	paints := map[themes.Color]*paint{}
	paintOf := func(c themes.Color) *paint {
		if paints[c] == nil {
			paints[c] = newPaint(c)
		}
		return paints[c]
	}
	for tint := range l.squares {
		for shade := range 2 {
			fill := palette.Square(themes.Tint(tint), shade == 1)
			l.squares[tint][shade] = squarePaints{paintOf(fill), paintOf(palette.Mark(fill)),
				slices.ContainsFunc(l.squares[:tint], func(other [2]squarePaints) bool { return other[shade].fill == paintOf(fill) })}
		}
	}
	for side, ink := range [2]themes.PieceColors{rules.White: palette.White, rules.Black: palette.Black} {
		l.sides[side] = sidePaints{paintOf(ink.Body), paintOf(ink.Shade), paintOf(ink.Edge), ink.Outlined}
	}
	l.crown, l.spot, l.phantom = paintOf(palette.Crown), paintOf(palette.TargetDot), paintOf(palette.DeducedGhost)
	l.onPhantom, l.labels = paintOf(palette.Mark(palette.DeducedGhost)), paintOf(palette.Text.Muted)
}

func (l *Look) paintsOf(s *Scene, sq rules.Square) squarePaints {
	if isDark(sq) {
		return l.squares[s.tint(sq)][1]
	}
	return l.squares[s.tint(sq)][0]
}

// anyOutlined reports whether either side's own colour is too faint to show its pieces.
func (l *Look) anyOutlined() bool {
	return l.sides[rules.White].outlined || l.sides[rules.Black].outlined
}

// Size returns the size of the board that Render would draw in this much room.
func (l *Look) Size(width, height int) (int, int) { return l.fit(width, height).size() }

// UsualSize is Size for a look with plain drawn pieces, which has the most sizes.
func UsualSize(width, height int) (int, int) { return largest(solidLayouts, width, height).size() }

func (l *Look) fit(width, height int) layout { return largest(l.layouts, width, height) }

func largest(layouts []layout, width, height int) layout {
	for _, candidate := range layouts {
		if w, h := candidate.size(); w <= width && h <= height {
			return candidate
		}
	}
	return compact
}

var glyphs = map[rules.Role]struct{ solid, hollow rune }{
	rules.Pawn:        {'♟', '♙'},
	rules.Knight:      {'♞', '♘'},
	rules.Bishop:      {'♝', '♗'},
	rules.Rook:        {'♜', '♖'},
	rules.Queen:       {'♛', '♕'},
	rules.King:        {'♚', '♔'},
	rules.Commoner:    {'♚', '♔'},
	rules.RoyalKnight: {'♞', '♘'},
	rules.Ghost:       {'♞', '♘'},
}

// figure returns a piece as one character, on a square of the given colour.
func (l *Look) figure(p rules.Piece, square *paint) cell {
	side := l.sides[p.Color]
	if l.options.Pieces == Letters {
		letter := p.Letter(l.options.Letters)
		if l.anyOutlined() { // a letter has no outline, so it stands on a tile
			return cell{letter, side.edge, side.body}
		}
		return cell{letter, side.body, square}
	}
	if side.outlined || (side.body == nil && p.Color == rules.White) {
		return cell{glyphs[p.Role].hollow, side.edge, square}
	}
	return cell{glyphs[p.Role].solid, side.body, square}
}
