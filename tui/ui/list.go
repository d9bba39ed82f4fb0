package ui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"
)

// An Item is a row of a list, in unstyled text. Detail stands at the right.
type Item struct{ Label, Detail string }

// Render returns the row, with or without the cursor.
func (item Item) Render(styles *Styles, width int, cursor bool) string {
	// The label comes first, but leaves the detail at least a third.
	detail := Clip(item.Detail, max(width-Width(item.Label)-5, width/3))
	if cursor {
		return styles.Selected.Render(Spread("▸ "+item.Label, detail+" ", width))
	}
	return Spread("  "+item.Label, styles.Muted.Render(detail+" "), width)
}

// A List is rows to choose from. It asks only for the rows that it shows, so
// its length costs nothing.
type List struct {
	Len    int
	Item   func(i int) Item
	Cursor int
	// Preview makes a first click only move the cursor, and a second choose.
	Preview bool

	top  int
	area Rect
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
		chosen, l.Cursor = !l.Preview || row == l.Cursor, row
		return chosen
	}
	switch {
	case Is(msg, Up):
		l.Cursor = (l.Cursor + l.Len - 1) % l.Len
	case Is(msg, Down):
		l.Cursor = (l.Cursor + 1) % l.Len
	default:
		l.Cursor += scrolled(msg, l.area.H, l.Len)
	}
	l.Cursor = clamp(l.Cursor, 0, l.Len-1)
	return Is(msg, Enter)
}

// Draw shows the rows around the cursor.
func (l *List) Draw(c *Canvas, area Rect) {
	l.Cursor = clamp(l.Cursor, 0, l.Len-1)
	if l.Len > area.H && area.H > 1 {
		place := fmt.Sprintf("%d of %d ", l.Cursor+1, l.Len)
		c.Lines(area.CutBottom(1), Spread("", c.Styles.Muted.Render(place), area.W))
	}
	l.area, l.top = area, Follow(l.top, l.Cursor, area.H, l.Len)
	for i := l.top; i < min(l.Len, l.top+area.H); i++ {
		c.Lines(area.Row(i-l.top), l.Item(i).Render(c.Styles, area.W, i == l.Cursor))
	}
}

// scrolled is how many lines a message asks to move by.
func scrolled(msg tea.Msg, page, total int) int {
	page = max(page-1, 1)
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

// Follow scrolls a window of height lines just enough to hold the cursor.
func Follow(top, cursor, height, total int) int {
	return clamp(clamp(top, cursor-height+1, cursor), 0, total-height)
}

// clamp prefers low when the range is empty.
func clamp(n, low, high int) int { return max(min(n, high), low) }
