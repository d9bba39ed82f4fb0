package viewer

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/tui/internal/ui"
)

// roomy is the narrowest panel that has two columns of moves.
const roomy = 26

// A moveList lays the stops out in rows.
type moveList struct {
	rows    []row
	columns int
	top     int
}

// A row holds White's stop and Black's; 0 stands for none.
type row [2]int

func (r row) last() int { return max(r[rules.White], r[rules.Black]) }

func (l *moveList) arrange(t timeline, columns int) {
	if columns == l.columns {
		return
	}
	l.rows, l.columns = nil, columns
	for at := 1; at <= t.last(); at++ {
		if t.stops[at].by == rules.White || at == 1 || columns == 1 || t.stops[at-1].by == rules.Black {
			l.rows = append(l.rows, row{})
		}
		l.rows[len(l.rows)-1][t.stops[at].by] = at
	}
}

// rowOf returns the row of a stop, and -1 for the start.
func (l *moveList) rowOf(at int) int {
	if at == 0 {
		return -1
	}
	i, _ := slices.BinarySearchFunc(l.rows, at, func(r row, at int) int { return r.last() - at })
	return i
}

// across returns the stop some rows away, in the same column if it has one.
func (l *moveList) across(at, rows int) int {
	from := l.rowOf(at)
	to := from + rows
	switch {
	case to < 0 || len(l.rows) == 0:
		return 0
	case to >= len(l.rows):
		return l.rows[len(l.rows)-1].last()
	case (from < 0 || l.rows[from][rules.White] == at) && l.rows[to][rules.White] != 0:
		return l.rows[to][rules.White]
	}
	return l.rows[to].last()
}

func (s *Screen) drawMoves(c *ui.Canvas, area ui.Rect) {
	const widestColumn = 16
	l, columns, numberWidth := &s.moves, 2, len("123.")
	if area.W < roomy {
		columns, numberWidth = 1, len("12.")
	}
	l.arrange(s.timeline, columns)
	margin, current := area.H/4, l.rowOf(s.at)
	l.top = min(max(l.top, current+margin+1-area.H), current-margin, len(l.rows)-area.H)
	l.top = max(l.top, 0)

	width := min((area.W-numberWidth)/columns, widestColumn)
	for i, r := range l.rows[l.top:min(l.top+area.H, len(l.rows))] {
		line, number := area.Row(i), s.timeline.stops[r.last()].number
		label := ""
		if above := l.top + i - 1; i == 0 || s.timeline.stops[l.rows[above].last()].number != number {
			dot := "."
			if r[rules.White] == 0 {
				dot = "…"
			}
			label = fmt.Sprintf("%*d%s", numberWidth-1, number, dot)
		}
		c.Lines(line.CutLeft(max(numberWidth, ui.Width(label))), c.Styles.Muted.Render(label))
		for _, at := range r {
			if at != 0 {
				s.drawMove(c, line.CutLeft(width), at)
			} else if columns > 1 {
				line.CutLeft(width)
			}
		}
	}
}

func (s *Screen) drawMove(c *ui.Canvas, cell ui.Rect, at int) {
	heard, _ := s.timeline.view(at, s.seat).Last()
	note, style := s.timeline.note(at), c.Styles.Plain
	label := heard.Notation(s.env.Letters())
	if spaced := rules.ScreenNotation(label); len(spaced) < cell.W-1 {
		label = spaced
	}
	if !heard.EndsTurn() {
		label, style = "("+label+")", c.Styles.Muted
	}
	if symbols := note.Symbols(); strings.HasPrefix(symbols, "!") || strings.HasPrefix(symbols, "?") {
		label += strings.Fields(symbols)[0]
	}
	mark, commented := " ", ""
	if note.Comment != "" && len(label)+len("> *") <= cell.W {
		commented = c.Styles.Muted.Render(" *")
	}
	if at == s.at {
		mark, style = "▸", c.Styles.Selected
	}
	c.Lines(cell, style.Render(ui.Clip(mark+label, cell.W))+commented)
	c.OnClick(cell, goTo(at))
}
