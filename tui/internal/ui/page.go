package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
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

// Help draws a line of the enabled keys; a click on one presses it. Where they
// do not all fit, the last is kept and those before it are dropped.
func (c *Canvas) Help(line Rect, keys ...key.Binding) {
	const separator = " · "
	keys = slices.DeleteFunc(slices.Clone(keys), func(k key.Binding) bool { return !k.Enabled() })
	width := -Width(separator)
	for _, k := range keys {
		width += Width(separator + c.helpEntry(k))
	}
	for n := len(keys); n > 1 && width > line.W; n-- {
		width -= Width(separator + c.helpEntry(keys[n-2]))
		keys = slices.Delete(keys, n-2, n-1)
	}
	for i, k := range keys {
		if i > 0 {
			line.CutLeft(c.Put(line.X, line.Y, c.Styles.Muted.Render(separator)))
		}
		entry := line.CutLeft(c.Put(line.X, line.Y, Clip(c.helpEntry(k), line.W)))
		if name := k.Keys()[0]; name != "" {
			c.OnClick(entry, Key(name))
		}
	}
}

func (c *Canvas) helpEntry(k key.Binding) string {
	if k.Help().Key == "" {
		return c.Styles.Muted.Render(k.Help().Desc)
	}
	return k.Help().Key + " " + c.Styles.Muted.Render(k.Help().Desc)
}
