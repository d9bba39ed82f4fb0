// Package form is labelled rows of choices, text and buttons.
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
	// Problem shows in place of the note until the next change.
	// Done, which tells of a success, does so until it is cleared.
	Problem, Done string

	top int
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

type rowClicked struct {
	row  *Row
	turn int
}

// New returns a form with the focus on its first row.
func New(rows ...*Row) *Form { return &Form{Rows: rows, Focus: rows[0]} }

// Update moves the focus, or edits the row that has it.
func (f *Form) Update(msg tea.Msg) Event {
	if click, ok := msg.(rowClicked); ok {
		if f.Focus = click.row; f.Focus.isButton() {
			return Submitted
		}
		return f.turn(click.turn)
	}
	switch {
	case ui.Is(msg, ui.Up, ui.Previous), ui.Wheel(msg) < 0:
		f.step(-1)
	case ui.Is(msg, ui.Down, ui.Next), ui.Wheel(msg) > 0:
		f.step(1)
	case ui.Is(msg, ui.Enter):
		return Submitted
	case f.Focus.Field != nil:
		if f.Focus.Field.Update(msg) {
			f.Problem = ""
			return Changed
		}
	case ui.Is(msg, ui.Left):
		return f.turn(-1)
	case ui.Is(msg, ui.Right, ui.Space):
		return f.turn(1)
	}
	return Unchanged
}

func (f *Form) turn(by int) Event {
	n := len(f.Focus.Options)
	if n == 0 || by == 0 {
		return Unchanged
	}
	f.Focus.Chosen, f.Problem = (f.Focus.Chosen+by+n)%n, ""
	return Changed
}

func (f *Form) step(by int) {
	rows, at := f.shown()
	f.Focus = rows[(at+by+len(rows))%len(rows)]
}

func (f *Form) shown() (rows []*Row, focus int) {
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
	rows, focus := f.shown()
	labels := 0
	for _, r := range f.Rows {
		if !r.isButton() {
			labels = max(labels, ui.Width(r.Label)+4)
		}
	}
	pitch := 1
	if area.H >= 2*len(f.Rows)+noteLines {
		pitch = 2
	}
	fit := min(len(rows), max(area.H-noteLines, 1))
	f.top = ui.ScrollToShow(f.top, focus, fit, len(rows))
	for _, r := range rows[f.top : f.top+fit] {
		if pitch == 1 && r == rows[len(rows)-1] && r.isButton() && area.H > noteLines+2 {
			area.CutTop(1)
		}
		f.drawRow(c, area.CutTop(pitch).Row(0), r, labels)
	}
	if pitch == 1 && area.H > noteLines {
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

func (f *Form) drawRow(c *ui.Canvas, line ui.Rect, r *Row, labels int) {
	focused := r == f.Focus
	if r.isButton() {
		focus := ui.NoFocus
		if focused {
			focus = 0
		}
		line.CutLeft(2)
		c.Buttons(line, focus, ui.Button{Label: r.Label, Msg: rowClicked{row: r}})
		return
	}
	c.OnClick(line, rowClicked{row: r})
	label, arrows := "  "+r.Label, c.Styles.Muted
	if focused {
		label, arrows = c.Styles.Title.Render("▸ "+r.Label), c.Styles.Accent
	}
	c.Lines(line.CutLeft(labels), label)
	before := line.CutLeft(2)
	if r.Field != nil {
		r.Field.Draw(c, line, focused)
		return
	}
	value := ui.Clip(r.Options[r.Chosen], line.W-2)
	if focused {
		value = c.Styles.Bold.Render(value)
	}
	c.Lines(before, arrows.Render("‹"))
	c.Lines(line, value+arrows.Render(" ›"))
	c.OnClick(before, rowClicked{r, -1})
	c.OnClick(line, rowClicked{r, 1})
}
