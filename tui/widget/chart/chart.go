// Package chart draws numbers as bars, in blocks or in plain ASCII.
package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"errant/tui/ui"
)

// A Bar is one column of a chart. Its height is from 0 to 1 or, in a chart that
// has rows below the axis, from -1.
type Bar struct {
	Height float64
	Style  ui.Style
}

// Lines draws bars side by side, in so many rows above and below their axis. No
// bar is too short to be seen.
func Lines(bars []Bar, above, below int, ascii bool) []string {
	rising, falling := []rune(" ▁▂▃▄▅▆▇█"), []rune(" ▔▔▀▀▀███")
	if ascii {
		rising, falling = []rune(" .:#"), []rune(" '\"#")
	}
	lines := make([]string, above+below)
	for y := range lines {
		shades, rows, nearer := rising, float64(above), above-1-y
		if y >= above {
			shades, rows, nearer = falling, -float64(below), y-above
		}
		var line strings.Builder
		for _, bar := range bars {
			full := len(shades) - 1
			steps := int(math.Round(bar.Height * rows * float64(full)))
			if (bar.Height < 0) == (y >= above) {
				steps = max(steps, 1)
			}
			line.WriteString(bar.Style.Render(string(shades[min(max(steps-nearer*full, 0), full)])))
		}
		lines[y] = line.String()
	}
	return lines
}

// Stretch interpolates two or more heights to fill a width, in one style.
func Stretch(heights []float64, width int, style ui.Style) []Bar {
	bars := make([]Bar, max(width, 0))
	for x := range bars {
		exact := float64(x*(len(heights)-1)) / float64(max(width-1, 1))
		i := min(int(exact), len(heights)-2)
		bars[x] = Bar{heights[i] + (exact-float64(i))*(heights[i+1]-heights[i]), style}
	}
	return bars
}

// Ratings draws two or more ratings, the oldest at the left, with their bounds beside them.
func Ratings(ratings []int, width, height int, styles *ui.Styles, ascii bool) []string {
	const labelWidth, round = 6, 50
	low, high := (slices.Min(ratings)-1)/round*round, (slices.Max(ratings)+round-1)/round*round
	var heights []float64
	for _, rating := range ratings {
		heights = append(heights, float64(rating-low)/float64(high-low))
	}
	lines := Lines(Stretch(heights, width-labelWidth, styles.Accent), height, 0, ascii)
	for row, line := range lines {
		label := map[int]string{0: fmt.Sprint(high), height - 1: fmt.Sprint(low)}[row]
		lines[row] = styles.Muted.Render(fmt.Sprintf("%4s │", label)) + line
	}
	return lines
}

// Gauge is one bar on its side, filled to a share from 0 to 1.
func Gauge(share float64, width int, filled, empty ui.Style, ascii bool) string {
	thick, thin := "━", "─"
	if ascii {
		thick, thin = "#", "-"
	}
	width = max(width, 0)
	n := min(max(int(math.Round(share*float64(width))), 0), width)
	return filled.Render(strings.Repeat(thick, n)) + empty.Render(strings.Repeat(thin, width-n))
}
