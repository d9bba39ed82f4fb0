package trainer

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/puzzles"
	"errant/rules"
	"errant/tui/internal/ui"
)

// report is the progress screen of one game.
type report struct {
	env     *ui.Env
	variant rules.Variant
	pager   ui.Pager

	standing puzzles.Standing
	tallies  []tally // the whole game's, and then each theme's
}

type tally struct {
	title              string
	solved, tried, all int
}

// Init implements ui.Screen.
func (r *report) Init() tea.Cmd {
	progress := r.env.Progress()
	r.standing = progress.Standing(r.variant)
	for _, theme := range append([]puzzles.Theme{""}, puzzles.Themes(r.variant)...) {
		t := tally{title: theme.Title()}
		t.solved, t.tried, t.all = progress.Tally(r.variant, theme)
		r.tallies = append(r.tallies, t)
	}
	return nil
}

// Update implements ui.Screen.
func (r *report) Update(msg tea.Msg) tea.Cmd {
	if ui.Is(msg, ui.Back) {
		r.env.Pop()
	}
	r.pager.Update(msg)
	return nil
}

// Draw implements ui.Screen.
func (r *report) Draw(c *ui.Canvas) {
	const leastChart, mostChart, otherLines = 5, 14, 4
	body := c.Page(r.variant.Title()+" · progress", ui.Tip("↑↓", "scroll"), ui.Back)
	width, whole, themes := body.W-2, r.tallies[0], r.tallies[1:]
	lines := ui.Styled(c.Styles.Bold, ui.Wrap(fmt.Sprintf("Rating %d · highest %d · best streak %d",
		r.standing.Rating, slices.Max(r.standing.Ratings), r.standing.BestStreak), width))
	if len(r.standing.Ratings) > 1 {
		height := min(max(body.H-len(themes)-otherLines, leastChart), mostChart)
		lines = append(lines, chart(c.Styles, r.standing.Ratings, width, height, r.env.ASCII)...)
	} else {
		lines = append(lines, ui.Styled(c.Styles.Muted, ui.Wrap("The chart starts with your first rated puzzle.", width))...)
	}
	lines = append(lines, "")
	lines = append(lines, ui.Wrap(fmt.Sprintf("Tried %d of %d. Solved at the first try: %d. To come back: %d.",
		whole.tried, whole.all, whole.solved, len(r.standing.Missed)), width)...)
	for _, t := range themes {
		lines = append(lines, t.line(c.Styles, width, r.env.ASCII))
	}
	r.pager.Draw(c, body, lines)
}

// line is a theme's name, a bar for the share solved, and the counts.
func (t tally) line(styles *ui.Styles, width int, ascii bool) string {
	const titleWidth, countWidth, widestBar = 30, 10, 30
	full, empty := "━", "─"
	if ascii {
		full, empty = "#", "-"
	}
	bar := min(max(width-titleWidth-countWidth, 0), widestBar)
	filled := bar * t.solved / max(t.tried, 1)
	count := fmt.Sprintf("%*s", countWidth, fmt.Sprintf("%d of %d", t.solved, t.tried))
	if t.tried == 0 {
		count = styles.Muted.Render(fmt.Sprintf("%*s", countWidth, "not tried"))
	}
	return ui.Pad(t.title, min(titleWidth, width-countWidth)) + styles.Good.Render(strings.Repeat(full, filled)) +
		styles.Muted.Render(strings.Repeat(empty, bar-filled)) + count
}

// chart draws at least two values as a filled graph, oldest at the left, with
// the bounds beside it.
func chart(styles *ui.Styles, values []int, width, height int, ascii bool) []string {
	const labelWidth, round = 6, 50
	shades := []rune(" ▁▂▃▄▅▆▇█")
	if ascii {
		shades = []rune(" .:#")
	}
	levels, columns := len(shades)-1, width-labelWidth
	low, high := (slices.Min(values)-1)/round*round, (slices.Max(values)+round-1)/round*round
	lines := make([]string, height)
	for row := range lines {
		var cells strings.Builder
		for x := range columns {
			share := (sample(values, float64(x)/float64(columns-1)) - float64(low)) / float64(high-low)
			filled := max(int(share*float64(height*levels)+0.5), 1) - (height-1-row)*levels
			cells.WriteRune(shades[min(max(filled, 0), levels)])
		}
		label := map[int]string{0: fmt.Sprint(high), height - 1: fmt.Sprint(low)}[row]
		lines[row] = styles.Muted.Render(fmt.Sprintf("%4s │", label)) + styles.Accent.Render(cells.String())
	}
	return lines
}

// sample interpolates the values at a place from 0 to 1.
func sample(values []int, place float64) float64 {
	exact := place * float64(len(values)-1)
	i := min(int(exact), len(values)-2)
	return float64(values[i]) + (exact-float64(i))*float64(values[i+1]-values[i])
}
