package movelist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/rules"
)

const (
	roomy         = 26 // the narrowest list that has two columns
	widestColumn  = 16
	deepestIndent = 4
)

type row struct {
	label string
	cells []cell
}

// A cell is a move on a row. Its first column is for the mark of the current move.
type cell struct {
	place, x int
	text     string // in ASCII
}

func (c cell) end() int { return c.x + 1 + len(c.text) }

func (r row) last() cell { return r.cells[len(r.cells)-1] }

// arrange adds to the rows the moves that they do not have yet.
func arrange(rows []row, moves []Move, width int) []row {
	placed := 0
	if len(rows) > 0 {
		placed = rows[len(rows)-1].last().place
	}
	for i := placed; i < len(moves); i++ {
		move := moves[i]
		var above *row // which the move may be able to join
		var before Move
		if i > 0 && !move.Branches && moves[i-1].Depth == move.Depth {
			above, before = &rows[len(rows)-1], moves[i-1]
		}
		place := inColumns
		if move.Depth > 0 {
			place = inVariation
		}
		label, c := place(move, before, above, width)
		if c.place = i + 1; label == "" {
			above.cells = append(above.cells, c)
		} else {
			rows = append(rows, row{label, []cell{c}})
		}
	}
	return rows
}

// inColumns places a move of the main line. With a label it begins a new row.
func inColumns(move, before Move, above *row, width int) (label string, c cell) {
	label = fmt.Sprintf("%3d.", move.Number)
	column := min((width-len(label))/2, widestColumn)
	if width < roomy {
		label, column = fmt.Sprintf("%2d.", move.Number), width-len("12.")
	}
	c = cell{x: len(label), text: move.written(column - 1)}
	switch {
	case move.By == rules.White:
	case width >= roomy && above != nil && above.last().end() <= c.x+column && before.By == rules.White:
		c.x += column
		return "", c
	case width >= roomy && c.end()+column <= width:
		c.x += column
		if above == nil {
			label += " ..."
		}
	}
	if above != nil && before.Number == move.Number {
		label = " "
	}
	return label, c
}

// inVariation places a move in running text, indented by its depth.
func inVariation(move, before Move, above *row, width int) (label string, c cell) {
	c.text = move.written(0)
	if above == nil || move.By == rules.White && before.By == rules.Black {
		c.text = move.NumberText() + c.text
	}
	if above != nil {
		if c.x = above.last().end(); c.end() <= width {
			return "", c
		}
	}
	c.x = min(move.Depth, deepestIndent, width/10) + 1
	if move.Branches {
		return " " + strings.Repeat("│", c.x-2) + "├", c
	}
	return " " + strings.Repeat("│", c.x-1), c
}

// NumberText is what stands before the move in running text: "12." or "12...".
func (m Move) NumberText() string {
	if m.By == rules.Black {
		return strconv.Itoa(m.Number) + "..."
	}
	return strconv.Itoa(m.Number) + "."
}

// written has a space between the parts of a turn, if there is room for it.
func (m Move) written(room int) string {
	text := m.Text
	if m.Aside {
		text = "(" + text + ")"
	}
	if m.Glyph != "" && strings.HasSuffix(text, "?") { // a hidden move, whose own sign is no glyph
		text += " "
	}
	if text += m.Glyph; m.Commented {
		text += " *"
	}
	if len(text)+strings.Count(text, ",") < room {
		return rules.ScreenNotation(strings.ReplaceAll(text, ", ", ","))
	}
	return text
}

// rowOf returns the row of a place, and -1 for the start.
func (l *List) rowOf(place int) int {
	if place == 0 {
		return -1
	}
	i, _ := slices.BinarySearchFunc(l.rows, place, func(r row, place int) int { return r.last().place - place })
	return i
}

// Across returns the place some rows away from the current move, as the list
// was last drawn, and as nearly as can be in the same column. Above all rows is 0.
func (l *List) Across(rows int) int {
	from, x := l.rowOf(l.Current), 0
	switch to := from + rows; {
	case to < 0 || len(l.rows) == 0:
		return 0
	case to >= len(l.rows):
		return l.rows[len(l.rows)-1].last().place
	case from >= 0 && from < len(l.rows):
		x = l.rows[from].cells[l.Current-l.rows[from].cells[0].place].x
	}
	distance := func(c cell) int { return max(c.x-x, x-c.x) }
	return slices.MinFunc(l.rows[from+rows].cells, func(a, b cell) int { return distance(a) - distance(b) }).place
}
