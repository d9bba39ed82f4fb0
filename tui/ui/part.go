package ui

// A Part is some of a frame, kept so that later frames need not draw it again.
// The zero value holds nothing.
type Part struct {
	drawn Canvas
	holds bool
}

// Empty has the part drawn anew. Call it whenever what that shows may have changed.
func (p *Part) Empty() { p.holds = false }

// Reuse puts a part on the canvas. It calls draw only if the part holds nothing.
func (c *Canvas) Reuse(part *Part, draw func(*Canvas)) {
	if !part.holds || part.drawn.bounds != c.bounds {
		part.drawn.reset(c.display)
		draw(&part.drawn)
		part.holds = true
	}
	for y, row := range part.drawn.rows {
		for _, s := range row {
			c.place(y, s)
		}
	}
	c.zones, c.boards = append(c.zones, part.drawn.zones...), append(c.boards, part.drawn.boards...)
	if part.drawn.undeduced != nil {
		c.undeduced = part.drawn.undeduced
	}
}
