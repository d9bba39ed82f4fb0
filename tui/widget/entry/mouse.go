package entry

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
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
func (e *Entry) mouse(m tea.MouseMsg) error {
	sq, onBoard := e.pointer.square(m)
	_, _, clicked := ui.Click(m)
	before, dropped := e.Selected(), false
	if m.Action == tea.MouseActionRelease {
		dropped = e.pointer.dragging && before != rules.NoSquare && sq != before
		e.pointer.dragging = false
	}
	if !onBoard || !clicked && !dropped {
		return nil
	}
	ghosts := e.View().Ghosts(e.View().Turn())
	e.pointer.telling = ghosts.Has(sq) || ghosts.Has(before) && !e.Owns(sq)
	e.cursor, e.cursorHidden = sq, true
	err := e.Pick(sq)
	e.pointer.dragging = clicked && e.Selected() == sq && before != sq
	return err
}

// ShareMouse is for where the opponent will see the pointer, which must then not
// be left on a ghost's square: such a move ends with a click on a button.
func (e *Entry) ShareMouse() {
	e.LastWord = func(action rules.Action, send func() error) *compose.Question {
		if !e.pointer.telling || action.Kind != rules.Play {
			return nil
		}
		done := func() error {
			e.pointer.leave()
			return send()
		}
		return &compose.Question{
			Text:    e.Notation(action) + " is ready. Click Done, so the pointer leaves the board.",
			Focus:   compose.NoFocus,
			Answers: []compose.Answer{{Label: "Done", Do: done}, {Label: "Cancel"}},
		}
	}
}
