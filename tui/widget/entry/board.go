package entry

import (
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
)

// Scene returns the board with the player's cursor and selection. A screen may add
// to it before drawing it.
func (e *Entry) Scene() boardview.Scene {
	scene := boardview.SceneOf(e.Shown())
	scene.Suggest(e.Suggested)
	scene.Flipped = e.Flipped
	scene.Hint |= e.Hint
	if step, drafting := e.Step(); drafting {
		scene.Played(rules.Action{Step: step})
	}
	if offer, ok := e.View().Offer(); ok {
		scene.Played(rules.Action{Move: offer.Move})
		scene.Selected = offer.Blocks
	}
	if _, picked := e.Premove(); picked != 0 {
		scene.Selected = picked
	}
	if e.Selected() != rules.NoSquare {
		scene.Selected, scene.Targets = e.Selected().Set(), e.Targets(e.Selected())
	}
	if from, to := e.Preview(e.prompt.text()); from != 0 {
		scene.Selected, scene.Targets = from, to
	}
	if q := e.Question(); q != nil && q.About != (rules.Move{}) {
		scene.Selected, scene.Targets = q.About.From.Set(), q.About.To.Set()
	}
	canPick := e.Playable() || e.Premoving && e.cursor != rules.NoSquare
	if canPick && !e.cursorHidden && e.Question() == nil {
		scene.Cursor = e.cursorSquare().Set()
	}
	return scene
}

// A boardKey holds everything that a rendered board depends on.
type boardKey struct {
	look  *boardview.Look
	scene boardview.Scene
	area  ui.Rect
}

// DrawBoard draws a scene, and remembers where its squares are for the mouse.
func (e *Entry) DrawBoard(c *ui.Canvas, area ui.Rect, scene boardview.Scene) {
	// Most frames only add a letter to the prompt or move a clock, and can reuse the board.
	if key := (boardKey{look: e.env.Look, scene: scene, area: area}); key != e.drawn {
		e.pointer.board = e.env.Look.Redraw(e.pointer.board, scene, area.W, area.H)
		e.drawn = key
	}
	area.W, area.H = e.pointer.board.Width, e.pointer.board.Height
	c.Board(area, e.pointer.board)
	e.pointer.area = area
}
