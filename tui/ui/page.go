package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"

	"errant/tui/widget/boardview"
)

// pageWidth keeps lines readable in a wide window.
const pageWidth = 96

// Page draws a title and a help line, and returns the room between them.
func (c *Canvas) Page(title string, keys ...key.Binding) Rect {
	body := c.bounds.Centre(min(c.bounds.W-2, pageWidth), c.bounds.H)
	gap := 0
	if body.H >= 20 {
		gap = 1
	}
	body.CutTop(gap)
	c.Lines(body.CutTop(2), c.Styles.Title.Render(title))
	c.Help(body.CutBottom(1), keys...)
	body.CutBottom(gap)
	return body
}

// BoardPage is Page with a board at the right, and returns a column of the given
// width beside it. If the two do not fit, it is Page and reports false.
func (c *Canvas) BoardPage(title string, width int, look *boardview.Look, scene boardview.Scene, keys ...key.Binding) (Rect, bool) {
	const gap, leastHeight = 1, 22
	room := c.bounds.W - 2 - width - gap
	if room < boardview.MinWidth {
		return c.Page(title, keys...), false
	}
	// The board has as many rows as in a game, so that it shows the same pieces.
	board := look.Render(scene, room, c.bounds.H-5)
	// The column stays put when a change of theme changes the size of the board.
	w, h := boardview.UsualSize(room, c.bounds.H-5)
	body := c.bounds.Centre(width+gap+max(w, board.Width), max(h+4, board.Height+4, leastHeight))
	c.Lines(body.CutTop(2), c.Styles.Title.Render(title))
	c.Help(body.CutBottom(1), keys...)
	body.CutBottom(1)
	column := body.CutLeft(width)
	body.CutLeft(gap)
	c.Board(body, board)
	return column, true
}

// Help draws a line of the enabled keys; a click on one presses it. Where they
// do not all fit, the last is kept, and then as many as do.
func (c *Canvas) Help(line Rect, keys ...key.Binding) {
	const usual = 8 // so many need no memory of their own
	keys = slices.DeleteFunc(append(make([]key.Binding, 0, usual), keys...), func(k key.Binding) bool { return !k.Enabled() })
	if len(keys) == 0 || line.H == 0 {
		return
	}
	last := keys[len(keys)-1]
	room := line.W - c.helpWidth(last)
	fitting := keys[:0]
	for _, k := range keys[:len(keys)-1] {
		if width := c.helpWidth(k) + Width(separator); width <= room {
			fitting, room = append(fitting, k), room-width
		}
	}
	dot := c.Styles.Muted.Render(separator)
	for i, k := range append(fitting, last) {
		if i > 0 {
			line.CutLeft(c.Put(line.X, line.Y, dot))
		}
		text := c.helpEntry(k.Help().Key, c.Styles.Muted.Render(k.Help().Desc))
		entry := line.CutLeft(c.Put(line.X, line.Y, Clip(text, line.W)))
		if name := k.Keys()[0]; name != "" {
			c.OnClick(entry, Key(name))
		}
	}
}

// CentredHelp is Help in the middle of the line.
func (c *Canvas) CentredHelp(line Rect, keys ...key.Binding) {
	width := -Width(separator)
	for _, k := range keys {
		width += Width(separator) + c.helpWidth(k)
	}
	c.Help(line.Centre(width, 1), keys...)
}

const separator = " · "

func (c *Canvas) helpWidth(k key.Binding) int { return Width(c.helpEntry(k.Help().Key, k.Help().Desc)) }

func (c *Canvas) helpEntry(keys, does string) string {
	if c.display.ASCII && keys == "↑↓" { // their stand-ins would spell ^v, which is a control key
		keys = "up/down"
	}
	if keys == "" {
		return does
	}
	return keys + " " + does
}
