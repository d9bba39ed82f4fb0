package boardview

import (
	"errant/play/boardscene"
	"errant/rules"
	"errant/tui/terminal"
)

// The size of the smallest board, coordinates included.
const (
	MinWidth  = 26
	MinHeight = 9
)

// A style is a way to draw the squares.
type style int

const (
	characterStyle style = iota // blocks of colour, each with one character for its piece
	halfBlockStyle              // the same, with rows of half blocks between the ranks to centre the pieces
	gridLineStyle               // lines between the squares, for a terminal without colour
	spriteStyle                 // blocks of colour, with large pieces made of block characters
	pictureStyle                // blank cells, with a picture over each square
)

// A layout is one size of board.
type layout struct {
	style      style
	cols, rows int // the distance in cells from one square to the next
}

// A character is about twice as tall as it is wide, so these look square.
// The odd widths give each square a middle column.
var (
	compact = layout{style: characterStyle, cols: 3, rows: 1}

	solidLayouts = []layout{
		{style: spriteStyle, cols: 13, rows: 6},
		{style: spriteStyle, cols: 11, rows: 5},
		{style: spriteStyle, cols: 9, rows: 4},
		{style: spriteStyle, cols: 7, rows: 3},
		{style: halfBlockStyle, cols: 5, rows: 2},
	}
	// An outline needs more pixels than the smaller squares have.
	outlinedLayouts = []layout{
		{style: spriteStyle, cols: 13, rows: 6},
		{style: spriteStyle, cols: 11, rows: 5},
		{style: characterStyle, cols: 7, rows: 3},
		{style: halfBlockStyle, cols: 5, rows: 2},
	}
	glyphLayouts = []layout{
		{style: characterStyle, cols: 7, rows: 3},
		{style: halfBlockStyle, cols: 5, rows: 2},
	}
	asciiLayouts = []layout{
		{style: characterStyle, cols: 11, rows: 5},
		{style: characterStyle, cols: 7, rows: 3},
		{style: characterStyle, cols: 5, rows: 2},
	}
	gridLineLayouts = []layout{
		{style: gridLineStyle, cols: 8, rows: 4},
		{style: gridLineStyle, cols: 6, rows: 2},
		{style: gridLineStyle, cols: 4, rows: 2},
	}
)

// gutter returns the width of the margin that holds the rank numbers.
func (l layout) gutter() int {
	if l == compact || l.style == gridLineStyle {
		return 2
	}
	return 3
}

// border returns how many columns and rows lie between two squares, and outside the outermost.
func (l layout) border() (cols, rows int) {
	switch l.style {
	case gridLineStyle:
		return 1, 1
	case halfBlockStyle:
		return 0, 1
	}
	return 0, 0
}

// size returns the whole board's size in cells, including the coordinates.
func (l layout) size() (width, height int) {
	cols, rows := l.border()
	return l.gutter() + 8*l.cols + cols, 8*l.rows + rows + 1
}

// A box is the cells of one square, without the border that it shares with its neighbours.
type box struct{ x, y, width, height int }

func (b box) middle() (x, y int) { return b.x + b.width/2, b.y + b.height/2 }

// box returns the cells of the square in this column and row of the board, counted from the top left.
func (l layout) box(col, row int) box {
	cols, rows := l.border()
	return box{x: l.gutter() + col*l.cols + cols, y: row*l.rows + rows, width: l.cols - cols, height: l.rows - rows}
}

// Board is a rendered board.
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
	return boardscene.SquareIn(min(x/b.layout.cols, 7), min(y/b.layout.rows, 7), b.flipped), true
}

// CellOf returns the cell in the middle of a square.
func (b Board) CellOf(sq rules.Square) (x, y int) {
	if b.flipped {
		return b.layout.box(7-sq.File(), sq.Rank()).middle()
	}
	return b.layout.box(sq.File(), 7-sq.Rank()).middle()
}
