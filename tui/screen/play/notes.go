package play

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

// notes are the lines of the panel that explain this game or this position.
func (s *Screen) notes(c *ui.Canvas, width int) []string {
	return slices.Concat(s.drawNote(c, width), s.stakesNote(c, width), s.legendNote(c, width), s.eventNote(c, width), s.trackerNote(c, width))
}

// legendNote names the pieces that look like others.
func (s *Screen) legendNote(c *ui.Canvas, width int) (lines []string) {
	color, _ := s.here.state.Color()
	if s.session.SharedBoard() {
		color = rules.White
	}
	for _, piece := range []struct {
		role       rules.Role
		short, why string
	}{
		{rules.RoyalKnight, "royal", "mate it"},
		{rules.Commoner, "commoner", "can be taken"},
	} {
		if !slices.Contains(s.here.state.View.Variant().Roles(), piece.role) {
			continue
		}
		line := s.env.Look.Piece(rules.Piece{Color: color, Role: piece.role})
		if width < roomy {
			lines = append(lines, line+" "+piece.short)
			continue
		}
		name := fmt.Sprintf(" %c %s", piece.role.Letter(s.env.Letters()), piece.role)
		portrait := s.env.Look.LargePieces(3, rules.Piece{Color: color, Role: piece.role})
		if board := entry.Arrange(s.env).Board; portrait == nil || !s.env.Look.HasLargePieces(board.W, board.H) {
			lines = append(lines, line+name+c.Styles.Muted.Render(": "+piece.why))
			continue
		}
		portrait[0] += name
		portrait[1] += c.Styles.Muted.Render(" " + piece.why)
		lines = append(lines, portrait...)
	}
	return lines
}

// eventNote says that the event can be started, or why not.
func (s *Screen) eventNote(c *ui.Canvas, width int) []string {
	state := s.here.state
	if !state.View.Variant().Description().Event {
		return nil
	}
	long, short, style := "Type event to start Peaceful Knights.", "event: ready", c.Styles.Good
	err := state.View.Check(rules.Action{Kind: rules.StartEvent})
	switch {
	case state.View.Peaceful():
		long, short, style = "The event has begun: knights are peaceful.", "event: on", c.Styles.Muted
	case !state.MustAct():
		long, short, style = "The event can be started only before one's own move.", "event: wait", c.Styles.Muted
	case err != nil:
		long, short, style = "No event now: "+err.Error()+".", "event: no", c.Styles.Muted
	}
	return note(style, width, long, short)
}

func (s *Screen) trackerNote(c *ui.Canvas, width int) []string {
	view := s.here.past()
	switch {
	case !view.HasTracker():
		return nil
	case !s.tracking():
		return note(c.Styles.Muted, width, "Tracker off: type tracker.", "tracker off")
	}
	long, short := "Tracker: working it out…", "working…"
	switch tracker := c.Tracker(view); {
	case tracker == nil:
	case tracker.Approximate():
		long, short = "Tracker: approximate, as there are too many placements.", "approximate"
	case tracker.Ghosts() == 0:
		long, short = "No enemy ghost is left.", "no ghosts"
	default:
		short = text.Count(tracker.Squares().Count(), "square")
		long = fmt.Sprintf("Tracker: %s, %s", text.Count(tracker.Ghosts(), "ghost"), short)
		return append(note(c.Styles.Muted, width, long, short), s.hazeKey(c, width)...)
	}
	return note(c.Styles.Muted, width, long, short)
}

// hazeKey says what the tracker's shades mean: on one line if they fit, and else on one each.
func (s *Screen) hazeKey(c *ui.Canvas, width int) (lines []string) {
	for _, shade := range s.env.Look.TrackerLegend() {
		lines = append(lines, shade.Sample+" "+c.Styles.Muted.Render(shade.Text))
	}
	if line := strings.Join(lines, " "); ui.Width(line) <= width {
		return []string{line}
	}
	if entry.Arrange(s.env).Panel.H < keyedSide {
		return nil
	}
	return lines
}

// A lower panel needs its lines for the moves more than for a key of three.
const keyedSide = 16

// drawNote warns of a draw by repetition or by the fifty-move rule.
func (s *Screen) drawNote(c *ui.Canvas, width int) []string {
	if long, short := s.here.entry.DrawWarning(); long != "" {
		return note(c.Styles.Warning, width, long, short)
	}
	return nil
}

// note is the long text if the panel has room for it, and else the short.
func note(style ui.Style, width int, long, short string) []string {
	if width < roomy {
		return []string{style.Render(short)}
	}
	return ui.Styled(style, ui.Wrap(long, width))
}
