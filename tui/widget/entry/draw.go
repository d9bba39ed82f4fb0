package entry

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
	"errant/tui/widget/help"
)

const dueMark = "▶ "

// Scene is the board with the player's cursor and selection. A screen may add
// to it before drawing it.
func (e *Entry) Scene() boardview.Scene {
	scene := boardview.SceneOf(e.Shown())
	scene.Suggest(e.Suggested)
	scene.Flipped, scene.Hint = e.Flipped, scene.Hint|e.Hint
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
	if !e.cursorHidden && (e.Playable() || e.Premoving && e.cursor != rules.NoSquare) && e.Question() == nil {
		scene.Cursor = e.at().Set()
	}
	return scene
}

// A boardOrder is all that a drawn board depends on.
type boardOrder struct {
	look  *boardview.Look
	scene boardview.Scene
	room  ui.Rect
}

// DrawBoard draws a scene, whose squares then take the mouse.
func (e *Entry) DrawBoard(c *ui.Canvas, area ui.Rect, scene boardview.Scene) {
	board := e.pointer.board
	if order := (boardOrder{e.env.Look, scene, area}); order != e.drawn { // most frames are for a letter or a second
		board, e.drawn = e.env.Look.Redraw(board, scene, area.W, area.H), order
	}
	area.W, area.H = board.Width, board.Height
	c.Board(area, board)
	e.pointer.board, e.pointer.area = board, area
}

// DrawTalk draws, from the bottom up, the buttons of a question, its text or
// else the status, and the latest message or else the news. It may move the
// layout's prompt, so call it before drawing that.
func (e *Entry) DrawTalk(c *ui.Canvas, layout *Layout, news, status compose.Message) {
	width := layout.Talk.W
	var buttons []ui.Button
	var focus int
	if q := e.Asked(); q != nil {
		buttons, focus = e.buttons(q)
		if status.Tone == compose.Warning && q.Tone != compose.Warning { // a check stays in sight
			news = status
		}
		status = compose.Message{Text: q.Text, Tone: q.Tone}
	}
	buttonRows := ui.ButtonsHeight(width, buttons...)
	statusLines := messageLines(status, c.Styles, width, dueMark)
	upperLines := messageLines(e.Said(), c.Styles, width, "")
	if upperLines == nil {
		upperLines = messageLines(news, c.Styles, width, "")
		if news.Tone == compose.Quiet && len(upperLines)+len(statusLines)+buttonRows > layout.Talk.H {
			upperLines = nil
		}
	}
	layout.MakeRoom(len(upperLines) + len(statusLines) + buttonRows)

	area := layout.Talk
	c.Buttons(area.CutBottom(buttonRows), focus, buttons...)
	if len(upperLines)+len(statusLines) > area.H && e.Question() != nil { // a question must be read whole
		upperLines = nil
	}
	lines := slices.Concat(upperLines, statusLines)
	c.Lines(area.CutBottom(len(lines)), lines...)
}

func (e *Entry) buttons(q *compose.Question) (buttons []ui.Button, focus int) {
	for i, answer := range q.Answers {
		label := answer.Label
		if answer.Role != rules.NoRole {
			label = string(answer.Role.Letter(e.env.Letters())) + " " + label
		} else if q.YesOrNo() {
			label += " (" + answer.Words[len(answer.Words)-1] + ")"
		}
		buttons = append(buttons, ui.Button{Label: label, Msg: pressed(func() error { return e.Answer(q, i) })})
	}
	if i, ok := q.Match(e.prompt.text()); ok && q == e.Question() {
		return buttons, i
	}
	if e.Typing() || e.focused() == nil {
		return buttons, ui.NoFocus
	}
	return buttons, q.Focus
}

// messageLines wraps a message behind its tone's mark, or else the given one.
func messageLines(m compose.Message, styles *ui.Styles, width int, mark string) []string {
	if m.Text == "" {
		return nil
	}
	var style ui.Style
	switch m.Tone {
	case compose.Plain:
		style = styles.Plain
	case compose.Quiet:
		style = styles.Muted
	case compose.Good:
		style, mark = styles.Good, "✓ "
	case compose.Warning:
		style, mark = styles.Warning, "! "
	case compose.Error:
		style, mark = styles.Error, "✗ "
	}
	if m.Next != "" {
		m.Text += " " + dueMark + m.Next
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
		command, ok := e.Command(word)
		if !ok {
			continue
		}
		if x -= len(word); x < line.X {
			return
		}
		c.Put(x, line.Y, c.Styles.Muted.Render(word))
		c.OnClick(ui.Rect{X: x, Y: line.Y, W: len(word), H: 1}, pressed(func() error { return e.Run(command, "") }))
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
	if words := e.Suggestions(e.prompt.text()); len(e.prompt.text()) > 1 && len(words) > 0 && e.Question() == nil {
		return []key.Binding{ui.Bind("tab", strings.Join(words, ", ")), ui.Bind("esc", "clears")}
	}
	switch {
	case e.Typing():
		return []key.Binding{ui.Bind("enter", "submits"), ui.Bind("esc", "clears")}
	case e.Question() != nil:
		return []key.Binding{ui.Tip("", "type an answer, or arrows and enter"), ui.Bind("esc", "cancels")}
	case e.focused() != nil:
		return []key.Binding{ui.Tip("", "type a word, or arrows and enter")}
	case e.Selected() != rules.NoSquare:
		return []key.Binding{ui.Bind("enter", "moves"), ui.Bind("tab", "next square"), ui.Bind("esc", "lets go")}
	case e.Shown() != e.View():
		return []key.Binding{ui.Bind("esc", "takes the step back"), ui.Bind("tab", "next piece")}
	case e.Playable():
		return []key.Binding{ui.Tip("", "type a move"), ui.Tip("", "arrows and enter"), ui.Bind("tab", "next piece")}
	case e.Premoving && e.Begun():
		return []key.Binding{ui.Bind("esc", "cancels the premove")}
	case e.Premoving:
		return []key.Binding{ui.Tip("", "type or pick a premove")}
	default:
		return nil
	}
}

// CommandHelp lists the commands on offer, with their keys.
func (e *Entry) CommandHelp() help.Topic {
	topic := help.Topic{Heading: "Commands"}
	for _, command := range e.Available() {
		topic.Add(strings.TrimSpace(ui.Pad(command.Word, 9)+e.Shortcuts[command.Word].Help().Key), command.Does)
	}
	return topic
}
