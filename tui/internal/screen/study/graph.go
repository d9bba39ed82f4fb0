package study

import (
	"fmt"
	"slices"
	"strings"

	"errant/ai"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/chart"
)

// drawGraph draws who stands better through the game, White above the axis and
// Black below, over a row of marks. A click on a column goes to its turn.
func (s *Screen) drawGraph(c *ui.Canvas, area ui.Rect) {
	verdicts, turns := s.study.Verdicts()
	if len(verdicts) < turns {
		count := fmt.Sprintf(" %d/%d", len(verdicts), turns)
		c.Lines(area.CutTop(1), chart.Gauge(float64(len(verdicts))/float64(turns), area.W-len(count), c.Styles.Accent, c.Styles.Muted, s.env.ASCII)+count)
	}
	axis, marks := area.CutLeft(2), area.CutBottom(1)
	area.CutTop(area.H % 2)
	if area.H == 0 {
		return
	}
	c.Put(axis.X, area.Y, c.Styles.Muted.Render("W"))
	c.Put(axis.X, area.Y+area.H-1, c.Styles.Muted.Render("B"))
	var bars []chart.Bar
	var underneath strings.Builder
	var previous *ai.Verdict
	for x := 0; x < area.W && x*turns/area.W < len(verdicts); x++ {
		first := x * turns / area.W
		v := s.pick(verdicts[first:min(max((x+1)*turns/area.W, first+1), len(verdicts))])
		style, mark := gradeStyle(c, v), " "
		switch {
		case v == previous:
		case v == s.study.Verdict():
			mark = "^"
		case v.Grade() >= ai.Mistake:
			mark = "?"
		}
		bars, previous = append(bars, chart.Bar{Height: 2*v.WhiteShare() - 1, Style: style}), v
		underneath.WriteString(style.Render(mark))
		c.OnClick(ui.Rect{X: area.X + x, Y: area.Y, W: 1, H: area.H + 1}, v)
	}
	c.Lines(area, chart.Lines(bars, area.H/2, area.H/2, s.env.ASCII)...)
	c.Lines(marks, underneath.String())
}

// pick chooses, of the turns that share a column, the one shown or else the worst.
func (s *Screen) pick(verdicts []*ai.Verdict) *ai.Verdict {
	if slices.Contains(verdicts, s.study.Verdict()) {
		return s.study.Verdict()
	}
	return slices.MaxFunc(verdicts, func(a, b *ai.Verdict) int { return int(a.Grade()) - int(b.Grade()) })
}
