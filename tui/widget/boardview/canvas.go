package boardview

import (
	"slices"
	"sync"
	"unicode/utf8"

	"errant/themes"
)

// A paint is a colour with its escape sequences worked out. Nil is the terminal's own colour.
type paint struct {
	text, background string
}

func newPaint(c themes.Color) *paint {
	if c == (themes.Color{}) {
		return nil
	}
	return &paint{text: "\x1b[" + c.Sequence(false) + "m", background: "\x1b[" + c.Sequence(true) + "m"}
}

// A cell is one character of the screen.
type cell struct {
	char            rune
	ink, background *paint
}

// A canvas is a grid of cells. The board is drawn on one, and not with Lip Gloss
// styles, because the largest has five thousand cells and follows every key.
type canvas struct {
	width int
	cells []cell
	text  []byte // room for a line
}

// canvases saves a server an eighth of its garbage.
var canvases = sync.Pool{New: func() any { return new(canvas) }}

// newCanvas returns a blank canvas, which can be used until its lines are taken.
func newCanvas(width, height int) *canvas {
	c := canvases.Get().(*canvas)
	c.width, c.cells = width, slices.Grow(c.cells[:0], width*height)[:width*height]
	for i := range c.cells {
		c.cells[i] = cell{char: ' '}
	}
	return c
}

func (c *canvas) at(x, y int) *cell { return &c.cells[y*c.width+x] }

func (c *canvas) lines(earlier ...string) []string {
	defer canvases.Put(c)
	lines := make([]string, len(c.cells)/c.width)
	copy(lines, earlier)
	for y := range lines {
		if c.text = appendCells(c.text[:0], c.cells[y*c.width:][:c.width]); lines[y] != string(c.text) {
			lines[y] = string(c.text)
		}
	}
	return lines
}

// appendCells writes a colour only where it changes, and leaves none in force.
func appendCells(out []byte, cells []cell) []byte {
	const (
		reset = "\x1b[0m"
		// Some terminals draw the black pawn as a wide emoji unless it is asked for as text.
		pawn, asText = '♟', '\ufe0e'
	)
	var ink, background *paint
	for _, c := range cells {
		needsInk := c.char != ' '
		if (c.background == nil && background != nil) || (needsInk && c.ink == nil && ink != nil) {
			out, ink, background = append(out, reset...), nil, nil
		}
		if c.background != background {
			out, background = append(out, c.background.background...), c.background
		}
		if needsInk && c.ink != ink {
			out, ink = append(out, c.ink.text...), c.ink
		}
		out = utf8.AppendRune(out, c.char)
		if c.char == pawn {
			out = utf8.AppendRune(out, asText)
		}
	}
	if ink != nil || background != nil {
		out = append(out, reset...)
	}
	return out
}
