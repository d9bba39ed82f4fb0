package movelist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/rules"
)

const (
	twoColumnWidth = 26 // the narrowest list that has two columns
	maxColumnWidth = 16
	maxIndent      = 4
)

// A row is one line of the list. Its label is a move number or the indent of a variation.
type row struct {
	label string
	cells []cell
}

// A cell is a move on a row. Its first column is for the mark of the current move.
type cell struct {
	position int // in the list, from 1
	x        int
	text     string // in ASCII
}

func (c cell) end() int { return c.x + 1 + len(c.text) }

func (r row) last() cell { return r.cells[len(r.cells)-1] }

// extendRows lays out the moves that are not in the rows yet, and returns all the rows.
func extendRows(rows []row, moves []Move, width int) []row {
	laidOut := 0
	if len(rows) > 0 {
		laidOut = rows[len(rows)-1].last().position
	}
	for i := laidOut; i < len(moves); i++ {
		move := moves[i]
		// The move can share the last row only if it continues the same line of play.
		var lastRow *row
		var previous Move
		if i > 0 && !move.Branches && moves[i-1].Depth == move.Depth {
			lastRow = &rows[len(rows)-1]
			previous = moves[i-1]
		}
		layOut := layOutMainMove
		if move.Depth > 0 {
			layOut = layOutVariationMove
		}
		label, c := layOut(move, previous, lastRow, width)
		c.position = i + 1
		if label == "" {
			lastRow.cells = append(lastRow.cells, c)
		} else {
			rows = append(rows, row{label: label, cells: []cell{c}})
		}
	}
	return rows
}

// layOutMainMove puts a move of the main line in its side's column. It returns
// the label of a new row, or "" if the move joins lastRow, which may be nil.
func layOutMainMove(move, previous Move, lastRow *row, width int) (label string, c cell) {
	hasTwoColumns := width >= twoColumnWidth
	label = fmt.Sprintf("%3d.", move.Number)
	columnWidth := min((width-len(label))/2, maxColumnWidth)
	if !hasTwoColumns {
		label = fmt.Sprintf("%2d.", move.Number)
		columnWidth = width - len("12.")
	}
	c = cell{x: len(label), text: move.displayText(columnWidth - 1)}
	if hasTwoColumns && move.By == rules.Black {
		fitsBesideWhite := lastRow != nil && previous.By == rules.White && lastRow.last().end() <= c.x+columnWidth
		if fitsBesideWhite {
			c.x += columnWidth
			return "", c
		}
		if c.end()+columnWidth <= width {
			c.x += columnWidth
			if lastRow == nil {
				label += " ..."
			}
		}
	}
	if lastRow != nil && previous.Number == move.Number {
		label = " " // The row above has the number.
	}
	return label, c
}

// layOutVariationMove puts a move in running text that is indented by the
// variation's depth. Its results are as for layOutMainMove.
func layOutVariationMove(move, previous Move, lastRow *row, width int) (label string, c cell) {
	c.text = move.displayText(0)
	if lastRow == nil || move.By == rules.White && previous.By == rules.Black {
		c.text = move.NumberText() + c.text
	}
	if lastRow != nil {
		c.x = lastRow.last().end()
		if c.end() <= width {
			return "", c
		}
	}
	indent := min(move.Depth, maxIndent, width/10)
	c.x = indent + 1
	if move.Branches {
		return " " + strings.Repeat("│", indent-1) + "├", c
	}
	return " " + strings.Repeat("│", indent), c
}

// NumberText returns what comes before the move in running text: "12." or "12...".
func (m Move) NumberText() string {
	if m.By == rules.Black {
		return strconv.Itoa(m.Number) + "..."
	}
	return strconv.Itoa(m.Number) + "."
}

// displayText returns the move with its marks. It puts a space between the parts
// of a turn if the result is narrower than maxWidth.
func (m Move) displayText(maxWidth int) string {
	text := m.Text
	if m.Aside {
		text = "(" + text + ")"
	}
	if m.Glyph != "" && strings.HasSuffix(text, "?") { // Keep the ? of a hidden move apart from the glyph.
		text += " "
	}
	text += m.Glyph
	if m.Commented {
		text += " *"
	}
	if len(text)+strings.Count(text, ",") < maxWidth {
		return rules.ScreenNotation(strings.ReplaceAll(text, ", ", ","))
	}
	return text
}

// rowOf returns the row of a position, or -1 for position 0.
func (l *List) rowOf(position int) int {
	if position == 0 {
		return -1
	}
	i, _ := slices.BinarySearchFunc(l.rows, position, func(r row, position int) int { return r.last().position - position })
	return i
}

// PositionRowsAway returns the position of the move some rows below the current
// one, or above if rows is negative, in the nearest column. It goes by the list
// as last drawn, and returns 0 above the first row.
func (l *List) PositionRowsAway(rows int) int {
	from := l.rowOf(l.Current)
	to := from + rows
	switch {
	case to < 0 || len(l.rows) == 0:
		return 0
	case to >= len(l.rows):
		return l.rows[len(l.rows)-1].last().position
	}
	x := 0
	if from >= 0 && from < len(l.rows) {
		cells := l.rows[from].cells
		x = cells[l.Current-cells[0].position].x
	}
	distance := func(c cell) int { return max(c.x-x, x-c.x) }
	nearest := slices.MinFunc(l.rows[to].cells, func(a, b cell) int { return distance(a) - distance(b) })
	return nearest.position
}
