package menu

import (
	"slices"

	"errant/rules"
	"errant/tui/ui"
)

const aboutLines = 2

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	const maxWidth, listWidth = 64, 52
	all := c.Bounds()
	all = all.Centre(min(maxWidth, all.W), all.H)
	leave := ui.QuitKey
	if s.shown != &s.main {
		leave = ui.Back
	}
	c.CentredHelp(all.CutBottom(1), ui.UpDown, ui.Enter, leave)
	for _, warning := range slices.Concat(s.warnings, s.damaged, []error{s.career.Warning()}) {
		if warning != nil {
			c.Warning(&all, all.H/4, warning)
		}
	}

	// Every page gets the height of the tallest, so that the heading holds still.
	const tallestGroup = 7 // the question, a gap, its four answers and Back
	height := max(len(s.main.rows)+2, tallestGroup) + 1 + aboutLines
	head := s.heading(c, all.H-height)
	body := all.Centre(all.W, len(head)+height)
	c.Centred(body.CutTop(len(head)), head...)
	c.Centred(body.CutBottom(aboutLines), ui.Styled(c.Styles.Muted, ui.Wrap(s.shown.selected().about, body.W-2))...)
	s.shown.draw(c, body.Centre(listWidth, body.H))
}

func (p *page) draw(c *ui.Canvas, area ui.Rect) {
	if p.title != "" {
		c.Centred(area.CutTop(2), c.Styles.Title.Render(p.title))
	}
	const barLines = 2 // with the gap above it
	rows := area.H
	if len(p.bar) > 0 {
		rows -= barLines
	}
	rows = max(min(rows, len(p.rows)), 1)
	top := ui.ScrollToShow(0, min(p.cursor, len(p.rows)-1), rows, len(p.rows))
	for i := top; i < top+rows; i++ {
		line := area.CutTop(1)
		c.Lines(line, ui.Item{Label: p.rows[i].label, Detail: p.rows[i].detail}.Render(c.Styles, line.W, i == p.cursor))
		c.OnClick(line, clickedMsg(i))
	}
	area.CutTop(1)
	p.drawBar(c, area.CutTop(1))
}

// drawBar spreads the bar's options over a line.
func (p *page) drawBar(c *ui.Canvas, line ui.Rect) {
	cursor := "▸ "
	spare := line.W
	for _, o := range p.bar {
		spare -= ui.Width(cursor + o.label + " ")
	}
	if spare < 0 {
		cursor = "▸"
		spare += len(p.bar)
	}
	for n, o := range p.bar {
		i := len(p.rows) + n
		label := c.Styles.Muted.Render(ui.Pad("", ui.Width(cursor)) + o.label + " ")
		if i == p.cursor {
			label = c.Styles.Selected.Render(cursor + o.label + " ")
		}
		cell := line.CutLeft(ui.Width(label))
		c.Lines(cell, label)
		c.OnClick(cell, clickedMsg(i))
		gap := max(spare, 0) / max(len(p.bar)-1-n, 1)
		line.CutLeft(gap)
		spare -= gap
	}
}

var logo = []string{
	"                           █  ",
	"▄▀▀▄ █▄▀▀ █▄▀▀ ▀▀▀▄ █▀▀▄ ▀▀█▀▀",
	"█▀▀▀ █    █    ▄▀▀█ █  █   █  ",
	" ▀▀▀ ▀    ▀     ▀▀▀ ▀  ▀    ▀▀",
}

// heading returns the largest title that fits in so many lines.
func (s *Screen) heading(c *ui.Canvas, maxLines int) []string {
	const portraitLines = 4
	name := c.Styles.Title.Render("errant")
	tagline := []string{c.Styles.Muted.Render("three games that reinvent the knight"), ""}
	switch {
	case maxLines < 1+len(tagline):
		return []string{name}
	case maxLines <= len(logo)+len(tagline) || s.env.ASCII:
		return append([]string{name}, tagline...)
	}
	lines := append(ui.Styled(c.Styles.Accent, logo), tagline...)
	var emblems []rules.Piece
	for _, game := range rules.Games() {
		emblems = append(emblems, game.Start().Board[game.Description().Emblem])
	}
	knights := s.env.Look.LargePieces(portraitLines, emblems...)
	if knights != nil && maxLines > len(lines)+len(knights)+1 {
		lines = append(lines, knights...)
		lines = append(lines, "")
	}
	return lines
}
