package ui

import tea "github.com/charmbracelet/bubbletea"

// A Pager scrolls through lines which the caller lays out for each frame.
type Pager struct {
	// Top is the first line shown.
	Top           int
	height, total int // as last drawn
}

// Update scrolls by the arrows, the page keys, Space and the wheel.
func (p *Pager) Update(msg tea.Msg) {
	if Is(msg, Space) {
		msg = PageDown.Msg()
	}
	const linesPerWheelTurn = 3
	by := linesPerWheelTurn * Wheel(msg)
	if by == 0 {
		by = scrollDistance(msg, p.height, p.total)
	}
	p.Top = clamp(p.Top+by, 0, p.total-p.height)
}

// Draw shows the lines, with a scroll bar in the last column if they overflow.
// The lines should be two columns narrower than the area, to leave room for it.
func (p *Pager) Draw(c *Canvas, area Rect, lines []string) {
	p.height = area.H
	p.total = len(lines)
	p.Top = clamp(p.Top, 0, p.total-p.height)
	c.Lines(area, lines[p.Top:]...)
	if p.total <= p.height {
		return
	}
	thumbHeight := max(p.height*p.height/p.total, 1)
	thumbTop := p.Top * (p.height - thumbHeight) / (p.total - p.height)
	for i := range p.height {
		bar := c.Styles.Muted.Render("│")
		if i >= thumbTop && i < thumbTop+thumbHeight {
			bar = c.Styles.Accent.Render("█")
		}
		c.Put(area.X+area.W-1, area.Y+i, bar)
	}
}
