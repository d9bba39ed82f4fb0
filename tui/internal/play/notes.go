package play

import (
	"fmt"
	"slices"

	"errant/rules"
	"errant/tui/internal/ui"
)

// notes are the lines of the panel that explain this game or this position.
func (s *Screen) notes(c *ui.Canvas, width int) []string {
	if s.here.state.Over() {
		return s.resultNote(c, width)
	}
	return slices.Concat(s.drawNote(c, width), s.legendNote(c, width), s.eventNote(c, width), s.trackerNote(c, width))
}

func (s *Screen) resultNote(c *ui.Canvas, width int) []string {
	state := s.here.state
	outcome := state.View.Outcome()
	headline, style := "Draw", c.Styles.Title
	if winner, won := outcome.Winner(); won {
		headline = winner.Title() + " wins"
		if me, playing := state.Color(); playing && me == winner && !s.hotSeat() {
			headline, style = "You win", c.Styles.Good.Bold(true)
		}
	}
	if width < roomy {
		return []string{style.Render("Game over"), style.Render(outcome.Result.String())}
	}
	return []string{
		c.Styles.Muted.Render("Game over"),
		style.Render(headline + " · " + outcome.Result.String()),
	}
}

// legendNote names the pieces that look like others.
func (s *Screen) legendNote(c *ui.Canvas, width int) (lines []string) {
	color, _ := s.here.state.Color()
	if s.sharedBoard() {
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
		lines = append(lines, fmt.Sprintf("%s %c %s%s", line, piece.role.Letter(s.env.Letters()), piece.role, c.Styles.Muted.Render(": "+piece.why)))
	}
	return lines
}

// eventNote says that the event can be started, or why not.
func (s *Screen) eventNote(c *ui.Canvas, width int) []string {
	state := s.here.state
	if state.View.Variant() != rules.PeacefulEvent {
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
	if width < roomy {
		return []string{style.Render(short)}
	}
	return ui.Styled(style, ui.Wrap(long, width))
}

func (s *Screen) trackerNote(c *ui.Canvas, width int) []string {
	tracker := s.here.state.View.Tracker()
	if tracker == nil {
		return nil
	}
	long, short := "Tracker off: type tracker.", "tracker off"
	switch squares := tracker.Squares().Count(); {
	case !s.tracking():
	case tracker.Approximate():
		long, short = "Tracker (approximate): "+plural(squares, "square")+".", "approximate"
	case tracker.Ghosts() == 0:
		long, short = "No enemy ghost is left.", "no ghosts"
	default:
		long = fmt.Sprintf("Tracker: %s, %s", plural(tracker.Ghosts(), "ghost"), plural(squares, "square"))
		short = plural(squares, "square")
	}
	if width < roomy {
		return []string{c.Styles.Muted.Render(short)}
	}
	return ui.Styled(c.Styles.Muted, append(ui.Wrap(long, width), ui.Wrap("Pick a ghost to reveal or claim.", width)...))
}

// drawNote warns of a draw by repetition or by the fifty-move rule.
func (s *Screen) drawNote(c *ui.Canvas, width int) []string {
	const limit, notice = 100, 20 // half-moves
	view := s.here.state.View
	var text string
	switch left := limit - view.Setup().HalfMoves; {
	case view.Repetitions() == 2:
		text = "Repeated: once more is a draw."
	case left <= notice:
		text = "Fifty-move draw in " + plural((left+1)/2, "turn") + "."
	}
	return ui.Styled(c.Styles.Warning, ui.Wrap(text, width))
}
