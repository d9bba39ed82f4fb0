package trainer

import (
	"fmt"

	"errant/play/trainer"
	"errant/tui/ui"
	"errant/tui/widget/chart"
)

// report lays out the progress in one game.
type report struct {
	trainer.Report
	env *ui.Display
}

func (r report) lines(styles *ui.Styles, width int) []string {
	const minChartHeight, maxChartHeight, otherLines = 5, 14, 10
	lines := ui.Styled(styles.Bold, ui.Wrap(r.Headline, width))
	if len(r.Ratings) >= chart.MinPoints {
		height := min(max(r.env.Height-len(r.Themes)-otherLines, minChartHeight), maxChartHeight)
		lines = append(lines, chart.Ratings(r.Ratings, width, height, styles, r.env.ASCII)...)
	} else {
		lines = append(lines, ui.Styled(styles.Muted, ui.Wrap("A chart appears after a few rated puzzles.", width))...)
	}
	lines = append(lines, "")
	lines = append(lines, ui.Wrap(r.Totals, width)...)
	lines = append(lines, ui.Styled(styles.Accent, ui.Wrap(r.Weak, width))...)
	for _, theme := range r.Themes {
		lines = append(lines, r.themeLine(styles, theme, width))
	}
	return lines
}

// themeLine returns a theme's name, a bar for the share solved, and the counts.
func (r report) themeLine(styles *ui.Styles, t trainer.ThemeResult, width int) string {
	const titleWidth, countWidth, maxBarWidth = 30, 10, 30
	count := fmt.Sprintf("%*s", countWidth, t.Counts())
	if t.Tried == 0 {
		count = styles.Muted.Render(count)
	}
	share := float64(t.Solved) / float64(max(t.Tried, 1))
	return ui.Pad(t.Title, min(titleWidth, width-countWidth)) +
		chart.Gauge(share, min(width-titleWidth-countWidth, maxBarWidth), styles.Good, styles.Muted, r.env.ASCII) + count
}
