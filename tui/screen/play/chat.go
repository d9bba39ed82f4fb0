package play

import (
	"fmt"

	"errant/play/session"
	"errant/tui/ui"
)

// drawChat draws the end of the chat at the foot of the panel, in up to a third of it.
func (s *Screen) drawChat(c *ui.Canvas, area *ui.Rect) {
	state := s.here.state
	var lines []string
	switch rows := min(area.H/3, 8); {
	case len(state.Messages()) == 0 || rows == 0:
		return
	case area.W < roomy:
		lines = []string{c.Styles.Muted.Render(fmt.Sprint("chat: ", len(state.Messages())))}
	default:
		for i := len(state.Messages()) - 1; i >= 0 && len(lines) < rows; i-- {
			whole := messageLines(state.Messages()[i], c.Styles, area.W-2)
			if len(lines) == 0 && len(whole) > rows {
				whole = append(whole[:rows-1], c.Styles.Muted.Render("… type chat to read on"))
			} else if len(lines)+len(whole) > rows {
				break
			}
			lines = append(whole, lines...)
		}
	}
	room := area.CutBottom(len(lines))
	if area.W >= roomy {
		room.CutLeft(2)
	}
	c.Lines(room, lines...)
}

// wholeChat has the newest message first, since a sheet opens at its top.
func (s *Screen) wholeChat(styles *ui.Styles, width int) (lines []string) {
	state := s.here.state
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

// messageLines indents all but the first, so that none can pass for another message.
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
