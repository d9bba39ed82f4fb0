package ui

import (
	"errant/play/boardscene"
	"errant/tui/widget/boardview"
)

// Page draws a title and a help line, and returns the area between them.
func (c *Canvas) Page(title string, keys ...Binding) Rect {
	const (
		maxWidth         = 96 // Longer lines are hard to read.
		heightForMargins = 20
	)
	body := c.bounds.Centre(min(c.bounds.W-2, maxWidth), c.bounds.H)
	margin := 0
	if body.H >= heightForMargins {
		margin = 1
	}
	body.CutTop(margin)
	c.Lines(body.CutTop(2), c.Styles.Title.Render(title))
	c.Help(body.CutBottom(1), keys...)
	body.CutBottom(margin)
	return body
}

// BoardPage draws a page with a board on the right, and returns a column of the
// given width to its left. If the two do not fit, it draws a plain Page and returns false.
func (c *Canvas) BoardPage(title string, columnWidth int, look *boardview.Look, scene boardscene.Scene, keys ...Binding) (Rect, bool) {
	const (
		gap, sideMargins = 1, 2
		minPageHeight    = 22
		titleAndHelp     = 4 // two lines for each
	)
	maxBoardWidth := c.bounds.W - sideMargins - columnWidth - gap
	if maxBoardWidth < boardview.MinWidth {
		return c.Page(title, keys...), false
	}
	// The board gets as many rows as in a game, so that it shows the same pieces.
	maxBoardHeight := c.bounds.H - titleAndHelp
	board := look.Render(scene, maxBoardWidth, maxBoardHeight)
	// Reserve the usual size, so that the column stays put when a theme has a smaller board.
	usualWidth, usualHeight := boardview.UsualSize(maxBoardWidth, maxBoardHeight)
	body := c.bounds.Centre(
		columnWidth+gap+max(usualWidth, board.Width),
		max(max(usualHeight, board.Height)+titleAndHelp, minPageHeight))
	c.Lines(body.CutTop(2), c.Styles.Title.Render(title))
	c.Help(body.CutBottom(1), keys...)
	body.CutBottom(1)
	column := body.CutLeft(columnWidth)
	body.CutLeft(gap)
	c.Board(body, board)
	return column, true
}

// Warning draws an error at the bottom of an area, in at most maxRows rows, and
// cuts those rows from the area.
func (c *Canvas) Warning(area *Rect, maxRows int, err error) {
	text := "! " + Sentence(err.Error())
	rows := min(len(Wrap(text, area.W)), maxRows)
	c.Text(area.CutBottom(rows), c.Styles.Warning, text)
}

const helpSeparator = " · "

// Help draws a line that lists keys. Clicking an entry presses its
// key. If they do not all fit, it keeps the last one and as many others as it can.
func (c *Canvas) Help(line Rect, keys ...Binding) {
	const usualCount = 8 // This many fit on the stack, which saves an allocation in every frame.
	enabled := make([]Binding, 0, usualCount)
	for _, k := range keys {
		if k.action != "" {
			enabled = append(enabled, k)
		}
	}
	if len(enabled) == 0 || line.H == 0 {
		return
	}
	last := enabled[len(enabled)-1]
	remaining := line.W - c.helpWidth(last)
	shown := enabled[:0]
	for _, k := range enabled[:len(enabled)-1] {
		if width := c.helpWidth(k) + Width(helpSeparator); width <= remaining {
			shown = append(shown, k)
			remaining -= width
		}
	}
	separator := c.Styles.Muted.Render(helpSeparator)
	for i, k := range append(shown, last) {
		if i > 0 {
			line.CutLeft(c.Put(line.X, line.Y, separator))
		}
		text := c.helpText(k.label, c.Styles.Muted.Render(k.action))
		width := c.Put(line.X, line.Y, Clip(text, line.W))
		entry := line.CutLeft(width)
		if msg := k.Msg(); msg != nil {
			c.OnClick(entry, msg)
		}
	}
}

// CentredHelp is like Help, but centres the entries on the line.
func (c *Canvas) CentredHelp(line Rect, keys ...Binding) {
	width := (len(keys) - 1) * Width(helpSeparator)
	for _, k := range keys {
		width += c.helpWidth(k)
	}
	c.Help(line.Centre(width, 1), keys...)
}

func (c *Canvas) helpWidth(k Binding) int { return Width(c.helpText(k.label, k.action)) }

func (c *Canvas) helpText(keys, description string) string {
	if c.display.ASCII && keys == "↑↓" { // In ASCII they would be "^v", which means Ctrl+V.
		keys = "up/down"
	}
	if keys == "" {
		return description
	}
	return keys + " " + description
}
