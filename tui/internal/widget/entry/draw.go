package entry

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/boardview"
)

const dueMark = "▶ "

// Scene is the board with the player's cursor and selection. A screen may add
// to it before drawing it.
func (e *Entry) Scene() boardview.Scene {
	scene := boardview.SceneOf(e.Shown())
	scene.Flipped, scene.Hint = e.Flipped, e.Hint
	if e.draft != nil {
		scene.Last = e.step.From.Set().With(e.step.To)
	}
	if offer, ok := e.view.Offer(); ok {
		scene.Last, scene.Selected = offer.Move.From.Set().With(offer.Move.To), offer.Blocks
	}
	if e.selected != rules.NoSquare {
		scene.Selected, scene.Targets = e.selected.Set(), e.targets(e.selected)
	}
	if from, to := e.preview(); from != 0 {
		scene.Selected, scene.Targets = from, to
	}
	if q := e.question; q != nil && q.about != (rules.Move{}) {
		scene.Selected, scene.Targets = q.about.From.Set(), q.about.To.Set()
	}
	if !e.cursorHidden && e.playable() && e.question == nil {
		scene.Cursor = e.at().Set()
	}
	return scene
}

// DrawBoard draws a scene, whose squares then take the mouse.
func (e *Entry) DrawBoard(c *ui.Canvas, area ui.Rect, scene boardview.Scene) {
	board := e.env.Look.Render(scene, area.W, area.H)
	area.W, area.H = board.Width, board.Height
	c.Board(area, board)
	e.pointer.board, e.pointer.area = board, area
}

// DrawTalk draws, from the bottom up, the buttons of a question, its text or
// else the status, and the latest message or else the news.
func (e *Entry) DrawTalk(c *ui.Canvas, area ui.Rect, news, status Message) {
	if q := e.asked(); q != nil {
		buttons, focus := e.buttons(q)
		c.Buttons(area.CutBottom(ui.ButtonsHeight(area.W, buttons...)), focus, buttons...)
		if status.Tone == Warning && q.Tone != Warning { // a check stays in sight
			news = status
		}
		status = Message{q.Text, q.Tone}
	}
	due := status.lines(c.Styles, area.W, dueMark)
	said := e.message.lines(c.Styles, area.W, "")
	if said == nil {
		said = news.lines(c.Styles, area.W, "")
		if len(said)+len(due) > area.H && news.Tone == Quiet {
			said = nil
		}
	}
	if len(said)+len(due) > area.H && e.question != nil { // a question must be read whole
		said = nil
	}
	lines := slices.Concat(said, due)
	c.Lines(area.CutBottom(len(lines)), lines...)
}

func (e *Entry) buttons(q *Question) (buttons []ui.Button, focus int) {
	for i, answer := range q.Answers {
		label := answer.Label
		if answer.Piece.Role != rules.NoRole {
			label = string(answer.Piece.Role.Letter(e.env.Letters())) + " " + label
		}
		buttons = append(buttons, ui.Button{Label: label, Msg: answered{q, i}})
	}
	if i, ok := q.match(e.prompt.text()); ok && q == e.question {
		return buttons, i
	}
	if e.Typing() || e.focused() == nil {
		return buttons, NoFocus
	}
	return buttons, q.Focus
}

// lines wraps a message behind its tone's mark, or else the given one.
func (m Message) lines(styles *ui.Styles, width int, mark string) []string {
	if m.Text == "" {
		return nil
	}
	var style ui.Style
	switch m.Tone {
	case Plain:
		style = styles.Plain
	case Quiet:
		style = styles.Muted
	case Good:
		style, mark = styles.Good, "✓ "
	case Warning:
		style, mark = styles.Warning, "! "
	case Error:
		style, mark = styles.Error, "✗ "
	}
	lines := ui.Wrap(mark+m.Text, width)
	for i, line := range lines {
		// What is done takes the tone, and what is due next does not.
		done, next, found := strings.Cut(line, " "+dueMark)
		if lines[i] = style.Render(done); found {
			style = styles.Plain
			lines[i] += " " + dueMark + next
		}
	}
	return lines
}

// DrawWords draws commands at the right of a line, to be clicked or learned. It
// leaves out those that do not apply, and the first ones if room is short.
func (e *Entry) DrawWords(c *ui.Canvas, line ui.Rect, words ...string) {
	x := line.X + line.W
	for _, word := range slices.Backward(words) {
		if _, ok := e.Command(word); !ok {
			continue
		}
		if x -= len(word); x < line.X {
			return
		}
		c.Put(x, line.Y, c.Styles.Muted.Render(word))
		c.OnClick(ui.Rect{X: x, Y: line.Y, W: len(word), H: 1}, invoked(word))
		x -= 2
	}
}

// DrawPrompt draws the line being typed.
func (e *Entry) DrawPrompt(c *ui.Canvas, line ui.Rect) {
	c.Lines(line.CutLeft(2), c.Styles.Accent.Render(">"))
	e.prompt.field.Draw(c, line, true)
}

// Keys are the entries for the help line that apply now.
func (e *Entry) Keys() []key.Binding {
	if words := e.suggestions(e.prompt.text()); len(e.prompt.text()) > 1 && len(words) > 0 && e.question == nil {
		return []key.Binding{ui.Bind("tab", strings.Join(words, ", ")), ui.Bind("esc", "clears")}
	}
	switch {
	case e.Typing():
		return []key.Binding{ui.Bind("enter", "submits"), ui.Bind("esc", "clears")}
	case e.question != nil:
		return []key.Binding{ui.Tip("", "type an answer, or arrows and enter"), ui.Bind("esc", "cancels")}
	case e.focused() != nil:
		return []key.Binding{ui.Tip("", "type a word, or arrows and enter")}
	case e.selected != rules.NoSquare:
		return []key.Binding{ui.Bind("enter", "moves"), ui.Bind("tab", "next square"), ui.Bind("esc", "lets go")}
	case e.draft != nil:
		return []key.Binding{ui.Bind("esc", "takes the step back"), ui.Bind("tab", "next piece")}
	case e.playable():
		return []key.Binding{ui.Tip("", "type a move"), ui.Tip("", "arrows and enter"), ui.Bind("tab", "next piece")}
	default:
		return nil
	}
}

// Squares are the squares that an action touches.
func Squares(action rules.Action) (squares rules.Squares) {
	if action.HasStep() {
		squares = squares.With(action.Step.From).With(action.Step.To)
	}
	if action.HasMove() {
		squares = squares.With(action.Move.From).With(action.Move.To)
	}
	if action.Kind == rules.Reveal || action.Kind == rules.Block {
		squares = squares.With(action.Square)
	}
	return squares
}
