package boardview

import (
	"errant/rules"
	"errant/tui/terminal"
)

// The size of the smallest board, coordinates included.
const (
	MinWidth  = 26
	MinHeight = 9
)

// A style is a way to lay out the squares.
type style int

const (
	filled   style = iota // blocks of colour, each with a character for its piece
	seamed                // the same, with rows of half blocks between the ranks to centre the pieces
	ruled                 // lines between the squares, for want of colour
	drawn                 // blocks of colour with drawn pieces
	pictured              // blanks, with a picture over each square
)

// A layout is one size of board.
type layout struct {
	style      style
	cols, rows int // from one square to the next
}

// A character is about twice as tall as it is wide, so these look square.
// The odd widths give each square a middle column.
var (
	compact = layout{filled, 3, 1}

	solidLayouts = []layout{{drawn, 13, 6}, {drawn, 11, 5}, {drawn, 9, 4}, {drawn, 7, 3}, {seamed, 5, 2}}
	// An outline needs more pixels than the smaller squares have.
	outlinedLayouts = []layout{{drawn, 13, 6}, {drawn, 11, 5}, {filled, 7, 3}, {seamed, 5, 2}}
	glyphLayouts    = []layout{{filled, 7, 3}, {seamed, 5, 2}}
	asciiLayouts    = []layout{{filled, 11, 5}, {filled, 7, 3}, {filled, 5, 2}}
	ruledLayouts    = []layout{{ruled, 8, 4}, {ruled, 6, 2}, {ruled, 4, 2}}
)

// gutter is the width of the rank numbers' margin.
func (l layout) gutter() int {
	if l == compact || l.style == ruled {
		return 2
	}
	return 3
}

// border returns how many columns and rows lie between two squares, and outside the outermost.
func (l layout) border() (cols, rows int) {
	switch l.style {
	case ruled:
		return 1, 1
	case seamed:
		return 0, 1
	}
	return 0, 0
}

func (l layout) size() (width, height int) {
	cols, rows := l.border()
	return l.gutter() + 8*l.cols + cols, 8*l.rows + rows + 1
}

// A box is the cells that belong to one square alone.
type box struct{ x, y, width, height int }

func (b box) middle() (x, y int) { return b.x + b.width/2, b.y + b.height/2 }

// box returns the cells of the square in this column and row of the board, counted from the top left.
func (l layout) box(col, row int) box {
	cols, rows := l.border()
	return box{l.gutter() + col*l.cols + cols, row*l.rows + rows, l.cols - cols, l.rows - rows}
}

func squareIn(col, row int, flipped bool) rules.Square {
	if flipped {
		return rules.SquareAt(7-col, row)
	}
	return rules.SquareAt(col, 7-row)
}

// Board is a drawn board.
type Board struct {
	Lines         []string // each exactly Width columns wide
	Width, Height int
	Tiles         []terminal.Tile // pictures to lay over the lines

	layout  layout
	flipped bool
}

// SquareAt returns the square under a cell, counted from the board's top left
// corner. A border belongs to the square below it or to its right.
func (b Board) SquareAt(x, y int) (rules.Square, bool) {
	x -= b.layout.gutter()
	if x < 0 || y < 0 || x >= b.Width-b.layout.gutter() || y >= b.Height-1 {
		return rules.NoSquare, false
	}
	return squareIn(min(x/b.layout.cols, 7), min(y/b.layout.rows, 7), b.flipped), true
}

// CellOf returns the cell in the middle of a square.
func (b Board) CellOf(sq rules.Square) (x, y int) {
	if b.flipped {
		return b.layout.box(7-sq.File(), sq.Rank()).middle()
	}
	return b.layout.box(sq.File(), 7-sq.Rank()).middle()
}
