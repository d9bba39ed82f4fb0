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

// Lines draws bars side by side, in so many rows above and below their axis. Even
// the shortest bar is visible.
func Lines(bars []Bar, rowsAbove, rowsBelow int, ascii bool) []string {
	// These fill more and more of a cell, from its bottom and from its top.
	rising, falling := []rune(" ▁▂▃▄▅▆▇█"), []rune(" ▔▔▀▀▀███")
	if ascii {
		rising, falling = []rune(" .:#"), []rune(" '\"#")
	}
	stepsPerRow := len(rising) - 1
	lines := make([]string, rowsAbove+rowsBelow)
	for y := range lines {
		isBelow := y >= rowsAbove
		blocks := rising
		scale := float64(rowsAbove)
		rowsFromAxis := rowsAbove - 1 - y
		if isBelow {
			blocks = falling
			scale = -float64(rowsBelow)
			rowsFromAxis = y - rowsAbove
		}
		var line strings.Builder
		for _, bar := range bars {
			steps := int(math.Round(bar.Height * scale * float64(stepsPerRow)))
			if isOnThisSide := (bar.Height < 0) == isBelow; isOnThisSide {
				steps = max(steps, 1)
			}
			stepsInRow := min(max(steps-rowsFromAxis*stepsPerRow, 0), stepsPerRow)
			line.WriteString(bar.Style.Render(string(blocks[stepsInRow])))
		}
		lines[y] = line.String()
	}
	return lines
}

// Stretch interpolates two or more heights to fill a width, in one style.
func Stretch(heights []float64, width int, style ui.Style) []Bar {
	bars := make([]Bar, max(width, 0))
	for x := range bars {
		position := float64(x*(len(heights)-1)) / float64(max(width-1, 1))
		i := min(int(position), len(heights)-2)
		fraction := position - float64(i)
		bars[x] = Bar{Height: heights[i] + fraction*(heights[i+1]-heights[i]), Style: style}
	}
	return bars
}

// MinPoints is the fewest values that a graph is drawn from. Fewer show no trend.
const MinPoints = 5

// Ratings draws ratings, the oldest on the left, with the ends of the scale as labels.
// It returns nil if there are fewer than MinPoints.
func Ratings(ratings []int, width, height int, styles *ui.Styles, ascii bool) []string {
	const labelWidth, step = len("1500 |"), 50
	if len(ratings) < MinPoints {
		return nil
	}
	low := (slices.Min(ratings) - 1) / step * step
	high := (slices.Max(ratings) + step - 1) / step * step
	var heights []float64
	for _, rating := range ratings {
		heights = append(heights, float64(rating-low)/float64(high-low))
	}
	lines := Lines(Stretch(heights, width-labelWidth, styles.Accent), height, 0, ascii)
	labels := map[int]string{0: fmt.Sprint(high), height - 1: fmt.Sprint(low)}
	for row, line := range lines {
		lines[row] = styles.Muted.Render(fmt.Sprintf("%4s │", labels[row])) + line
	}
	return lines
}

// Gauge draws one horizontal bar, filled to a share from 0 to 1.
func Gauge(share float64, width int, filled, empty ui.Style, ascii bool) string {
	thick, thin := "━", "─"
	if ascii {
		thick, thin = "#", "-"
	}
	width = max(width, 0)
	n := min(max(int(math.Round(share*float64(width))), 0), width)
	return filled.Render(strings.Repeat(thick, n)) + empty.Render(strings.Repeat(thin, width-n))
}
