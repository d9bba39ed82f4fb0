package entry

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/boardscene"
	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
)

// pointer is the state of the mouse.
type pointer struct {
	board boardview.Board // as last drawn
	area  ui.Rect
	drag  *drag // nil unless the button is held on a selected piece
	// revealsGhost is true while the pointer's position could show an onlooker where a ghost is.
	revealsGhost bool
}

// A drag lasts from a press on one of the player's pieces until its release.
type drag struct {
	from rules.Square
	// wasSelected is true if the piece was selected before the press. A click then picks it again.
	wasSelected bool
	moved       bool // The pointer has moved since the press.
	leftSquare  bool // It has been off the piece's square.
	x, y        int  // where it is now
}

func (p *pointer) reset() {
	p.drag = nil
	p.revealsGhost = false
}

// square returns the square under a cell, or NoSquare.
func (p *pointer) square(x, y int) rules.Square {
	if !p.area.Has(x, y) {
		return rules.NoSquare
	}
	sq, _ := p.board.SquareAt(x-p.area.X, y-p.area.Y)
	return sq
}

// SquareAt returns the square under a cell of the screen, or NoSquare.
func (e *Entry) SquareAt(x, y int) rules.Square { return e.pointer.square(x, y) }

// currentDrag returns the drag, or nil if there is none or its piece is no longer selected.
func (e *Entry) currentDrag() *drag {
	if d := e.pointer.drag; d != nil && d.from == e.Selected() && e.Question() == nil {
		return d
	}
	return nil
}

// drawDrag shows a dragged piece under the pointer, and the cursor on the square where it would land.
func (e *Entry) drawDrag(scene *boardscene.Scene) {
	d := e.currentDrag()
	if d == nil || !d.moved || !scene.Selected.Has(d.from) {
		return
	}
	scene.Drag(d.from, e.pointer.board.CarriedAt(d.x-e.pointer.area.X, d.y-e.pointer.area.Y))
	if sq := e.pointer.square(d.x, d.y); sq != rules.NoSquare && sq != d.from {
		scene.Cursor = sq.Set()
	}
}

// handleMouse makes a move from a click on a piece and another on its target, or a drag
// between them. The right button cancels.
func (e *Entry) handleMouse(m tea.MouseMsg) error {
	sq := e.pointer.square(m.X, m.Y)
	d := e.currentDrag()
	_, _, clicked := ui.Click(m)
	switch {
	case m.Action == tea.MouseActionPress && m.Button == tea.MouseButtonRight:
		e.notePointer(sq)
		e.pointer.drag = nil
		e.Hush()
		e.Cancel()
	case clicked:
		return e.press(sq)
	case d != nil && m.Action == tea.MouseActionMotion:
		d.x, d.y = m.X, m.Y
		d.moved = true
		d.leftSquare = d.leftSquare || sq != d.from
	case d != nil && m.Action == tea.MouseActionRelease:
		e.pointer.drag = nil
		return e.release(d, sq)
	case m.Action == tea.MouseActionRelease:
		e.pointer.drag = nil
	}
	return nil
}

// press picks a square. On a piece that is selected already it waits for the release,
// since this may be the start of a drag.
func (e *Entry) press(sq rules.Square) (err error) {
	e.pointer.drag = nil
	if sq == rules.NoSquare {
		return nil
	}
	e.animation.dropped = rules.Move{}
	wasSelected := sq == e.Selected() && e.Question() == nil
	if !wasSelected {
		err = e.pickWithPointer(sq)
	}
	if e.Selected() == sq {
		e.pointer.drag = &drag{from: sq, wasSelected: wasSelected}
	}
	return err
}

// release ends a drag on a square, or off the board.
func (e *Entry) release(d *drag, sq rules.Square) error {
	switch {
	case sq == rules.NoSquare:
		e.Cancel()
		return nil
	case sq == d.from && d.wasSelected && !d.leftSquare:
		return e.pickWithPointer(sq)
	case sq == d.from:
		e.notePointer(sq)
		return nil
	}
	e.animation.dropped = rules.Move{From: d.from, To: sq}
	err := e.pickWithPointer(sq)
	if e.Selected() == sq { // The piece was dropped on another of the player's, which is no way to pick that.
		e.Hush()
		e.Cancel()
	}
	return err
}

func (e *Entry) pickWithPointer(sq rules.Square) error {
	e.notePointer(sq)
	e.cursor = sq
	e.cursorHidden = true
	return e.Pick(sq)
}

// notePointer records whether the pointer, if it stayed on a square, would give away a ghost
// that stands there or is about to move there.
func (e *Entry) notePointer(sq rules.Square) {
	ghosts := e.View().Ghosts(e.View().Turn())
	e.pointer.revealsGhost = sq != rules.NoSquare && (ghosts.Has(sq) || ghosts.Has(e.Selected()) && !e.Owns(sq))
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
