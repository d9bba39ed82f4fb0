package boardview

import (
	"image"
	"slices"

	"errant/rules"
	"errant/themes"
	"errant/themes/vectorart"
	"errant/tui/terminal"
)

// The limits of a square's side, in pixels. Smaller pieces are harder to read than the
// font's, and larger ones only cost more to send.
const minSquarePixels, maxSquarePixels = 16, 256

// pictures is what a look needs to draw its boards as pictures.
type pictures struct {
	palette *themes.Palette
	colors  vectorart.Colors
	cell    terminal.CellSize
	inline  *InlinePictures
	marks   bool
}

// WithPictures returns the look for one terminal that shows pictures, in cells
// of this size. Its boards have a tile for each square, over blank text.
func (l *Look) WithPictures(theme *themes.Theme, cell terminal.CellSize, inline *InlinePictures) *Look {
	const maxRows = 9
	look := *l
	look.pictures = &pictures{
		palette: theme.Palette(themes.TrueColor),
		colors:  vectorart.ColorsOf(theme),
		cell:    cell,
		inline:  inline,
		marks:   l.options.Marks,
	}
	look.layouts = nil
	for rows := min(maxRows, maxSquarePixels/cell.Height); look.picturesFit(rows); rows-- {
		look.layouts = append(look.layouts, look.pictures.layout(rows))
	}
	return &look
}

// layout returns the layout whose squares are so many rows tall. A square is a
// whole number of cells wide, so that every click belongs to one square.
func (p *pictures) layout(rows int) layout {
	cols := (rows*p.cell.Height + p.cell.Width/2) / p.cell.Width // rounded to the nearest
	return layout{style: pictureStyle, cols: cols, rows: rows}
}

// picturesFit reports whether pictures are in use, and would be legible in so many rows.
func (l *Look) picturesFit(rows int) bool {
	return l.pictures != nil && rows*l.pictures.cell.Height >= minSquarePixels
}

// tile returns the picture of a square, placed over the cells of a box.
func (p *pictures) tile(s *Scene, sq rules.Square, b box) terminal.Tile {
	square := vectorart.Square{
		Colors:   p.colors,
		Fill:     p.palette.Square(s.pictureTint(sq), isDark(sq)),
		Piece:    s.Pieces[sq],
		Hidden:   s.Hidden.Has(sq),
		Shared:   s.Shared.Has(sq),
		Haze:     hazeDensity(s.Tracker[sq]),
		Likely:   s.trackerTint(sq) == themes.GhostOften,
		Cursor:   s.Cursor.Has(sq),
		Target:   s.Targets.Has(sq) && !s.Tries.Has(sq),
		Try:      s.Tries.Has(sq),
		Stepper:  s.Steppers.Has(sq),
		Offered:  s.Offered.Has(sq),
		Check:    s.Check.Has(sq),
		Floating: s.floatingOver(sq),
		Shapes:   s.shapes.Over(s.onScreen(sq)),
	}
	if p.marks {
		square.Sign = s.pictureTint(sq)
	}
	for kind, moves := range s.arrows {
		isLastTurn := kind == int(vectorart.Stepped) || kind == int(vectorart.Played)
		if isLastTurn && (s.arrows[vectorart.Suggested] != [2]rules.Move{} || s.shapes != "") {
			continue // Four arrows would be too many to read.
		}
		for _, move := range moves {
			if move.From != move.To && !square.Offered {
				square.Arrows.Add(vectorart.Arrow{Kind: vectorart.ArrowKind(kind), From: s.offset(sq, move.From), To: s.offset(sq, move.To)})
			}
		}
	}
	area := image.Rect(b.x, b.y, b.x+b.width, b.y+b.height)
	return terminal.Tile{Picture: square, Area: area, Visible: area, Transient: slices.ContainsFunc(square.Floating[:], isBetweenSquares)}
}

// offset returns how many squares to the right and down one square is from another, on the screen.
func (s *Scene) offset(from, to rules.Square) image.Point {
	offset := image.Pt(to.File()-from.File(), from.Rank()-to.Rank())
	if s.Flipped {
		return offset.Mul(-1)
	}
	return offset
}

// pictureTint is like tint, but leaves out what a picture shows with a dot, a glow or an arrow.
func (s *Scene) pictureTint(sq rules.Square) themes.Tint {
	switch {
	case s.Offered.Has(sq) && s.Cursor.Has(sq):
		return themes.Cursor
	case s.Selected.Has(sq), s.Offered.Has(sq):
		return themes.Selected
	case s.Cursor.Has(sq):
		return themes.Cursor
	case s.Hint.Has(sq) && !s.hasArrow(vectorart.Suggested, sq):
		return themes.Hint
	case s.Line.Has(sq) && s.arrows[vectorart.Checking][0] == rules.Move{}:
		return themes.CheckLine
	case s.isStepSquare(sq):
		return themes.KnightStep
	case s.Last.Has(sq):
		return themes.LastTurn
	}
	return themes.Plain
}

// hasArrow reports whether an arrow of this kind starts or ends on the square.
func (s *Scene) hasArrow(kind vectorart.ArrowKind, sq rules.Square) bool {
	return touches(s.arrows[kind][0], sq) || touches(s.arrows[kind][1], sq)
}

// hazeDensity turns the share of placements that have a ghost on a square into
// the density of its glow. There are only a few steps, so that a small change in
// the odds sends no new picture. The widest step is the one from "maybe" to "likely".
// Only certainty gives 1.
func hazeDensity(share float64) float64 {
	switch {
	case share >= 1:
		return 1
	case share >= 0.75:
		return 0.85
	case share >= 2*likelyShare:
		return 0.75
	case share >= likelyShare:
		return 0.65
	case share >= likelyShare/4:
		return 0.33
	case share > 0:
		return 0.2
	}
	return 0
}
