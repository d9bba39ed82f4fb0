package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/ai"
	"errant/play/career"
	"errant/play/session"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/portrait"
)

// playerLines returns a player's name and clock, and the pieces that they have taken.
func (s *Screen) playerLines(c *ui.Canvas, color rules.Color, width int) []string {
	state := s.current.state
	_, falling := s.session.Falling()
	toAct := color == state.ToAct && !state.Over() && !falling
	name, style := "  "+color.Title(), c.Styles.Plain
	if toAct {
		name, style = "▸ "+color.Title(), c.Styles.Title
	}
	if width < len("> White 0:09.9") {
		name = strings.Replace(name, " ", "", 1)
	}
	name = style.Render(name)
	clock := clockText(c, state, color, toAct, width)
	if who := s.playerName(color, width-ui.Width(name+" ·  "+clock)); who != "" && width >= entry.WidePanel {
		name += c.Styles.Muted.Render(" · ") + who
	}
	return []string{ui.Spread(name, clock, width), s.current.cache.captured[color]}
}

// playerName returns who plays a side. The computer's level is shortened if it exceeds maxWidth.
func (s *Screen) playerName(color rules.Color, maxWidth int) string {
	player := s.current.state.Players[color]
	var full string
	if player.IsComputer() {
		player.Name = cmp.Or(player.Name, "Computer")
		full = fmt.Sprintf("%s (level %d)", player.Name, player.Level)
	}
	switch {
	case player.Away:
		return "away · " + player.Name
	case player.IsComputer() && ui.Width(full) <= maxWidth:
		return full
	case player.IsComputer():
		return fmt.Sprintf("%s (%d)", player.Name, player.Level)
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

// capturedLine shows the pieces that a side has taken: each one, or if that does
// not fit, one of each kind with a count.
func (s *Screen) capturedLine(c *ui.Canvas, by rules.Color, width int) string {
	taken := s.current.state.View.Captured(by)
	if len(taken) == 0 {
		return ""
	}
	label := c.Styles.Muted.Render("  took ")
	if width < entry.WidePanel {
		label = ""
	}
	var pieces []rules.Piece
	for _, role := range taken {
		pieces = append(pieces, rules.Piece{Color: by.Other(), Role: role})
	}
	if line := label + s.env.Look.PieceRow(pieces); ui.Width(line) <= width {
		return line
	}
	counts := map[rules.Role]int{}
	for _, role := range taken {
		counts[role]++
	}
	parts := []string{label}
	for _, piece := range slices.Compact(pieces) {
		parts = append(parts, s.env.Look.Piece(piece))
		if n := counts[piece.Role]; n > 1 {
			parts = append(parts, fmt.Sprint(n))
		}
	}
	return strings.Join(parts, "")
}

// drawOpponent shows the computer's character, until the move list needs the room.
func (s *Screen) drawOpponent(c *ui.Canvas, area *ui.Rect) {
	state := s.current.state
	me, playing := state.Color()
	player := state.Players[me.Other()]
	moveRows := max(s.current.moves.Len()/2+1, 2)
	if !playing || !player.IsComputer() || area.W < entry.WidePanel || area.H < portrait.Height+moveRows {
		return
	}
	opponent := ai.OpponentOf(player.Name, ai.Level(player.Level))
	rating, _ := opponent.Rating(state.View.Variant())
	text := []string{c.Styles.Bold.Render(career.Rung{Opponent: opponent, Rating: rating}.Title())}
	text = slices.Concat(text, ui.Styled(c.Styles.Muted, ui.Wrap(opponent.Description(), area.W-portrait.Indent)))
	card := portrait.Beside(opponent, c.Styles, text...)
	if len(card) < area.H-1 {
		c.Lines(area.CutBottom(len(card)), card...)
	}
}
