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
// do not all fit, the last is kept, and then as many as do.
func (c *Canvas) Help(line Rect, keys ...key.Binding) {
	const separator = " · "
	keys = slices.DeleteFunc(slices.Clone(keys), func(k key.Binding) bool { return !k.Enabled() })
	if len(keys) == 0 {
		return
	}
	widthOf := func(k key.Binding) int { return Width(helpEntry(k.Help().Key, k.Help().Desc)) }
	last := keys[len(keys)-1]
	room := line.W - widthOf(last)
	var fitting []key.Binding
	for _, k := range keys[:len(keys)-1] {
		if width := widthOf(k) + Width(separator); width <= room {
			fitting, room = append(fitting, k), room-width
		}
	}
	dot := c.Styles.Muted.Render(separator)
	for i, k := range append(fitting, last) {
		if i > 0 {
			line.CutLeft(c.Put(line.X, line.Y, dot))
		}
		text := helpEntry(k.Help().Key, c.Styles.Muted.Render(k.Help().Desc))
		entry := line.CutLeft(c.Put(line.X, line.Y, Clip(text, line.W)))
		if name := k.Keys()[0]; name != "" {
			c.OnClick(entry, Key(name))
		}
	}
}

func helpEntry(keys, does string) string {
	if keys == "" {
		return does
	}
	return keys + " " + does
}
