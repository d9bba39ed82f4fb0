package study

import (
	"fmt"
	"slices"
	"strings"

	"errant/ai/review"
	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/chart"
	"errant/tui/widget/entry"
)

// drawGraph draws who stands better through the game, White above the axis and
// Black below, over a row of marks. A click on a column goes to its turn. It cuts
// its rows from the bottom of the panel, unless the game is too short for a graph.
func (s *Screen) drawGraph(c *ui.Canvas, panel *ui.Rect, rows int) {
	verdicts, done := s.study.Verdicts()
	if rows <= 0 || len(verdicts) < chart.MinPoints {
		return
	}
	area := panel.CutBottom(rows)
	marks := area.CutBottom(1)
	area.CutTop(area.H % 2)
	labelWidth := len("White ")
	if area.W < entry.WidePanel {
		labelWidth = len("W ")
	}
	axis := area.CutLeft(labelWidth)
	if area.H > 0 {
		c.Lines(axis, c.Styles.Muted.Render(rules.White.Title()[:labelWidth-1]))
		c.Lines(axis.CutBottom(1), c.Styles.Muted.Render(rules.Black.Title()[:labelWidth-1]))
	}
	bars := make([]chart.Bar, area.W)
	var markRow strings.Builder
	var previous *review.Verdict
	for x := range bars {
		first := x * len(verdicts) / area.W
		end := max((x+1)*len(verdicts)/area.W, first+1)
		v := s.verdictForColumn(verdicts[first:end])
		if v == nil {
			bars[x].Style = c.Styles.Muted
			continue
		}
		bars[x] = s.graphBar(c, v)
		switch {
		case v == previous:
			markRow.WriteString(" ")
		case v == s.study.Verdict():
			markRow.WriteString(c.Styles.Title.Render("▲"))
		case v.Grade() >= review.Mistake:
			markRow.WriteString(gradeStyle(c, v).Render("•"))
		default:
			markRow.WriteString(" ")
		}
		previous = v
		c.OnClick(ui.Rect{X: area.X + x, Y: area.Y, W: 1, H: area.H + 1}, clickMsg(compose.Just(func() { s.study.GoToVerdict(v) })))
	}
	c.Lines(area, chart.Lines(bars, area.H/2, area.H/2, s.env.ASCII)...)
	if done < len(verdicts) {
		count := fmt.Sprintf(" %d/%d", done, len(verdicts))
		c.Lines(marks, chart.Gauge(float64(done)/float64(len(verdicts)), marks.W-len(count), c.Styles.Accent, c.Styles.Muted, s.env.ASCII)+count)
	} else {
		marks.CutLeft(labelWidth)
		c.Lines(marks, markRow.String())
	}
}

// graphBar returns a turn's bar. Only a mistake or a blunder has a colour.
func (s *Screen) graphBar(c *ui.Canvas, v *review.Verdict) chart.Bar {
	bar := chart.Bar{Height: 2*v.WhiteShare() - 1, Style: gradeStyle(c, v)}
	if !v.IsMistake() {
		bar.Style = c.Styles.Muted
	}
	return bar
}

// verdictForColumn chooses, of the turns that share a column, the one shown or else the
// worst. It returns nil while none of them has been reviewed.
func (s *Screen) verdictForColumn(verdicts []*review.Verdict) (worst *review.Verdict) {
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
