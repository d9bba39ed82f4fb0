package roundrobin

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

const nameColumn = 1

// Lines returns the table's [Crosstable.Cells] in aligned columns, in at most a width.
// To fit, it narrows the gaps, then shortens the names, and at last leaves out the marks.
func (t Crosstable) Lines(width int) []string {
	const (
		wideGap      = 2
		shortestName = 8
	)
	cells := t.Cells()
	widths := columnWidths(cells)
	if lineWidth(widths, wideGap) <= width {
		return align(cells, widths, wideGap)
	}
	excess := max(lineWidth(widths, 1)-width, 0)
	if widths[nameColumn]-excess < min(shortestName, widths[nameColumn]) {
		for i, row := range cells {
			cells[i] = slices.Delete(row, nameColumn+1, nameColumn+1+len(t))
		}
		widths = columnWidths(cells)
		excess = max(lineWidth(widths, 1)-width, 0)
	}
	widths[nameColumn] = max(widths[nameColumn]-excess, 1)
	return align(cells, widths, 1)
}

func columnWidths(cells [][]string) []int {
	widths := make([]int, len(cells[0]))
	for _, row := range cells {
		for column, cell := range row {
			widths[column] = max(widths[column], uniseg.StringWidth(cell))
		}
	}
	return widths
}

func lineWidth(widths []int, gap int) int {
	total := gap * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	return total
}

// align puts the rank and the name to the left of their columns, and all else to the right.
func align(cells [][]string, widths []int, gap int) []string {
	var lines []string
	for _, row := range cells {
		var padded []string
		for column, cell := range row {
			cell = clip(cell, widths[column])
			padding := strings.Repeat(" ", widths[column]-uniseg.StringWidth(cell))
			if column <= nameColumn {
				padded = append(padded, cell+padding)
			} else {
				padded = append(padded, padding+cell)
			}
		}
		lines = append(lines, strings.Join(padded, strings.Repeat(" ", gap)))
	}
	return lines
}

// clip shortens text to a width, with an ellipsis where it was cut.
func clip(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	clipped := ""
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if uniseg.StringWidth(clipped)+characters.Width() >= width {
			break
		}
		clipped += characters.Str()
	}
	return clipped + "…"
}
