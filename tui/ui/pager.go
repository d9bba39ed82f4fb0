package ui

import tea "github.com/charmbracelet/bubbletea"

// A Pager scrolls through lines that are laid out afresh for each frame.
type Pager struct {
	// Top is the first line shown.
	Top           int
	height, total int
}

// Update scrolls by the arrows, the page keys, Space and the wheel.
func (p *Pager) Update(msg tea.Msg) {
	if Is(msg, Space) {
		msg = Key("pgdown")
	}
	const notch = 3
	by := notch * Wheel(msg)
	if by == 0 {
		by = scrolled(msg, p.height, p.total)
	}
	p.Top = clamp(p.Top+by, 0, p.total-p.height)
}

// Draw shows the lines, with a scroll bar in the last column if they overflow.
// Wrap them to two columns less than the area.
func (p *Pager) Draw(c *Canvas, area Rect, lines []string) {
	p.height, p.total = area.H, len(lines)
	p.Top = clamp(p.Top, 0, p.total-p.height)
	c.Lines(area, lines[p.Top:]...)
	if p.total <= p.height {
		return
	}
	thumb := max(p.height*p.height/p.total, 1)
	start := p.Top * (p.height - thumb) / (p.total - p.height)
	for i := range p.height {
		bar := c.Styles.Muted.Render("│")
		if i >= start && i < start+thumb {
			bar = c.Styles.Accent.Render("█")
		}
		c.Put(area.X+area.W-1, area.Y+i, bar)
	}
}
