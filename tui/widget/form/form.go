// Package form is a widget with labelled rows of choices, text fields and buttons.
package form

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

// A Row of a form is a choice among Options, a text Field or, with neither, a
// button.
type Row struct {
	Label   string
	Options []string
	Chosen  int
	Field   *ui.Field
	// Note explains the row while it has the focus.
	Note   string
	Hidden bool
}

func (r *Row) isButton() bool { return r.Options == nil && r.Field == nil }

// A Form is labelled rows, one of which has the focus.
type Form struct {
	Rows  []*Row
	Focus *Row
	// Problem is an error that replaces the note until the next change.
	Problem string
	// Done is a message of success that replaces the note until the owner clears it.
	Done string

	top int // the first visible row that is drawn
}

// Event is what a message did to the row that has the focus.
type Event int

// The events of a form.
const (
	Unchanged Event = iota
	Changed
	// Submitted is Enter on any row, or a click on a button.
	Submitted
)

type rowClickedMsg struct {
	row *Row
	by  int // how far to cycle through the options: -1, 0 or 1
}

// New returns a form with the focus on its first row.
func New(rows ...*Row) *Form { return &Form{Rows: rows, Focus: rows[0]} }

// Update moves the focus, or edits the row that has it.
func (f *Form) Update(msg tea.Msg) Event {
	if click, ok := msg.(rowClickedMsg); ok {
		f.Focus = click.row
		if f.Focus.isButton() {
			return Submitted
		}
		return f.cycleOption(click.by)
	}
	switch {
	case ui.Is(msg, ui.Up, ui.Previous), ui.Wheel(msg) < 0:
		f.moveFocus(-1)
	case ui.Is(msg, ui.Down, ui.Next), ui.Wheel(msg) > 0:
		f.moveFocus(1)
	case ui.Is(msg, ui.Enter):
		return Submitted
	case f.Focus.Field != nil:
		if f.Focus.Field.Update(msg) {
			f.Problem = ""
			return Changed
		}
	case ui.Is(msg, ui.Left):
		return f.cycleOption(-1)
	case ui.Is(msg, ui.Right, ui.Space):
		return f.cycleOption(1)
	}
	return Unchanged
}

func (f *Form) cycleOption(by int) Event {
	n := len(f.Focus.Options)
	if n == 0 || by == 0 {
		return Unchanged
	}
	f.Focus.Chosen = ui.Cycle(f.Focus.Chosen, by, n)
	f.Problem = ""
	return Changed
}

func (f *Form) moveFocus(by int) {
	rows, at := f.visibleRows()
	f.Focus = rows[ui.Cycle(at, by, len(rows))]
}

// visibleRows returns the rows that are not hidden, and the index of the focus among them.
func (f *Form) visibleRows() (rows []*Row, focus int) {
	for _, r := range f.Rows {
		if r == f.Focus {
			focus = len(rows)
		}
		if !r.Hidden {
			rows = append(rows, r)
		}
	}
	return rows, focus
}

// Draw shows the rows, and below them the note or the problem.
func (f *Form) Draw(c *ui.Canvas, area ui.Rect) {
	const noteLines = 3
	rows, focus := f.visibleRows()
	labelWidth := 0
	for _, r := range f.Rows {
		if !r.isButton() {
			labelWidth = max(labelWidth, ui.Width("▸ "+r.Label+"  "))
		}
	}
	linesPerRow := 1
	if area.H >= 2*len(f.Rows)+noteLines {
		linesPerRow = 2
	}
	rowsThatFit := min(len(rows), max(area.H-noteLines, 1))
	f.top = ui.ScrollToShow(f.top, focus, rowsThatFit, len(rows))
	for _, r := range rows[f.top : f.top+rowsThatFit] {
		isFinalButton := r == rows[len(rows)-1] && r.isButton()
		if linesPerRow == 1 && isFinalButton && area.H > noteLines+2 { // Set it apart with a blank line.
			area.CutTop(1)
		}
		f.drawRow(c, area.CutTop(linesPerRow).Row(0), r, labelWidth)
	}
	if linesPerRow == 1 && area.H > noteLines {
		area.CutTop(1)
	}
	area.CutLeft(2)
	switch {
	case f.Problem != "":
		c.Text(area, c.Styles.Error, "✗ "+f.Problem)
	case f.Done != "":
		c.Text(area, c.Styles.Good, "✓ "+f.Done)
	default:
		c.Text(area, c.Styles.Muted, f.Focus.Note)
	}
}

func (f *Form) drawRow(c *ui.Canvas, line ui.Rect, r *Row, labelWidth int) {
	focused := r == f.Focus
	if r.isButton() {
		focus := ui.NoFocus
		if focused {
			focus = 0
		}
		line.CutLeft(2)
		c.Buttons(line, focus, ui.Button{Label: r.Label, Msg: rowClickedMsg{row: r}})
		return
	}
	c.OnClick(line, rowClickedMsg{row: r})
	label := "  " + r.Label
	arrows := c.Styles.Muted
	if focused {
		label = c.Styles.Title.Render("▸ " + r.Label)
		arrows = c.Styles.Accent
	}
	c.Lines(line.CutLeft(labelWidth), label)
	leftArrow := line.CutLeft(2)
	if r.Field != nil {
		r.Field.Draw(c, line, focused)
		return
	}
	value := ui.Clip(r.Options[r.Chosen], line.W-2)
	if focused {
		value = c.Styles.Bold.Render(value)
	}
	c.Lines(leftArrow, arrows.Render("‹"))
	c.Lines(line, value+arrows.Render(" ›"))
	c.OnClick(leftArrow, rowClickedMsg{row: r, by: -1})
	c.OnClick(line, rowClickedMsg{row: r, by: 1})
}
