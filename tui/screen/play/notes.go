package play

import (
	"fmt"
	"slices"
	"strings"

	"errant/play/career"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

// notes returns the lines of the panel that explain this game or this position.
func (s *Screen) notes(c *ui.Canvas, width int) []string {
	return slices.Concat(s.repetitionNote(c, width), s.stakesNote(c, width), s.legendNote(c, width), s.eventNote(c, width), s.trackerNote(c, width))
}

// legendNote explains Knightmate's two pieces that look like orthodox ones.
func (s *Screen) legendNote(c *ui.Canvas, width int) (lines []string) {
	color, _ := s.current.state.Color()
	if s.session.SharedBoard() {
		color = rules.White
	}
	for _, piece := range []struct {
		role          rules.Role
		short, advice string
	}{
		{role: rules.RoyalKnight, short: "royal", advice: "mate it"},
		{role: rules.Commoner, short: "commoner", advice: "can be taken"},
	} {
		if !slices.Contains(s.current.state.View.Variant().Roles(), piece.role) {
			continue
		}
		line := s.env.Look.Piece(rules.Piece{Color: color, Role: piece.role})
		if width < entry.WidePanel {
			lines = append(lines, line+" "+piece.short)
			continue
		}
		name := fmt.Sprintf(" %c %s", piece.role.Letter(s.env.Letters()), piece.role)
		const portraitRows = 3
		portrait := s.env.Look.LargePieces(portraitRows, rules.Piece{Color: color, Role: piece.role})
		if board := entry.Arrange(s.env).Board; portrait == nil || !s.env.Look.HasLargePieces(board.W, board.H) {
			lines = append(lines, line+name+c.Styles.Muted.Render(": "+piece.advice))
			continue
		}
		portrait[0] += name
		portrait[1] += c.Styles.Muted.Render(" " + piece.advice)
		lines = append(lines, portrait...)
	}
	return lines
}

// eventNote is for the variant in which a player starts Peaceful Knights in mid-game,
// which is called the event. It says that this can be done now, or why not.
func (s *Screen) eventNote(c *ui.Canvas, width int) []string {
	state := s.current.state
	if !state.View.Variant().Description().Event {
		return nil
	}
	err := state.View.Check(rules.Action{Kind: rules.StartEvent})
	switch {
	case state.View.Peaceful():
		return note(c.Styles.Muted, width, "The event has begun: knights are peaceful.", "event: on")
	case !state.MustAct():
		return note(c.Styles.Muted, width, "The event can be started only before one's own move.", "event: wait")
	case err != nil:
		return note(c.Styles.Muted, width, "No event now: "+err.Error()+".", "event: no")
	}
	return note(c.Styles.Good, width, "Type event to start Peaceful Knights.", "event: ready")
}

// trackerNote sums up what can be deduced about the enemy's hidden ghosts.
func (s *Screen) trackerNote(c *ui.Canvas, width int) []string {
	view := s.current.shownView()
	switch {
	case !view.HasTracker():
		return nil
	case !s.trackerIsOn():
		return note(c.Styles.Muted, width, "Tracker off: type tracker.", "tracker off")
	}
	long, short := "Tracker: working it out…", "working…"
	tracker := c.Tracker(view)
	switch {
	case tracker == nil:
	case tracker.Approximate():
		long, short = "Tracker: approximate, as there are too many placements.", "approximate"
	case tracker.Ghosts() == 0:
		long, short = "No enemy ghost is left.", "no ghosts"
	default:
		short = text.Count(tracker.Squares().Count(), "square")
		long = fmt.Sprintf("Tracker: %s, %s", text.Count(tracker.Ghosts(), "ghost"), short)
		return append(note(c.Styles.Muted, width, long, short), s.trackerLegend(c, width)...)
	}
	return note(c.Styles.Muted, width, long, short)
}

// trackerLegend says what the tracker's shades mean: on one line if they fit, and else on one each.
func (s *Screen) trackerLegend(c *ui.Canvas, width int) (lines []string) {
	for _, shade := range s.env.Look.TrackerLegend() {
		lines = append(lines, shade.Sample+" "+c.Styles.Muted.Render(shade.Text))
	}
	if line := strings.Join(lines, " "); ui.Width(line) <= width {
		return []string{line}
	}
	const minHeightForLegend = 16 // A shorter panel needs the three rows for the moves.
	if entry.Arrange(s.env).Panel.H < minHeightForLegend {
		return nil
	}
	return lines
}

// repetitionNote warns of a draw by repetition or by the fifty-move rule.
func (s *Screen) repetitionNote(c *ui.Canvas, width int) []string {
	if long, short := s.current.entry.DrawWarning(); long != "" {
		return note(c.Styles.Warning, width, long, short)
	}
	return nil
}

// note returns the long text if the panel has room for it, and else the short.
func note(style ui.Style, width int, long, short string) []string {
	if width < entry.WidePanel {
		return []string{style.Render(short)}
	}
	return ui.Styled(style, ui.Wrap(long, width))
}

// openingMoves is for how many moves the panel says what would make a rated game
// unrated. After that only the title says that it is rated.
const openingMoves = 2

// stakesNote says how the game will count in the player's record.
func (s *Screen) stakesNote(c *ui.Canvas, width int) []string {
	stakes := s.session.Stakes()
	view := s.current.state.View
	switch {
	case stakes.Mark == career.Rated && view.MoveNumber() > openingMoves:
		return nil
	case width < entry.WidePanel:
		return ui.Styled(c.Styles.Muted, stakes.Short)
	default:
		return ui.Styled(c.Styles.Muted, ui.Wrap(stakes.Text, width))
	}
}
