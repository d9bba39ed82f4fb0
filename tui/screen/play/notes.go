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

// openingMoves is for how many moves of a game the panel explains the variant.
const openingMoves = 5

// lastingNotes returns the lines that stay at the bottom of the panel from turn to turn.
func (s *Screen) lastingNotes(c *ui.Canvas, width int) []string {
	return slices.Concat(s.eventNote(c, width), s.trackerNote(c, width))
}

// passingNotes returns the lines that are shown only for as long as they are of use.
func (s *Screen) passingNotes(c *ui.Canvas, width int) []string {
	lines := slices.Concat(s.repetitionNote(c, width), s.stakesNote(c, width))
	if s.current.isOpening() {
		lines = append(lines, s.legendNote(c, width)...)
	}
	return lines
}

// isOpening reports whether the game is in its first moves since it was opened.
func (p *seat) isOpening() bool { return p.state.View.MoveNumber() < p.openedAt+openingMoves }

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
// which is called the event. It is highlighted while that can be done, and gone once it has been.
func (s *Screen) eventNote(c *ui.Canvas, width int) []string {
	state := s.current.state
	if !state.View.Variant().Description().Event || state.View.Peaceful() || !state.Playing() {
		return nil
	}
	const invitation = "Type event to start Peaceful Knights."
	if !state.MustAct() {
		return note(c.Styles.Muted, width, invitation, "event: wait")
	}
	if err := state.View.Check(rules.Action{Kind: rules.StartEvent}); err != nil {
		return note(c.Styles.Muted, width, "No event now: "+err.Error()+".", "event: no")
	}
	return note(c.Styles.Good, width, invitation, "event: ready")
}

// trackerNote sums up what can be deduced about the enemy's hidden ghosts.
func (s *Screen) trackerNote(c *ui.Canvas, width int) []string {
	view := s.current.shownView()
	if !s.trackerIsOn() {
		return nil
	}
	long, short := "Tracker: working it out…", "working…"
	tracker := c.Tracker(view)
	switch {
	case tracker == nil:
	case tracker.Approximate():
		long, short = "Tracker: approximate", "approximate"
	case tracker.Ghosts() == 0:
		return note(c.Styles.Muted, width, "No enemy ghost is left.", "no ghosts")
	default:
		short = text.Count(tracker.Squares().Count(), "square")
		long = fmt.Sprintf("Tracker: %s, %s", text.Count(tracker.Ghosts(), "ghost"), short)
	}
	return append(note(c.Styles.Muted, width, long, short), s.trackerLegend(c, width)...)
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

// stakesNote says how the game will count in the player's results. It does so for
// one move, at the start and after any change. The title keeps saying "rated" or "unrated".
func (s *Screen) stakesNote(c *ui.Canvas, width int) []string {
	stakes := s.session.Stakes()
	p := s.current
	switch {
	case p.state.View.MoveNumber() != p.stakesChangedAt:
		return nil
	case width < entry.WidePanel:
		return ui.Styled(c.Styles.Muted, stakes.Short)
	default:
		return ui.Styled(c.Styles.Muted, ui.Wrap(stakes.Text, width))
	}
}

// updateNotes records the moves from which the passing notes are timed.
func (p *seat) updateNotes(isNewGame bool, stakes string) {
	move := p.state.View.MoveNumber()
	if isNewGame {
		p.openedAt = move
	}
	if isNewGame || stakes != p.stakes {
		p.stakes = stakes
		p.stakesChangedAt = move
	}
}
