package trainer

import (
	"fmt"
	"slices"

	"errant/internal/play/course"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/chart"
)

// report lays out the progress in one game.
type report struct {
	course.Report
	env *ui.Display
}

func (r report) lines(styles *ui.Styles, width int) []string {
	const leastChart, mostChart, otherLines = 5, 14, 8
	lines := ui.Styled(styles.Bold, ui.Wrap(r.Headline, width))
	if len(r.Ratings) > 1 {
		lines = append(lines, r.chart(styles, width, min(max(r.env.Height-len(r.Themes)-otherLines, leastChart), mostChart))...)
	} else {
		lines = append(lines, ui.Styled(styles.Muted, ui.Wrap("The chart starts with your first rated puzzle.", width))...)
	}
	lines = append(append(lines, ""), ui.Wrap(r.Totals, width)...)
	for _, theme := range r.Themes {
		lines = append(lines, r.line(styles, theme, width))
	}
	return lines
}

// line is a theme's name, a bar for the share solved, and the counts.
func (r report) line(styles *ui.Styles, t course.Tally, width int) string {
	const titleWidth, countWidth, widestBar = 30, 10, 30
	count := fmt.Sprintf("%*s", countWidth, t.Counts())
	if t.Tried == 0 {
		count = styles.Muted.Render(count)
	}
	share := float64(t.Solved) / float64(max(t.Tried, 1))
	return ui.Pad(t.Title, min(titleWidth, width-countWidth)) +
		chart.Gauge(share, min(width-titleWidth-countWidth, widestBar), styles.Good, styles.Muted, r.env.ASCII) + count
}

// chart draws the ratings, oldest at the left, with their bounds beside them.
func (r report) chart(styles *ui.Styles, width, height int) []string {
	const labelWidth, round = 6, 50
	low, high := (slices.Min(r.Ratings)-1)/round*round, (slices.Max(r.Ratings)+round-1)/round*round
	var heights []float64
	for _, rating := range r.Ratings {
		heights = append(heights, float64(rating-low)/float64(high-low))
	}
	lines := chart.Lines(chart.Stretch(heights, width-labelWidth, styles.Accent), height, 0, r.env.ASCII)
	for row, line := range lines {
		label := map[int]string{0: fmt.Sprint(high), height - 1: fmt.Sprint(low)}[row]
		lines[row] = styles.Muted.Render(fmt.Sprintf("%4s │", label)) + line
	}
	return lines
}
