package study

import (
	"errant/play/compose"
	"errant/tui/ui"
)

// sideLines returns the summary's first section, on each side's accuracy and marks, wrapped to a width.
func (s *Screen) sideLines(width int) (lines []string) {
	for _, item := range s.study.Summary()[0].Items {
		lines = append(lines, ui.Wrap(item.Text, width)...)
	}
	return lines
}

// drawSummary draws the summary's other sections, and cuts their rows from the top of the
// panel. A click on a turn goes to it. An item that does not fit whole is left out.
func (s *Screen) drawSummary(c *ui.Canvas, panel *ui.Rect) {
	for _, section := range s.study.Summary()[1:] {
		for i, item := range section.Items {
			var lines []string
			if i == 0 {
				lines = ui.Styled(c.Styles.Title, ui.Wrap(section.Heading, panel.W))
			}
			words := ui.Wrap(item.Text, panel.W)
			if len(lines)+len(words) > panel.H {
				return
			}
			c.Lines(panel.CutTop(len(lines)), lines...)
			area := panel.CutTop(len(words))
			if v := item.Verdict; v != nil {
				words = highlight(words, s.study.Label(v), gradeStyle(c, v))
				c.OnClick(area, clickMsg(compose.Just(func() { s.study.GoToVerdict(v) })))
			}
			c.Lines(area, words...)
		}
		panel.CutTop(min(1, panel.H))
	}
}
