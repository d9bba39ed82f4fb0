package ui

import (
	"image"
	"slices"

	"errant/tui/terminal"
	"errant/tui/widget/boardview"
)

// A placedBoard is a board at a position on the canvas. Its pictures are shown
// wherever its lines of text have not been covered.
type placedBoard struct {
	*boardview.Board
	topLeft image.Point
}

// Board draws a board from the top left of an area. Unlike Lines it shows the
// board's pictures, and does not spend time measuring the text.
func (c *Canvas) Board(area Rect, board boardview.Board) {
	placed := placedBoard{Board: &board, topLeft: image.Pt(area.X, area.Y)}
	for row := range min(board.Height, area.H) {
		c.insertBoardRow(placed, row, board.Width)
	}
}

// insertBoardRow draws the first maxWidth columns of one of a board's lines.
func (c *Canvas) insertBoardRow(board placedBoard, row, maxWidth int) {
	if !slices.Contains(c.boards, board) {
		c.boards = append(c.boards, board)
	}
	line := span{x: board.topLeft.X, width: board.Width, text: board.Lines[row], board: board}
	c.insert(board.topLeft.Y+row, line.clip(line.x, line.x+maxWidth))
}

// insertWithInlinePictures draws a line of text, and over it a row of each small
// picture that is embedded in it. See [boardview.InlinePictures].
func (c *Canvas) insertWithInlinePictures(y int, s span) {
	before, picture, row, after := c.display.inlinePictures.CutTag(s.text)
	if picture == nil {
		c.insert(y, s)
		return
	}
	s.text = before + after
	c.insertWithInlinePictures(y, s)
	offset := Width(before)
	c.insertBoardRow(placedBoard{Board: picture, topLeft: image.Pt(s.x+offset, y-row)}, row, s.width-offset)
}

// visibleTiles returns the parts of the boards' pictures that are neither covered nor cut off.
func (c *Canvas) visibleTiles() (tiles []terminal.Tile) {
	for _, board := range c.boards {
		for _, tile := range board.Tiles {
			tile = tile.Moved(board.topLeft)
			for _, part := range c.uncoveredParts(board, tile.Area) {
				tile.Visible = part
				tiles = append(tiles, tile)
			}
		}
	}
	return tiles
}

// uncoveredParts returns the rectangles within an area where the board still shows.
// It leaves out the window's last row, where a Sixel picture would cause scrolling.
func (c *Canvas) uncoveredParts(board placedBoard, area image.Rectangle) (parts []image.Rectangle) {
	for y := max(area.Min.Y, 0); y < min(area.Max.Y, len(c.rows)-1); y++ {
		for _, s := range c.rows[y] {
			strip := area.Intersect(image.Rect(s.x, y, s.end(), y+1))
			if s.board != board || strip.Empty() {
				continue
			}
			if last := len(parts) - 1; last >= 0 && isDirectlyAbove(parts[last], strip) {
				parts[last].Max.Y++
			} else {
				parts = append(parts, strip)
			}
		}
	}
	return parts
}

// isDirectlyAbove reports whether two rectangles touch and span the same columns.
func isDirectlyAbove(upper, lower image.Rectangle) bool {
	return upper.Max.Y == lower.Min.Y && upper.Min.X == lower.Min.X && upper.Max.X == lower.Max.X
}
