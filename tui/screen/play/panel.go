package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/play/session"
	"errant/rules"
	"errant/tui/ui"
)

// A panel narrower than this has room only for short forms.
const roomy = 26

// drawPanel draws the moves and the notes, beside the board and between the players.
func (s *Screen) drawPanel(c *ui.Canvas, area ui.Rect, ruled bool) {
	gap := 0
	if ruled {
		gap = 1
	}
	if s.here.state.Over() {
		s.drawResult(c, &area)
	} else {
		s.drawNotes(c, &area, gap)
	}
	s.drawChat(c, &area)
	s.drawOpponent(c, &area)
	s.drawMessage(c, &area)
	s.drawSpare(c, &area)
	s.drawMoves(c, area)
}

func (s *Screen) drawMoves(c *ui.Canvas, area ui.Rect) {
	p, draft := s.here, ""
	if step, ok := p.entry.Step(); ok {
		draft = p.entry.Notation(rules.Action{Step: step}) + ",..."
	}
	if p.moves.Follow(p.state.View, s.env.Letters(), draft); p.moves.Len() == 0 && area.W >= roomy {
		area.CutLeft(2)
		c.Text(area, c.Styles.Muted, p.state.View.Variant().Goal())
		return
	}
	p.moves.Draw(c, area)
}

func (s *Screen) drawNotes(c *ui.Canvas, area *ui.Rect, gap int) {
	indent := 0
	if area.W >= roomy+2 {
		indent = 2
	}
	if notes := s.notes(c, area.W-indent); len(notes) > 0 {
		room := area.CutBottom(min(len(notes), area.H-1))
		room.CutLeft(indent)
		c.Lines(room, notes...)
		area.CutBottom(gap)
	}
}

func (s *Screen) drawResult(c *ui.Canvas, area *ui.Rect) {
	state := s.here.state
	outcome := state.View.Outcome()
	style := c.Styles.Bold
	winner, won := outcome.Winner()
	if me, playing := state.Color(); won && playing && (me == winner || s.session.HotSeat()) {
		style = c.Styles.Good
	}
	score := c.Styles.Title.Render(outcome.Result.String())
	result := s.session.Result()
	if area.W < roomy {
		lines := []string{style.Render("Game over"), score}
		if result != nil {
			lines = append(lines, result.Short)
		}
		c.Lines(area.CutBottom(len(lines)), lines...)
		return
	}
	lines := append([]string{score}, ui.Styled(style, ui.Wrap(state.Ending(), area.W-4))...)
	if result != nil {
		lines = append(lines, ui.Wrap(result.Text, area.W-4)...)
	}
	c.Centred(c.Box(area.CutBottom(len(lines)+2), "Game over"), lines...)
}

// playerLines are a player's name and clock, and the pieces that they have taken.
func (s *Screen) playerLines(c *ui.Canvas, color rules.Color, width int) []string {
	state := s.here.state
	_, falling := s.session.Falling()
	toAct := color == state.ToAct && !state.Over() && !falling
	name, style := "  "+color.Title(), c.Styles.Plain
	if toAct {
		name, style = "▸ "+color.Title(), c.Styles.Title
	}
	if width < len("> White 0:09.9") {
		name = strings.Replace(name, " ", "", 1)
	}
	name, clock := style.Render(name), clockFace(c, state, color, toAct, width)
	if who := s.describe(color, width-ui.Width(name+" ·  "+clock)); who != "" && width >= roomy {
		name += c.Styles.Muted.Render(" · ") + who
	}
	return []string{ui.Spread(name, clock, width), s.here.kept.trays[color]}
}

func (s *Screen) describe(color rules.Color, room int) string {
	player := s.here.state.Players[color]
	var full string
	if player.IsComputer() {
		player.Name = cmp.Or(player.Name, "Computer")
		full = fmt.Sprintf("%s (level %d)", player.Name, player.Level)
	}
	switch {
	case player.Away:
		return "away · " + player.Name
	case player.IsComputer() && ui.Width(full) <= room:
		return full
	case player.IsComputer():
		return fmt.Sprintf("%s (%d)", player.Name, player.Level)
	case player.Name == "" && s.session.Local() && !s.session.HotSeat() && rules.SeatOf(color) == s.here.state.View.Seat():
		return "You"
	default:
		return player.Name
	}
}

func clockFace(c *ui.Canvas, state session.State, color rules.Color, toAct bool, width int) string {
	if !state.Control.Timed() && (state.PerTurn == 0 || !toAct) {
		return ""
	}
	left, style := state.Clocks.Left[color], c.Styles.Muted
	switch {
	case left <= lowTime && toAct:
		style = c.Styles.Alarm
	case left <= lowTime:
		style = c.Styles.Error
	case toAct:
		style = c.Styles.Selected
	}
	face := session.FormatClock(left)
	if state.PerTurn > 0 {
		face = session.FormatDays(left)
	}
	if width >= roomy {
		face = " " + face + " "
	}
	return style.Render(face)
}

// tray shows what a side has taken one by one or, where that does not fit, with counts.
func (s *Screen) tray(c *ui.Canvas, by rules.Color, width int) string {
	taken := s.here.state.View.Captured(by)
	if len(taken) == 0 {
		return ""
	}
	label := c.Styles.Muted.Render("  took ")
	if width < roomy {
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
