package reviewscreen

import (
	"math"
	"strings"

	"errant/ai"
	"errant/tui/internal/ui"
)

// drawGraph draws White's chances as bars from the left, with a row of marks
// under them. A click on a column goes to its turn.
func (s *Screen) drawGraph(c *ui.Canvas, area ui.Rect) {
	axis, marks := area.CutLeft(2), area.CutBottom(1)
	c.Lines(axis.Row(0), c.Styles.Muted.Render("W"))
	c.Lines(axis.Row(area.H-1), c.Styles.Muted.Render("B"))
	rows := make([]strings.Builder, area.H)
	var underneath strings.Builder
	for x := range area.W {
		turn, ok := s.turnInColumn(x, area.W)
		if !ok {
			break
		}
		v, style := &s.verdicts[turn], c.Styles.Muted
		if turn == s.at {
			style = c.Styles.Accent
		}
		for y := range rows {
			rows[y].WriteString(style.Render(s.bar(v.WhiteShare()*float64(area.H)-float64(area.H-1-y), y == (area.H-1)/2)))
		}
		switch previous, _ := s.turnInColumn(x-1, area.W); {
		case x > 0 && previous == turn:
			underneath.WriteString(" ")
		case turn == s.at:
			underneath.WriteString(c.Styles.Accent.Render("^"))
		case v.Grade() >= ai.Mistake:
			underneath.WriteString(gradeStyle(c, v.Grade()).Render("?"))
		default:
			underneath.WriteString(" ")
		}
		c.OnClick(ui.Rect{X: area.X + x, Y: area.Y, W: 1, H: area.H + 1}, goTo(turn))
	}
	for y := range rows {
		c.Lines(area.Row(y), rows[y].String())
	}
	c.Lines(marks, underneath.String())
}

// turnInColumn picks, of the judged turns that share a column, the one shown or
// else the worst.
func (s *Screen) turnInColumn(x, width int) (int, bool) {
	first := x * s.turns / width
	last := min(max((x+1)*s.turns/width-1, first), len(s.verdicts)-1)
	if x < 0 || first > last {
		return 0, false
	}
	if first <= s.at && s.at <= last {
		return s.at, true
	}
	worst := last
	for turn := first; turn < last; turn++ {
		if s.verdicts[turn].Grade() > s.verdicts[worst].Grade() {
			worst = turn
		}
	}
	return worst, true
}

// bar draws a cell that is filled from below. An empty one may carry the line
// of equal chances.
func (s *Screen) bar(filled float64, level bool) string {
	steps := []rune(" ▁▂▃▄▅▆▇█")
	if s.env.ASCII {
		steps = []rune(" .:#")
	}
	step := int(math.Round(min(max(filled, 0), 1) * float64(len(steps)-1)))
	if step == 0 && level {
		return "·"
	}
	return string(steps[step])
}
