package entry

import (
	"slices"
	"strings"

	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/help"
)

// statusMark comes before the text that says what the player must do next.
const statusMark = "▶ "

// DrawMessages draws, from the bottom up, the buttons of a question, its text or
// else the status, and the latest message or else the news. It may move the
// layout's prompt, so call it before drawing that.
func (e *Entry) DrawMessages(c *ui.Canvas, layout *Layout, news, status compose.Message) {
	width := layout.Messages.W
	var buttons []ui.Button
	var focus int
	if q := e.Asked(); q != nil {
		buttons, focus = e.buttons(q)
		if status.Tone == compose.Warning && q.Tone != compose.Warning { // Keep a warning of check visible.
			news = status
		}
		status = compose.Message{Text: q.Text, Tone: q.Tone}
	}
	buttonRows := ui.ButtonsHeight(width, buttons...)
	statusLines := messageLines(status, c.Styles, width, statusMark)
	upperLines := messageLines(e.Said(), c.Styles, width, "")
	canDropUpper := upperLines == nil && news.Tone == compose.Quiet
	if upperLines == nil {
		upperLines = messageLines(news, c.Styles, width, "")
	}
	if len(upperLines)+len(statusLines)+buttonRows > layout.Messages.H {
		if line, fits := sideBySide(statusLines, upperLines, width); fits {
			statusLines = []string{line}
			upperLines = nil
		} else if canDropUpper {
			upperLines = nil
		}
	}
	rows := len(upperLines) + len(statusLines) + buttonRows
	layout.MakeRoom(rows)
	if !e.Typing() {
		layout.hidePrompt(rows)
	}

	area := layout.Messages
	c.Buttons(area.CutBottom(buttonRows), focus, buttons...)
	if len(upperLines)+len(statusLines) > area.H && e.Question() != nil { // A question must be shown in full.
		upperLines = nil
	}
	lines := slices.Concat(upperLines, statusLines)
	c.Lines(area.CutBottom(len(lines)), lines...)
}

// sideBySide joins two messages of one line each, and reports whether they fit in one.
func sideBySide(left, right []string, width int) (line string, fits bool) {
	if len(left) != 1 || len(right) != 1 {
		return "", false
	}
	line = left[0] + "   " + right[0]
	return line, ui.Width(line) <= width
}

// buttons returns a button for each answer, and the index of the one to highlight.
func (e *Entry) buttons(q *compose.Question) (buttons []ui.Button, focus int) {
	for i, answer := range q.Answers {
		label := answer.Label
		if answer.Role != rules.NoRole {
			label = string(answer.Role.Letter(e.env.Letters())) + " " + label
		} else if q.YesOrNo() {
			label += " (" + answer.Words[len(answer.Words)-1] + ")"
		}
		buttons = append(buttons, ui.Button{Label: label, Msg: clickMsg(func() error { return e.Answer(q, i) })})
	}
	return buttons, e.focusOf(q)
}

// focusOf returns the index of the answer that Enter would give now, or ui.NoFocus.
func (e *Entry) focusOf(q *compose.Question) int {
	if i, ok := q.Match(e.prompt.text()); ok && q == e.Question() {
		return i
	}
	if e.Typing() || e.focusedQuestion() == nil {
		return ui.NoFocus
	}
	return q.Focus
}

// messageLines wraps and styles a message. It starts with its tone's mark, or
// with the given mark if the tone has none.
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
		m.Text += " " + statusMark + m.Next
	}
	lines := ui.Wrap(mark+m.Text, width)
	for i, line := range lines {
		// The tone's style stops where the text about the next step begins.
		done, next, found := strings.Cut(line, " "+statusMark)
		lines[i] = style.Render(done)
		if found {
			style = styles.Plain
			lines[i] += " " + statusMark + next
		}
	}
	return lines
}

// DrawCommands draws commands at the right end of a line, where they can be clicked.
// It leaves out those that do not apply, and the first ones if the line is too short.
func (e *Entry) DrawCommands(c *ui.Canvas, line ui.Rect, words ...string) {
	x := line.X + line.W
	for _, word := range slices.Backward(words) {
		command, ok := e.Command(word)
		if !ok {
			continue
		}
		x -= len(word)
		if x < line.X {
			return
		}
		c.Put(x, line.Y, c.Styles.Muted.Render(word))
		c.OnClick(ui.Rect{X: x, Y: line.Y, W: len(word), H: 1}, clickMsg(func() error { return e.Run(command, "") }))
		x -= 2
	}
}

// DrawPrompt draws the line being typed.
func (e *Entry) DrawPrompt(c *ui.Canvas, line ui.Rect) {
	if line.H == 0 {
		return
	}
	c.Lines(line.CutLeft(2), c.Styles.Accent.Render(">"))
	e.prompt.field.Draw(c, line, true)
}

// Keys returns the entries for the help line that apply now.
func (e *Entry) Keys() []ui.Binding {
	if words := e.Suggestions(e.prompt.text()); len(e.prompt.text()) > 1 && len(words) > 0 && e.Question() == nil {
		return []ui.Binding{ui.Next.As(strings.Join(words, ", ")), ui.Back.As("clears")}
	}
	switch {
	case e.Typing():
		return []ui.Binding{ui.Enter.As("submits"), ui.Back.As("clears")}
	case e.Question() != nil:
		return []ui.Binding{ui.HelpText("type an answer, or arrows and enter"), ui.Back.As("cancels")}
	case e.focusedQuestion() != nil:
		return []ui.Binding{ui.HelpText("type a word, or arrows and enter")}
	case e.Selected() != rules.NoSquare && e.Asked() != nil && e.Asked() != e.Persistent: // a ghost, with its buttons
		return []ui.Binding{ui.Enter.As("moves, or goes to the buttons"), ui.Next.As("next square"), ui.Back.As("deselects")}
	case e.Selected() != rules.NoSquare:
		return []ui.Binding{ui.Enter.As("moves"), ui.Next.As("next square"), ui.Back.As("deselects")}
	case e.Shown() != e.View():
		return []ui.Binding{ui.Back.As("takes the step back"), ui.Next.As("next piece")}
	case e.Playable():
		return []ui.Binding{ui.HelpText("type a move"), ui.HelpText("arrows and enter"), ui.Next.As("next piece")}
	case e.Premoving && e.Begun():
		return []ui.Binding{ui.Back.As("cancels the premove")}
	case e.Premoving:
		return []ui.Binding{ui.HelpText("type or pick a premove")}
	default:
		return nil
	}
}

// CommandEntry returns a command's entry for the help line: its key, or else its word,
// which can be clicked. It returns the zero Binding if the command is not available.
func (e *Entry) CommandEntry(word string) ui.Binding {
	command, available := e.Command(word)
	if key := ui.CommandKey(word); key.Label() != "" {
		return key.If(available)
	}
	return ui.HelpLink(word, clickMsg(func() error { return e.Run(command, "") })).If(available)
}

// CommandHelp lists the available commands, with their keys.
func (e *Entry) CommandHelp() help.Topic {
	topic := help.Topic{Heading: "Commands"}
	for _, command := range e.Available() {
		topic.Add(strings.TrimSpace(ui.Pad(command.Word, 9)+ui.CommandKey(command.Word).Label()), command.Help)
	}
	return topic
}
