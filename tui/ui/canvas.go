package ui

import (
	"math"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"errant/rules"
	"errant/tui/terminal"
)

// A Canvas is one frame being drawn. Whatever falls outside the window is cut
// off, and later drawing covers earlier drawing.
type Canvas struct {
	Styles *Styles

	display    *Display
	bounds     Rect
	rows       [][]span
	clickZones []clickZone
	boards     []placedBoard
	// missingTracker is a view whose tracker was not ready in time for this frame.
	missingTracker *rules.View
	nextFrameIn    time.Duration // 0 unless something is being animated
}

// A span is a run of styled text on a row. A row's spans are sorted and never overlap.
type span struct {
	x, width int
	text     string
	board    placedBoard // the board that this text is a line of, if any
}

func (s span) end() int { return s.x + s.width }

// A clickZone is an area in which a click is replaced by a message.
type clickZone struct {
	area Rect
	msg  tea.Msg
}

// NewCanvas returns a blank frame the size of the window.
func NewCanvas(env *Env) *Canvas {
	c := &Canvas{}
	c.reset(env.Display)
	return c
}

// reset blanks the canvas for another frame, and keeps its memory for reuse.
func (c *Canvas) reset(d *Display) {
	if len(c.rows) != d.Height {
		c.rows = make([][]span, d.Height)
	}
	for y, row := range c.rows {
		c.rows[y] = emptied(row)
	}
	*c = Canvas{
		Styles:     &d.Styles,
		display:    d,
		bounds:     Rect{W: d.Width, H: d.Height},
		rows:       c.rows,
		clickZones: emptied(c.clickZones),
		boards:     emptied(c.boards),
	}
}

// emptied returns the slice with length 0, having zeroed its elements for the garbage collector.
func emptied[T any](list []T) []T { return slices.Delete(list, 0, len(list)) }

// Bounds returns the whole window.
func (c *Canvas) Bounds() Rect { return c.bounds }

// Put draws one line of styled text starting at a cell, and returns its width.
func (c *Canvas) Put(x, y int, text string) int { return c.putClipped(x, y, text, math.MaxInt) }

// putClipped is Put for text that must fit in maxWidth columns. Measuring text is
// much of a frame's cost, so text that fits is measured only once.
func (c *Canvas) putClipped(x, y int, text string, maxWidth int) int {
	if c.display.ASCII {
		text = strings.Map(toASCII, text)
	}
	if strings.ContainsRune(text, '\n') || strings.ContainsRune(text, '\r') || strings.ContainsRune(text, '\t') {
		text = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(text)
	}
	width := Width(text)
	if width > maxWidth {
		return c.Put(x, y, Clip(text, maxWidth))
	}
	c.insertWithInlinePictures(y, span{x: x, width: width, text: text})
	return width
}

// Lines draws styled lines from the top of an area, clipped to it.
func (c *Canvas) Lines(area Rect, lines ...string) {
	for i, line := range firstLines(lines, area.H) {
		c.putClipped(area.X, area.Y+i, line, area.W)
	}
}

// Centred is like Lines, but centres each line in the area's width.
func (c *Canvas) Centred(area Rect, lines ...string) {
	for i, line := range firstLines(lines, area.H) {
		line = Clip(line, area.W)
		c.Put(area.X+(area.W-Width(line))/2, area.Y+i, line)
	}
}

func firstLines(lines []string, n int) []string { return lines[:clamp(n, 0, len(lines))] }

// Text wraps unstyled text into an area, and returns how many lines it took.
// Text that does not fit ends in an ellipsis.
func (c *Canvas) Text(area Rect, style Style, text string) int {
	lines := Wrap(text, area.W)
	if area.H > 0 && len(lines) > area.H {
		last := area.H - 1
		lines = append(lines[:last], strings.Join(lines[last:], " ")) // Lines clips it.
	}
	c.Lines(area, Styled(style, lines)...)
	return min(len(lines), area.H)
}

// Box blanks an area, draws a border with a title, and returns the area inside.
func (c *Canvas) Box(area Rect, title string) Rect {
	border := c.Styles.Accent
	innerWidth := max(area.W-2, 0)
	if title != "" {
		title = Clip(" "+title+" ", innerWidth-2)
	}
	afterTitle := strings.Repeat("─", max(innerWidth-1-Width(title), 0))
	c.Put(area.X, area.Y, border.Render("╭─")+c.Styles.Title.Render(title)+border.Render(afterTitle+"╮"))
	side := border.Render("│")
	for y := area.Y + 1; y < area.Y+area.H-1; y++ {
		c.Put(area.X, y, side+spaces(innerWidth)+side)
	}
	c.Put(area.X, area.Y+area.H-1, border.Render("╰"+strings.Repeat("─", innerWidth)+"╯"))
	return Rect{X: area.X + 2, Y: area.Y + 1, W: max(area.W-4, 0), H: max(area.H-2, 0)}
}

// OnClick makes a click in the area reach the screen as msg instead of a mouse
// message, for as long as this frame is shown.
func (c *Canvas) OnClick(area Rect, msg tea.Msg) {
	c.clickZones = append(c.clickZones, clickZone{area: area, msg: msg})
}

// clickMessage returns the message of the topmost click zone that has the cell.
func (c *Canvas) clickMessage(x, y int) (tea.Msg, bool) {
	for _, zone := range slices.Backward(c.clickZones) {
		if zone.area.Has(x, y) {
			return zone.msg, true
		}
	}
	return nil, false
}

// insert adds a span to row y, and trims or removes the spans that it covers.
func (c *Canvas) insert(y int, s span) {
	s = s.clip(0, c.bounds.W)
	if y < 0 || y >= len(c.rows) || s.width == 0 {
		return
	}
	row := c.rows[y]
	if len(row) == 0 || row[len(row)-1].end() <= s.x {
		c.rows[y] = append(row, s)
		return
	}
	// Replace the spans from first to last, keeping what sticks out on either side.
	first := slices.IndexFunc(row, func(old span) bool { return old.end() > s.x })
	last := first
	for last+1 < len(row) && row[last+1].x < s.end() {
		last++
	}
	replacement := []span{row[first].clip(0, s.x), s, row[last].clip(s.end(), c.bounds.W)}
	replacement = slices.DeleteFunc(replacement, func(part span) bool { return part.width == 0 })
	c.rows[y] = slices.Replace(row, first, last+1, replacement...)
}

// clip returns the part of the span in the columns [from, to).
func (s span) clip(from, to int) span {
	from, to = max(from, s.x), min(to, s.end())
	width := to - from
	if width <= 0 {
		return span{}
	}
	if width == s.width {
		return s
	}
	text := ansi.Cut(s.text, from-s.x, to-s.x)
	if Width(text) > width { // The cut fell inside a wide character.
		text = " " + ansi.Cut(s.text, from-s.x+1, to-s.x)
	}
	return span{x: from, width: width, text: text + spaces(width-Width(text)), board: s.board}
}

// String returns the frame, with a line for every row of the window.
func (c *Canvas) String() string { return joinLines(c.render(nil)) }

func joinLines(lines []terminal.Line) string {
	texts := make([]string, len(lines))
	for y, line := range lines {
		texts[y] = line.String()
	}
	return strings.Join(texts, "\n")
}

// render returns the frame row by row. To save allocations it reuses the previous
// frame's rows that have not changed, as most have not.
func (c *Canvas) render(previous []terminal.Line) []terminal.Line {
	const usualParts = 32
	lines := make([]terminal.Line, len(c.rows))
	copy(lines, previous)
	line := make(terminal.Line, 0, usualParts)
	for y, row := range c.rows {
		line = line[:0]
		x := 0
		for _, s := range row {
			if s.x > x {
				line = append(line, spaces(s.x-x))
			}
			line = append(line, s.text)
			x = s.end()
		}
		if !slices.Equal(lines[y], line) {
			lines[y] = append(terminal.Line(nil), line...)
		}
	}
	return lines
}
