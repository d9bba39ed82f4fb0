package entry

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/boardview"
)

type pointer struct {
	board boardview.Board
	area  ui.Rect
	// dragging is set from a press that selects a piece until its release.
	dragging bool
	// telling is set while the pointer rests where it says something of a ghost.
	telling bool
}

func (p *pointer) leave() { p.dragging, p.telling = false, false }

func (p *pointer) square(m tea.MouseMsg) (rules.Square, bool) {
	if !p.area.Has(m.X, m.Y) {
		return rules.NoSquare, false
	}
	return p.board.SquareAt(m.X-p.area.X, m.Y-p.area.Y)
}

// mouse takes a click on a piece and another on its target, or a drag between them.
func (e *Entry) mouse(m tea.MouseMsg) tea.Cmd {
	sq, onBoard := e.pointer.square(m)
	_, _, pressed := ui.Click(m)
	dropped := false
	if m.Action == tea.MouseActionRelease {
		dropped = e.pointer.dragging && e.selected != rules.NoSquare && sq != e.selected
		e.pointer.dragging = false
	}
	if !onBoard || !pressed && !dropped {
		return nil
	}
	before := e.selected
	e.pointer.telling = e.view.Ghosts(e.view.Turn()).Has(sq) || e.ghostSelected() && !e.owns(sq)
	e.cursor, e.cursorHidden = sq, true
	cmd := e.pick(sq)
	e.pointer.dragging = pressed && e.selected == sq && before != sq
	return cmd
}
