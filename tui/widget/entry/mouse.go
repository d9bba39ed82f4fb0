package entry

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
)

// pointer is the state of the mouse.
type pointer struct {
	board boardview.Board // as last drawn
	area  ui.Rect
	// dragging is true from a press that selects a piece until its release.
	dragging bool
	// revealsGhost is true while the pointer's position could show an onlooker where a ghost is.
	revealsGhost bool
}

func (p *pointer) reset() {
	p.dragging = false
	p.revealsGhost = false
}

func (p *pointer) square(m tea.MouseMsg) (rules.Square, bool) {
	if !p.area.Has(m.X, m.Y) {
		return rules.NoSquare, false
	}
	return p.board.SquareAt(m.X-p.area.X, m.Y-p.area.Y)
}

// handleMouse makes a move from a click on a piece and another on its target, or a drag between them.
func (e *Entry) handleMouse(m tea.MouseMsg) error {
	sq, onBoard := e.pointer.square(m)
	_, _, clicked := ui.Click(m)
	selected := e.Selected()
	dropped := false
	if m.Action == tea.MouseActionRelease {
		dropped = e.pointer.dragging && selected != rules.NoSquare && sq != selected
		e.pointer.dragging = false
	}
	if !onBoard || !clicked && !dropped {
		return nil
	}
	ghosts := e.View().Ghosts(e.View().Turn())
	e.pointer.revealsGhost = ghosts.Has(sq) || ghosts.Has(selected) && !e.Owns(sq)
	e.cursor = sq
	e.cursorHidden = true
	err := e.Pick(sq)
	e.pointer.dragging = clicked && e.Selected() == sq && selected != sq
	return err
}

// HidePointerFromOpponent is for a game at one keyboard, where the opponent will see
// the mouse pointer. It must not be left on a ghost's square, so a move that would
// leave it there has to be confirmed with a click on a button.
func (e *Entry) HidePointerFromOpponent() {
	e.BeforeSend = func(action rules.Action, send func() error) *compose.Question {
		if !e.pointer.revealsGhost || action.Kind != rules.Play {
			return nil
		}
		done := func() error {
			e.pointer.reset()
			return send()
		}
		return &compose.Question{
			Text:    e.Notation(action) + " is ready. Click Done, so the pointer leaves the board.",
			Focus:   compose.NoFocus,
			Answers: []compose.Answer{{Label: "Done", Do: done}, {Label: "Cancel"}},
		}
	}
}
