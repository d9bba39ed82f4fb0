package ui

// A Part is some of a frame, kept so that later frames need not draw it again.
// The zero value holds nothing.
type Part struct{ drawn *Canvas }

// Reuse puts a part on the canvas. It calls draw only if the part holds nothing,
// so empty the part whenever what it shows may have changed.
func (c *Canvas) Reuse(part *Part, draw func(*Canvas)) {
	if old := part.drawn; old == nil || old.bounds != c.bounds {
		part.drawn = &Canvas{Styles: c.Styles, bounds: c.bounds, ascii: c.ascii, insets: c.insets, rows: make([][]span, len(c.rows))}
		draw(part.drawn)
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
