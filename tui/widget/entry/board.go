package entry

import (
	"errant/play/boardscene"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
)

// Scene returns the board with the player's cursor and selection. A screen may add
// to it before drawing it.
func (e *Entry) Scene() boardscene.Scene { return e.SceneOn(e.Shown()) }

// SceneOn is like Scene, but with the pieces of another view of the same position.
func (e *Entry) SceneOn(view *rules.View) boardscene.Scene {
	scene := boardscene.SceneOf(view)
	scene.Flipped = e.Flipped
	suggested, hinted := e.ShownHint()
	scene.Suggest(suggested)
	scene.Hint |= hinted
	if step, drafting := e.Step(); drafting {
		scene.Played(rules.Action{Step: step})
	}
	if action, judging := e.BeingJudged(); judging {
		scene.Play(action)
	}
	if offer, ok := e.View().Offer(); ok {
		scene.Played(rules.Action{Move: offer.Move})
		scene.Selected = offer.Blocks
	}
	e.markSelection(&scene)
	canPick := e.Playable() || e.Premoving && e.cursor != rules.NoSquare
	if canPick && !e.cursorHidden && e.Question() == nil {
		scene.Cursor = e.cursorSquare().Set()
	}
	e.markQuestion(&scene)
	return scene
}

// markSelection marks what has been picked or is being typed, or else the knights that can step.
func (e *Entry) markSelection(scene *boardscene.Scene) {
	_, premoved := e.Premove()
	scene.Selected |= premoved
	if from, to := e.Preview(e.prompt.text()); from != 0 {
		scene.Selected, scene.Targets = from, to
		if marked, tries := e.Marks(from.First()); to == e.Targets(from.First()) && to.Count() > 1 {
			scene.Targets, scene.Tries = marked, tries
		}
	} else if from := e.Selected(); from != rules.NoSquare {
		scene.Selected = premoved.With(from)
		scene.Targets, scene.Tries = e.Marks(from)
	} else if e.Question() == nil {
		scene.Steppers = e.Steppers()
	}
}

// markQuestion marks the move in question, or shows the pieces that a pawn may become.
func (e *Entry) markQuestion(scene *boardscene.Scene) {
	q := e.Question()
	if q == nil || q.About == (rules.Move{}) {
		return
	}
	scene.Selected, scene.Targets, scene.Tries = q.About.From.Set(), q.About.To.Set(), 0
	for i, sq := range q.Squares {
		scene.Offer(sq, rules.Piece{Color: e.Side(), Role: q.Answers[i].Role})
	}
	if focus := e.focusOf(q); q.Squares != nil && focus != ui.NoFocus {
		scene.Cursor = q.Squares[focus].Set()
	}
}

// An animation slides the pieces from each scene that is drawn to the next.
type animation struct {
	settled    boardscene.Scene // the latest scene, in which the slide ends
	slide      boardscene.Slide
	firstFrame int // the canvas's frame number when the slide began
	// dropped is the move that the player has just made by dragging, which needs no slide.
	dropped rules.Move
}

// ShareBoardWith is for two players who have no secrets and look at one board. A slide then
// starts from what was last drawn for either.
func (e *Entry) ShareBoardWith(other *Entry) { e.animation = other.animation }

// apply turns a scene into the current frame of the slide that leads to it, if there is one.
func (a *animation) apply(c *ui.Canvas, scene *boardscene.Scene, framesPerMove int) {
	if scene.Offered != 0 { // Those pieces are no part of the position.
		return
	}
	if scene.Pieces != a.settled.Pieces {
		a.slide = boardscene.SlideBetween(&a.settled, scene, a.dropped, framesPerMove)
		a.firstFrame = c.FrameNumber()
		a.dropped = rules.Move{}
	}
	a.settled = *scene
	if frame := c.FrameNumber() - a.firstFrame; frame < a.slide.Frames() && framesPerMove > 0 {
		a.slide.Apply(scene, frame)
		c.NextFrameIn(a.slide.FrameTime())
	}
}

// A boardKey holds everything that a rendered board depends on.
type boardKey struct {
	look  *boardview.Look
	scene boardscene.Scene
	area  ui.Rect
}

// DrawBoard draws a scene with any piece that is sliding or being dragged, and remembers
// where its squares are for the mouse.
func (e *Entry) DrawBoard(c *ui.Canvas, area ui.Rect, scene boardscene.Scene) {
	e.animation.apply(c, &scene, e.env.FramesPerMove())
	e.drawDrag(&scene)
	if e.env.Economical {
		scene.SnapToSquares()
	}
	// Most frames only add a letter to the prompt or move a clock, and can reuse the board.
	if key := (boardKey{look: e.env.Look, scene: scene, area: area}); key != e.drawn {
		e.drawn = key
		e.pointer.board = e.env.Look.Redraw(e.pointer.board, &e.drawn.scene, area.W, area.H)
	}
	area.W, area.H = e.pointer.board.Width, e.pointer.board.Height
	c.Board(area, e.pointer.board)
	e.pointer.area = area
}
