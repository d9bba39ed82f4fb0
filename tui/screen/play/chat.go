package play

import (
	"fmt"

	"errant/play/session"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

// drawChat draws the latest chat messages at the bottom of the panel, in up to a
// third of it, and cuts those rows from the area.
func (s *Screen) drawChat(c *ui.Canvas, area *ui.Rect) {
	state := s.current.state
	var lines []string
	const maxRows = 8
	rows := min(area.H/3, maxRows)
	switch {
	case len(state.Messages()) == 0 || rows == 0:
		return
	case area.W < entry.WidePanel:
		lines = []string{c.Styles.Muted.Render(fmt.Sprint("chat: ", len(state.Messages())))}
	default:
		for i := len(state.Messages()) - 1; i >= 0 && len(lines) < rows; i-- {
			message := messageLines(state.Messages()[i], c.Styles, area.W-2)
			if len(lines) == 0 && len(message) > rows {
				message = append(message[:rows-1], c.Styles.Muted.Render("… type chat to read on"))
			} else if len(lines)+len(message) > rows {
				break
			}
			lines = append(message, lines...)
		}
	}
	bottom := area.CutBottom(len(lines))
	if area.W >= entry.WidePanel {
		bottom.CutLeft(2)
	}
	c.Lines(bottom, lines...)
}

// allChat returns the whole chat with the newest message first, since its page opens at the top.
func (s *Screen) allChat(styles *ui.Styles, width int) (lines []string) {
	state := s.current.state
	for _, message := range state.Messages() {
		lines = append(messageLines(message, styles, width), lines...)
	}
	switch {
	case state.Muted:
		return append(ui.Styled(styles.Warning, ui.Wrap("Your opponent's messages are hidden: type unmute.", width)), lines...)
	case lines == nil:
		return ui.Styled(styles.Muted, ui.Wrap("Nothing has been said. To write, type say and your message.", width))
	}
	return lines
}

// messageLines wraps a chat message. Every line but the first is indented, so that
// a sender cannot make one look like a message from someone else.
func messageLines(message session.Message, styles *ui.Styles, width int) []string {
	style := styles.Accent
	if message.Own {
		style = styles.Muted
	}
	lines := ui.Wrap(message.String(), width-1)
	for i := 1; i < len(lines); i++ {
		lines[i] = " " + lines[i]
	}
	return ui.Styled(style, lines)
}
