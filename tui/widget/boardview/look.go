// Package boardview draws a chessboard at the largest size that fits, in the
// colours and characters that the terminal has. It keeps no state and knows no
// rule: a Scene goes in, and lines of text come out.
package boardview

import (
	"slices"

	"errant/play/boardscene"
	"errant/rules"
	"errant/saves"
	"errant/themes"
)

// The values of Options.Pieces. Any other means Auto.
const (
	Auto     = "auto"     // large pieces where they fit, else glyphs; letters if there is no colour
	Outlined = "outlined" // the same, but large pieces have an outline
	Glyphs   = "glyphs"   // the font's chess symbols at every size
	Letters  = "letters"  // capitals for White and small letters for Black
)

// Options are the player's choices of how pieces look.
type Options struct {
	Pieces  string
	Letters rules.Letters
	// Marks asks for characters that repeat whatever the colours show. Some themes
	// and terminals always have them.
	Marks bool
}

// Look is a theme prepared for one terminal. It never changes, so it may be shared.
type Look struct {
	terminal themes.Terminal
	options  Options
	layouts  []layout // the largest first
	signs    signs
	pictures *pictures // nil if the terminal shows none

	squares [themes.Cursor + 1][2]squarePaints // light, dark
	sides   [2]sidePaints
	shapes  [saves.ShapeColors]squarePaints

	crown, targetDot, labels     *paint
	deducedGhost, onDeducedGhost *paint
}

type squarePaints struct {
	fill, mark *paint
	// isAmbiguous is true if a less urgent tint has the same fill, which can happen with 256 colours.
	isAmbiguous bool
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
	l := &Look{terminal: terminal, options: options, layouts: solidLayouts, signs: unicodeSigns}
	l.setPaints(theme.Palette(terminal.Depth))
	switch {
	case !hasColor:
		l.layouts = gridLineLayouts
		l.signs = asciiSigns
	case terminal.ASCII:
		l.layouts = asciiLayouts
		l.signs = asciiSigns
	case options.Pieces == Glyphs, options.Pieces == Letters:
		l.layouts = glyphLayouts
	case options.Pieces == Outlined, l.anyOutlined():
		l.layouts = outlinedLayouts
		l.options.Pieces = Outlined
	}
	return l
}

// setPaints makes one paint for each distinct colour, so that paints can be compared as pointers.
func (l *Look) setPaints(palette *themes.Palette) {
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
			hasSameFill := func(other [2]squarePaints) bool { return other[shade].fill == paintOf(fill) }
			l.squares[tint][shade] = squarePaints{
				fill:        paintOf(fill),
				mark:        paintOf(palette.Mark(fill)),
				isAmbiguous: slices.ContainsFunc(l.squares[:tint], hasSameFill),
			}
		}
	}
	for side, colors := range [2]themes.PieceColors{rules.White: palette.White, rules.Black: palette.Black} {
		l.sides[side] = sidePaints{body: paintOf(colors.Body), shade: paintOf(colors.Shade), edge: paintOf(colors.Edge), outlined: colors.Outlined}
	}
	for i, color := range palette.Shapes {
		l.shapes[i] = squarePaints{fill: paintOf(color), mark: paintOf(palette.Mark(color))}
	}
	l.crown = paintOf(palette.Crown)
	l.targetDot = paintOf(palette.TargetDot)
	l.labels = paintOf(palette.Text.Muted)
	l.deducedGhost = paintOf(palette.DeducedGhost)
	l.onDeducedGhost = paintOf(palette.Mark(palette.DeducedGhost))
}

func (l *Look) paintsOf(s *boardscene.Scene, sq rules.Square) squarePaints {
	if boardscene.IsDark(sq) {
		return l.squares[s.Tint(sq)][1]
	}
	return l.squares[s.Tint(sq)][0]
}

// anyOutlined reports whether either side's own colour is too faint to show its pieces.
func (l *Look) anyOutlined() bool {
	return l.sides[rules.White].outlined || l.sides[rules.Black].outlined
}

// Size returns the size of the board that Render would draw in so many cells.
func (l *Look) Size(width, height int) (int, int) { return l.largestLayout(width, height).size() }

// HasLargePieces reports whether the board that fits in so many cells has pieces
// that are several rows tall.
func (l *Look) HasLargePieces(width, height int) bool {
	layout := l.largestLayout(width, height)
	return layout.style == spriteStyle || layout.style == pictureStyle && layout.rows > 2
}

// UsualSize is Size for the look with solid large pieces, which has the most sizes.
func UsualSize(width, height int) (int, int) { return largest(solidLayouts, width, height).size() }

func (l *Look) largestLayout(width, height int) layout { return largest(l.layouts, width, height) }

// largest returns the first layout that fits, or the compact one if none does.
func largest(layouts []layout, width, height int) layout {
	for _, candidate := range layouts {
		if w, h := candidate.size(); w <= width && h <= height {
			return candidate
		}
	}
	return compact
}

var glyphs = map[rules.Role]struct{ solid, hollow rune }{
	rules.Pawn:        {solid: '♟', hollow: '♙'},
	rules.Knight:      {solid: '♞', hollow: '♘'},
	rules.Bishop:      {solid: '♝', hollow: '♗'},
	rules.Rook:        {solid: '♜', hollow: '♖'},
	rules.Queen:       {solid: '♛', hollow: '♕'},
	rules.King:        {solid: '♚', hollow: '♔'},
	rules.Commoner:    {solid: '♚', hollow: '♔'},
	rules.RoyalKnight: {solid: '♞', hollow: '♘'},
	rules.Ghost:       {solid: '♞', hollow: '♘'},
}

// pieceCell returns a piece as one character, on a square of the given colour.
func (l *Look) pieceCell(p rules.Piece, square *paint) cell {
	side := l.sides[p.Color]
	if l.options.Pieces == Letters {
		letter := p.Letter(l.options.Letters)
		if l.anyOutlined() { // A letter cannot have an outline, so it gets its side's colour as a background.
			return cell{char: letter, foreground: side.edge, background: side.body}
		}
		return cell{char: letter, foreground: side.body, background: square}
	}
	if side.outlined || (side.body == nil && p.Color == rules.White) {
		return cell{char: glyphs[p.Role].hollow, foreground: side.edge, background: square}
	}
	return cell{char: glyphs[p.Role].solid, foreground: side.body, background: square}
}
