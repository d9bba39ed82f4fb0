package boardview

import (
	"image"
	"slices"

	"errant/play/boardscene"
	"errant/rules"
	"errant/themes"
	"errant/tui/terminal"
)

// The limits of a square's side, in pixels. Smaller pieces are harder to read than the
// font's, and larger ones only cost more to send.
const minSquarePixels, maxSquarePixels = 16, 256

// pictures is what a look needs to draw its boards as pictures.
type pictures struct {
	style  boardscene.Style
	cell   terminal.CellSize
	inline *InlinePictures
}

// WithPictures returns the look for one terminal that shows pictures, in cells
// of this size. Its boards have a tile for each square, over blank text.
func (l *Look) WithPictures(theme *themes.Theme, cell terminal.CellSize, inline *InlinePictures) *Look {
	const maxRows = 9
	look := *l
	look.pictures = &pictures{
		style:  boardscene.StyleOf(theme, l.options.Marks),
		cell:   cell,
		inline: inline,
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
func (p *pictures) tile(s *boardscene.Scene, sq rules.Square, b box) terminal.Tile {
	square := s.Picture(sq, p.style)
	area := image.Rect(b.x, b.y, b.x+b.width, b.y+b.height)
	return terminal.Tile{Picture: square, Area: area, Visible: area, Transient: slices.ContainsFunc(square.Floating[:], isBetweenSquares)}
}
