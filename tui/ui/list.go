package ui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"
)

// An Item is a row of a list, in unstyled text. Detail is aligned to the right.
type Item struct{ Label, Detail string }

// ItemPadding is the columns that a row needs for the cursor and for spaces around the detail.
const ItemPadding = 5

// Render returns the row, with or without the cursor.
func (item Item) Render(styles *Styles, width int, cursor bool) string {
	// The label has priority, but the detail may always take a third of the row.
	detail := Clip(item.Detail, max(width-Width(item.Label)-ItemPadding, width/3))
	if cursor {
		return styles.Selected.Render(Spread("▸ "+item.Label, detail+" ", width))
	}
	return Spread("  "+item.Label, styles.Muted.Render(detail+" "), width)
}

// A List is a column of rows to choose from. It calls Item only for the rows
// that it shows, so a long list is as fast as a short one.
type List struct {
	Len    int
	Item   func(i int) Item
	Cursor int
	// Preview makes a first click on a row only move the cursor. A second click chooses it.
	Preview bool

	top  int  // the first row that is shown
	area Rect // as last drawn
}

// Update moves the cursor, and reports whether its row was chosen.
func (l *List) Update(msg tea.Msg) (chosen bool) {
	if l.Len == 0 {
		return false
	}
	if x, y, ok := Click(msg); ok {
		row := l.top + y - l.area.Y
		if !l.area.Has(x, y) || row >= l.Len {
			return false
		}
		chosen = !l.Preview || row == l.Cursor
		l.Cursor = row
		return chosen
	}
	switch {
	case Is(msg, Up):
		l.Cursor = Cycle(l.Cursor, -1, l.Len)
	case Is(msg, Down):
		l.Cursor = Cycle(l.Cursor, 1, l.Len)
	default:
		l.Cursor += scrollDistance(msg, l.area.H, l.Len)
	}
	l.Cursor = clamp(l.Cursor, 0, l.Len-1)
	return Is(msg, Enter)
}

// Draw shows the rows around the cursor.
func (l *List) Draw(c *Canvas, area Rect) {
	l.Cursor = clamp(l.Cursor, 0, l.Len-1)
	if l.Len > area.H && area.H > 1 {
		position := fmt.Sprintf("%d of %d ", l.Cursor+1, l.Len)
		c.Lines(area.CutBottom(1), Spread("", c.Styles.Muted.Render(position), area.W))
	}
	l.area = area
	l.top = ScrollToShow(l.top, l.Cursor, area.H, l.Len)
	for i := l.top; i < min(l.Len, l.top+area.H); i++ {
		c.Lines(area.Row(i-l.top), l.Item(i).Render(c.Styles, area.W, i == l.Cursor))
	}
}

// scrollDistance returns how many lines a key or the wheel scrolls by. Negative is up.
func scrollDistance(msg tea.Msg, height, total int) int {
	page := max(height-1, 1)
	switch {
	case Is(msg, Up):
		return -1
	case Is(msg, Down):
		return 1
	case Is(msg, PageUp):
		return -page
	case Is(msg, PageDown):
		return page
	case Is(msg, First):
		return -total
	case Is(msg, Last):
		return total
	}
	return Wheel(msg)
}

// ScrollToShow returns the new top line of a view that is height lines tall,
// scrolled just enough to include the cursor.
func ScrollToShow(top, cursor, height, total int) int {
	return clamp(clamp(top, cursor-height+1, cursor), 0, total-height)
}

// Cycle moves an index forward or back through count items, wrapping around at the ends.
func Cycle(index, by, count int) int { return ((index+by)%count + count) % count }

// clamp limits n to the range from low to high. If the range is empty it returns low.
func clamp(n, low, high int) int { return max(min(n, high), low) }
