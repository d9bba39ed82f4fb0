package boardview

import (
	"slices"
	"sync"
	"unicode/utf8"

	"errant/themes"
)

// A paint is a colour with its escape sequences precomputed. A nil paint is the
// terminal's default colour.
type paint struct {
	foreground, background string
}

func newPaint(c themes.Color) *paint {
	if c == (themes.Color{}) {
		return nil
	}
	return &paint{foreground: "\x1b[" + c.Sequence(false) + "m", background: "\x1b[" + c.Sequence(true) + "m"}
}

// A cell is one character of the screen.
type cell struct {
	char                   rune
	foreground, background *paint
}

// A grid is a rectangle of cells. The board is drawn on a grid, and not with Lip
// Gloss styles, because the largest board has five thousand cells and is redrawn
// after every key.
type grid struct {
	width int
	cells []cell
	line  []byte // a buffer for render
}

// gridPool saves a server an eighth of its garbage.
var gridPool = sync.Pool{New: func() any { return new(grid) }}

// newGrid returns a blank grid, which may be used until it is rendered.
func newGrid(width, height int) *grid {
	g := gridPool.Get().(*grid)
	g.width = width
	g.cells = slices.Grow(g.cells[:0], width*height)[:width*height]
	for i := range g.cells {
		g.cells[i] = cell{char: ' '}
	}
	return g
}

func (g *grid) at(x, y int) *cell { return &g.cells[y*g.width+x] }

func (g *grid) set(x, y int, char rune, foreground, background *paint) {
	*g.at(x, y) = cell{char: char, foreground: foreground, background: background}
}

// render returns the grid as lines of text, and gives it back to the pool. It
// reuses the strings of any previous lines that have not changed.
func (g *grid) render(previous ...string) []string {
	defer gridPool.Put(g)
	lines := make([]string, len(g.cells)/g.width)
	copy(lines, previous)
	for y := range lines {
		g.line = appendCells(g.line[:0], g.cells[y*g.width:][:g.width])
		if lines[y] != string(g.line) {
			lines[y] = string(g.line)
		}
	}
	return lines
}

// appendCells appends a row of cells as text. It writes a colour only where the
// colour changes, and resets the colours at the end.
func appendCells(out []byte, cells []cell) []byte {
	const (
		reset = "\x1b[0m"
		// Some terminals draw the black pawn as a wide emoji unless this selector follows it.
		blackPawn, textSelector = '♟', '\ufe0e'
	)
	var foreground, background *paint
	for _, c := range cells {
		showsForeground := c.char != ' '
		needsDefaultColor := c.background == nil && background != nil || showsForeground && c.foreground == nil && foreground != nil
		if needsDefaultColor {
			out = append(out, reset...)
			foreground, background = nil, nil
		}
		if c.background != background {
			background = c.background
			out = append(out, background.background...)
		}
		if showsForeground && c.foreground != foreground {
			foreground = c.foreground
			out = append(out, foreground.foreground...)
		}
		out = utf8.AppendRune(out, c.char)
		if c.char == blackPawn {
			out = utf8.AppendRune(out, textSelector)
		}
	}
	if foreground != nil || background != nil {
		out = append(out, reset...)
	}
	return out
}
