package play

import (
	"slices"
	"strconv"
	"strings"

	"errant/ai"
	"errant/play/session"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

// playerLine returns a player's name, material and clock. If the line is short, the
// captured pieces push out the colour and the end of a long name, and then lose the least valuable.
func (s *Screen) playerLine(c *ui.Canvas, color rules.Color, width int) string {
	state := s.current.state
	_, falling := s.session.Falling()
	toAct := color == state.ToAct && !state.Over() && !falling
	mark, style := "  ", c.Styles.Plain
	if toAct {
		mark, style = "▸ ", c.Styles.Title
	}
	if width < len("> White 0:09.9") {
		mark = strings.TrimSuffix(mark, " ")
	}
	clock := clockText(c, state, color, toAct, width)
	room := width
	if clock != "" {
		room -= ui.Width(clock) + 1
	}
	label := style.Render(mark + color.Title())
	material := s.current.cache.material[color]
	if name := s.playerName(color); name != "" && width >= entry.WidePanel {
		label += c.Styles.Muted.Render(" · ") + name
		if labelRoom := room - ui.Width(material.text(c.Styles, width)); ui.Width(label) > labelRoom {
			const minLabelWidth = 12
			label = ui.Clip(style.Render(mark+name), max(labelRoom, minLabelWidth))
		}
	}
	return ui.Spread(label+material.text(c.Styles, room-ui.Width(label)), clock, width)
}

// playerName returns who plays a side, or "" if they have no name.
func (s *Screen) playerName(color rules.Color) string {
	player := s.current.state.Players[color]
	switch {
	case player.Away:
		return "away · " + player.Name
	case player.IsComputer():
		return string(ai.OpponentOf(player.Name, ai.Level(player.Level)))
	case player.Name == "" && s.session.Local() && !s.session.HotSeat() && rules.SeatOf(color) == s.current.state.View.Seat():
		return "You"
	default:
		return player.Name
	}
}

// clockText returns a side's remaining time, highlighted while it runs or is low.
// A correspondence game shows only the time of the side to move.
func clockText(c *ui.Canvas, state session.State, color rules.Color, toAct bool, width int) string {
	if !state.Control.Timed() && (state.PerTurn == 0 || !toAct) {
		return ""
	}
	left := state.Clocks.Left[color]
	style := c.Styles.Muted
	switch {
	case left <= lowTime && toAct:
		style = c.Styles.Alarm
	case left <= lowTime:
		style = c.Styles.Error
	case toAct:
		style = c.Styles.Selected
	}
	text := session.FormatClock(left)
	if state.PerTurn > 0 {
		text = session.FormatDays(left)
	}
	if width >= entry.WidePanel {
		text = " " + text + " "
	}
	return style.Render(text)
}

// material is what a side has captured, and how far it is ahead.
type material struct {
	captures []string // one for each kind, such as "♜2", the most valuable first
	lead     string   // such as "+3", or empty unless the side is ahead
}

func (s *Screen) materialOf(color rules.Color) (m material) {
	view := s.current.state.View
	taken := view.Captured(color)
	counts := map[rules.Role]int{}
	for _, role := range taken {
		counts[role]++
	}
	for _, role := range slices.Compact(taken) {
		capture := s.env.Look.Symbol(role)
		if counts[role] > 1 {
			capture += strconv.Itoa(counts[role])
		}
		m.captures = append(m.captures, capture)
	}
	if lead := view.Lead(color); lead > 0 {
		m.lead = "+" + strconv.Itoa(lead)
	}
	return m
}

// text returns the lead and as many of the captures as fit in a width, each after a space.
func (m material) text(styles *ui.Styles, width int) string {
	lead := ""
	if m.lead != "" {
		lead = " " + styles.Bold.Render(m.lead)
	}
	for n := len(m.captures); n > 0; n-- {
		captures := "  " + strings.Join(m.captures[:n], " ")
		if n < len(m.captures) {
			captures += " …"
		}
		if ui.Width(captures+lead) <= width {
			return captures + lead
		}
	}
	if ui.Width(lead) > width {
		return ""
	}
	return lead
}
