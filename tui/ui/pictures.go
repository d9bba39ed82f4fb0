package ui

import (
	"image"
	"slices"

	"errant/tui/terminal"
	"errant/tui/widget/boardview"
)

// A placed board is one whose pictures show wherever its text still does.
type placed struct {
	*boardview.Board
	at image.Point
}

// Board draws a board from the top left of an area, without the cost of measuring its lines.
func (c *Canvas) Board(area Rect, board boardview.Board) {
	for row := range min(board.Height, area.H) {
		c.placeRow(placed{&board, image.Pt(area.X, area.Y)}, row, board.Width)
	}
}

func (c *Canvas) placeRow(board placed, row, width int) {
	if !slices.Contains(c.boards, board) {
		c.boards = append(c.boards, board)
	}
	c.place(board.at.Y+row, span{board.at.X, board.Width, board.Lines[row], board}.within(board.at.X, board.at.X+width))
}

// placeWithInsets places a line, and the rows of any small pictures that are set in it.
func (c *Canvas) placeWithInsets(y int, s span) {
	before, inset, row, after := c.display.insets.Cut(s.text)
	if inset == nil {
		c.place(y, s)
		return
	}
	s.text = before + after
	c.placeWithInsets(y, s)
	left := Width(before)
	c.placeRow(placed{inset, image.Pt(s.x+left, y-row)}, row, s.width-left)
}

// tiles returns the parts of the boards' pictures that nothing has covered or cut off.
func (c *Canvas) tiles() (tiles []terminal.Tile) {
	for _, board := range c.boards {
		for _, tile := range board.Tiles {
			tile = tile.Moved(board.at)
			for _, tile.Visible = range c.uncovered(board, tile.Area) {
				tiles = append(tiles, tile)
			}
		}
	}
	return tiles
}

// uncovered divides what still shows of an area of a board into rectangles. It
// leaves out the window's last row, where a Sixel picture would scroll it.
func (c *Canvas) uncovered(board placed, area image.Rectangle) (parts []image.Rectangle) {
	for y := max(area.Min.Y, 0); y < min(area.Max.Y, len(c.rows)-1); y++ {
		for _, s := range c.rows[y] {
			strip := area.Intersect(image.Rect(s.x, y, s.x+s.width, y+1))
			if s.board != board || strip.Empty() {
				continue
			}
			if n := len(parts) - 1; n >= 0 && parts[n].Max == image.Pt(strip.Max.X, y) && parts[n].Min.X == strip.Min.X {
				parts[n].Max.Y++
			} else {
				parts = append(parts, strip)
			}
		}
	}
	return parts
}

// Pictures returns those that go with the view.
func (r *Root) Pictures() terminal.PictureLayer {
	layer := terminal.PictureLayer{Wanted: r.env.wantsPictures, Mode: r.env.Graphics}
	if !r.blank && r.frame != nil {
		layer.Tiles = r.frame.tiles()
	}
	return layer
}
