package ui

import (
	"math"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"errant/rules"
)

// Rect is a rectangle of cells; the window's top left cell is 0,0.
type Rect struct{ X, Y, W, H int }

// Has reports whether the cell lies in the rectangle.
func (r Rect) Has(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Row is the rectangle's i-th line.
func (r Rect) Row(i int) Rect { return Rect{r.X, r.Y + i, r.W, 1} }

// CutTop removes up to n lines from the top and returns them.
func (r *Rect) CutTop(n int) Rect {
	n = min(max(n, 0), r.H)
	r.Y, r.H = r.Y+n, r.H-n
	return Rect{r.X, r.Y - n, r.W, n}
}

// CutBottom removes up to n lines from the bottom and returns them.
func (r *Rect) CutBottom(n int) Rect {
	n = min(max(n, 0), r.H)
	r.H -= n
	return Rect{r.X, r.Y + r.H, r.W, n}
}

// CutLeft removes up to n columns from the left and returns them.
func (r *Rect) CutLeft(n int) Rect {
	n = min(max(n, 0), r.W)
	r.X, r.W = r.X+n, r.W-n
	return Rect{r.X - n, r.Y, n, r.H}
}

// Centre is a rectangle of at most w by h in the middle of r.
func (r Rect) Centre(w, h int) Rect {
	w, h = min(w, r.W), min(h, r.H)
	return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h}
}

// A Canvas is one frame being drawn. Whatever falls outside the window is cut
// off, and later drawing covers earlier.
type Canvas struct {
	undeduced *rules.View // whose tracker the frame has had to do without

	Styles  *Styles
	display *Display
	bounds  Rect
	rows    [][]span
	zones   []zone
	boards  []placed
}

// A span is text on a row. The spans of a row are in order and never overlap.
type span struct {
	x, width int
	text     string
	board    placed // that it is a line of, if any
}

type zone struct {
	area Rect
	msg  tea.Msg
}

// NewCanvas returns a blank frame the size of the window.
func NewCanvas(env *Env) *Canvas {
	c := &Canvas{}
	c.reset(env.Display)
	return c
}

// reset blanks the canvas for another frame, which will need much the same memory.
func (c *Canvas) reset(d *Display) {
	if len(c.rows) != d.Height {
		c.rows = make([][]span, d.Height)
	}
	for y, row := range c.rows {
		c.rows[y] = emptied(row)
	}
	*c = Canvas{Styles: &d.Styles, display: d, bounds: Rect{W: d.Width, H: d.Height}, rows: c.rows, zones: emptied(c.zones), boards: emptied(c.boards)}
}

func emptied[T any](list []T) []T { return slices.Delete(list, 0, len(list)) }

// Bounds is the whole window.
func (c *Canvas) Bounds() Rect { return c.bounds }

// Put draws one line of styled text from a cell, and returns its width.
func (c *Canvas) Put(x, y int, text string) int { return c.put(x, y, text, math.MaxInt) }

// put clips the text to some room. Measuring is much of a frame's cost, so it does that once.
func (c *Canvas) put(x, y int, text string, room int) int {
	if c.display.ASCII {
		text = strings.Map(asciiSymbol, text)
	}
	if strings.ContainsRune(text, '\n') || strings.ContainsRune(text, '\r') || strings.ContainsRune(text, '\t') {
		text = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(text)
	}
	width := Width(text)
	if width > room {
		return c.put(x, y, Clip(text, room), math.MaxInt)
	}
	c.placeWithInsets(y, span{x: x, width: width, text: text})
	return width
}

// Lines draws styled lines from the top of an area, clipped to it.
func (c *Canvas) Lines(area Rect, lines ...string) {
	for i, line := range lines[:max(min(len(lines), area.H), 0)] {
		c.put(area.X, area.Y+i, line, area.W)
	}
}

// Centred is Lines with each line in the middle of the area's width.
func (c *Canvas) Centred(area Rect, lines ...string) {
	for i, line := range lines[:max(min(len(lines), area.H), 0)] {
		line = Clip(line, area.W)
		c.Put(area.X+(area.W-Width(line))/2, area.Y+i, line)
	}
}

// Text wraps unstyled text into an area, and returns how many lines it took.
func (c *Canvas) Text(area Rect, style Style, text string) int {
	lines := Wrap(text, area.W)
	if area.H > 0 && len(lines) > area.H {
		lines = append(lines[:area.H-1], strings.Join(lines[area.H-1:], " "))
	}
	c.Lines(area, Styled(style, lines)...)
	return min(len(lines), area.H)
}

// Styled returns the lines, each in the style.
func Styled(style Style, lines []string) []string {
	styled := make([]string, len(lines))
	for i, line := range lines {
		styled[i] = style.Render(line)
	}
	return styled
}

// Box blanks an area, draws a border with a title, and returns the inside.
func (c *Canvas) Box(area Rect, title string) Rect {
	edge, inner := c.Styles.Accent, max(area.W-2, 0)
	if title != "" {
		title = Clip(" "+title+" ", inner-2)
	}
	c.Put(area.X, area.Y, edge.Render("╭─")+c.Styles.Title.Render(title)+
		edge.Render(strings.Repeat("─", max(inner-1-Width(title), 0))+"╮"))
	side := edge.Render("│")
	for y := area.Y + 1; y < area.Y+area.H-1; y++ {
		c.Put(area.X, y, side+spaces(inner)+side)
	}
	c.Put(area.X, area.Y+area.H-1, edge.Render("╰"+strings.Repeat("─", inner)+"╯"))
	return Rect{area.X + 2, area.Y + 1, max(area.W-4, 0), max(area.H-2, 0)}
}

// OnClick has a click in the area reach the screen as msg, in place of the
// mouse message, for as long as this frame is shown.
func (c *Canvas) OnClick(area Rect, msg tea.Msg) { c.zones = append(c.zones, zone{area, msg}) }

func (c *Canvas) clicked(x, y int) (tea.Msg, bool) {
	for _, z := range slices.Backward(c.zones) {
		if z.area.Has(x, y) {
			return z.msg, true
		}
	}
	return nil, false
}

func (c *Canvas) place(y int, s span) {
	if s = s.within(0, c.bounds.W); y < 0 || y >= len(c.rows) || s.width == 0 {
		return
	}
	if n := len(c.rows[y]); n == 0 || c.rows[y][n-1].x+c.rows[y][n-1].width <= s.x {
		c.rows[y] = append(c.rows[y], s)
		return
	}
	// The spans from first to last make way, all but what shows of them on either side.
	row, end := c.rows[y], s.x+s.width
	first := slices.IndexFunc(row, func(old span) bool { return old.x+old.width > s.x })
	last := first
	for last+1 < len(row) && row[last+1].x < end {
		last++
	}
	parts := []span{row[first].within(0, s.x), s, row[last].within(end, c.bounds.W)}
	c.rows[y] = slices.Replace(row, first, last+1, slices.DeleteFunc(parts, func(part span) bool { return part.width == 0 })...)
}

// within is the part of the span in the columns [from, to).
func (s span) within(from, to int) span {
	from, to = max(from, s.x), min(to, s.x+s.width)
	if from >= to {
		return span{}
	}
	if to-from == s.width {
		return s
	}
	text := ansi.Cut(s.text, from-s.x, to-s.x)
	if Width(text) > to-from { // the cut fell inside a wide character
		text = " " + ansi.Cut(s.text, from-s.x+1, to-s.x)
	}
	return span{from, to - from, text + spaces(to-from-Width(text)), s.board}
}

// String is the frame, as tall as the window.
func (c *Canvas) String() string { return strings.Join(c.lines(nil), "\n") }

// lines is the frame by the row. It shares those that an earlier frame had, as most are.
func (c *Canvas) lines(earlier []string) []string {
	lines := make([]string, len(c.rows))
	copy(lines, earlier)
	line := make([]byte, 0, 1024)
	for y, row := range c.rows {
		x := 0
		for _, s := range row {
			line = append(append(line, spaces(s.x-x)...), s.text...)
			x = s.x + s.width
		}
		if lines[y] != string(line) {
			lines[y] = string(line)
		}
		line = line[:0]
	}
	return lines
}
