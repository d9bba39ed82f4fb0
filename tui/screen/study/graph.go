package study

import (
	"fmt"
	"slices"
	"strings"

	"errant/ai/review"
	"errant/play/compose"
	"errant/tui/ui"
	"errant/tui/widget/chart"
)

// drawGraph draws who stands better through the game, White above the axis and
// Black below, over a row of marks. A click on a column goes to its turn.
func (s *Screen) drawGraph(c *ui.Canvas, area ui.Rect) {
	verdicts, done := s.study.Verdicts()
	if area.H == 0 || len(verdicts) == 0 {
		return
	}
	marks := area.CutBottom(1)
	area.CutTop(area.H % 2)
	if axis := area.CutLeft(2); area.H > 0 {
		c.Lines(axis, c.Styles.Muted.Render("W"))
		c.Lines(axis.CutBottom(1), c.Styles.Muted.Render("B"))
	}
	bars := make([]chart.Bar, area.W)
	var underneath strings.Builder
	var previous *review.Verdict
	for x := range bars {
		first := x * len(verdicts) / area.W
		v := s.pick(verdicts[first:max((x+1)*len(verdicts)/area.W, first+1)])
		if v == nil {
			bars[x].Style = c.Styles.Muted
			continue
		}
		bars[x] = s.bar(c, v)
		switch {
		case v == previous:
			underneath.WriteString(" ")
		case v == s.study.Verdict():
			underneath.WriteString(c.Styles.Title.Render("▲"))
		default:
			underneath.WriteString(gradeStyle(c, v).Render(map[string]string{"": " ", "?!": "·", "?": "?", "??": "?"}[v.Grade().Mark()]))
		}
		previous = v
		c.OnClick(ui.Rect{X: area.X + x, Y: area.Y, W: 1, H: area.H + 1}, clicked(compose.Just(func() { s.study.GoToVerdict(v) })))
	}
	c.Lines(area, chart.Lines(bars, area.H/2, area.H/2, s.env.ASCII)...)
	if done < len(verdicts) {
		count := fmt.Sprintf(" %d/%d", done, len(verdicts))
		c.Lines(marks, chart.Gauge(float64(done)/float64(len(verdicts)), marks.W-len(count), c.Styles.Accent, c.Styles.Muted, s.env.ASCII)+count)
	} else {
		c.Lines(marks, "  "+underneath.String())
	}
}

// bar is light for White and dark for Black, unless its turn was a mistake.
func (s *Screen) bar(c *ui.Canvas, v *review.Verdict) chart.Bar {
	bar := chart.Bar{Height: 2*v.WhiteShare() - 1, Style: gradeStyle(c, v)}
	if v.Grade().Mark() == "" && bar.Height < 0 {
		bar.Style = c.Styles.Muted
	}
	return bar
}

// pick chooses, of the turns that share a column, the one shown or else the
// worst. It is nil while none is judged.
func (s *Screen) pick(verdicts []*review.Verdict) (worst *review.Verdict) {
	if shown := s.study.Verdict(); shown != nil && slices.Contains(verdicts, shown) {
		return shown
	}
	for _, v := range verdicts {
		if v != nil && (worst == nil || v.Grade() >= worst.Grade()) {
			worst = v
		}
	}
	return worst
}
