package study

import (
	"fmt"
	"slices"
	"strings"

	"errant/ai/review"
	"errant/play/library"
	"errant/play/session"
	"errant/play/study"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/movelist"
)

// drawPanel draws each player on their own side of the board, and between them
// the analysis, the moves, the explorer, the review's summary and graph, and a long comment or verdict.
func (s *Screen) drawPanel(c *ui.Canvas, area ui.Rect, comment []string) {
	const (
		minMoveRows    = 3
		maxSectionRows = 9  // for the graph or the explorer
		tall           = 24 // from this height each line of the analysis gets two rows
		heightForBoth  = 18 // the graph as well as the analysis or the explorer
	)
	height := area.H
	s.entry.DrawPlayers(c, &area, func(color rules.Color) []string { return []string{s.playerLine(c, color, area.W)} })
	hasDividers := height-area.H > 2 // more than a row for each player
	if hasDividers && s.study.Reviewing() {
		s.drawFaults(c, area)
	}
	if retry := s.study.Retry(); retry != nil {
		s.drawRetry(c, area, retry)
		return
	}
	divider := c.Styles.Muted.Render(strings.Repeat("─", area.W))
	// spare limits the rows of a section, so that the move list keeps some.
	spare := func(wanted int) int { return min(wanted, area.H-minMoveRows) }
	analysis, lines := s.study.Analysis()
	if analysis != nil {
		rowsEach := 1
		if area.H >= tall || lines == 1 {
			rowsEach = 2
		}
		s.drawAnalysis(c, area.CutTop(spare(1+lines*rowsEach)), analysis, rowsEach)
		c.Lines(area.CutTop(spare(1)), divider)
	}
	openings, exploring, reading := s.study.Explorer()
	if s.study.AtSummary() && analysis == nil && !exploring {
		s.drawSummary(c, &area)
	}
	if comment != nil && s.study.Reviewing() { // It is the verdict, which matters more than the graph.
		drawComment(c, area.CutBottom(spare(len(comment))), comment)
		c.Lines(area.CutBottom(spare(1)), divider)
		comment = nil
	}
	if s.study.Reviewing() && (analysis == nil && !exploring || area.H >= heightForBoth) {
		s.drawGraph(c, &area, spare(min(area.H/3+1, maxSectionRows)))
	}
	if exploring {
		s.drawExplorer(c, area.CutBottom(spare(min(area.H/2+1, 1+max(len(openings), 2), maxSectionRows))), openings, reading)
		c.Lines(area.CutBottom(spare(1)), divider)
	}
	if comment != nil {
		drawComment(c, area.CutBottom(spare(min(len(comment), area.H*2/3))), comment)
		c.Lines(area.CutBottom(spare(1)), divider)
	}
	s.drawMoves(c, area)
}

// panelHasRoomForComment reports whether the panel is wide, and holds nothing but the moves.
func (s *Screen) panelHasRoomForComment(panel ui.Rect) bool {
	return s.panelHasRoomForReview(panel) && !s.study.Reviewing()
}

// panelHasRoomForReview is like panelHasRoomForComment, but allows the review's graph.
func (s *Screen) panelHasRoomForReview(panel ui.Rect) bool {
	analysis, _ := s.study.Analysis()
	_, exploring, _ := s.study.Explorer()
	return panel.W >= entry.WidePanel && s.study.CanEdit() && analysis == nil && !exploring
}

// playerLine returns a player's name, with their accuracy or their clock on the right.
func (s *Screen) playerLine(c *ui.Canvas, color rules.Color, width int) string {
	name := library.Player(s.study.Replay().Summary().Players, color)
	right := ""
	left, timed := s.study.Clock(color)
	switch {
	case width < entry.WidePanel:
	case s.study.Reviewing():
		if accuracy, known := s.study.Accuracy(color); known {
			right = c.Styles.Bold.Render(fmt.Sprintf("%.0f%%", accuracy)) + c.Styles.Muted.Render(" accuracy")
		}
	case timed:
		right = c.Styles.Muted.Render(session.FormatClock(left))
	}
	if full := color.Title() + " · " + name; name != color.Title() && ui.Width("▸ "+full+" "+right) <= width {
		name = full
	}
	if s.study.View().Turn() == color && !s.study.Outcome().Over() {
		return ui.Spread(c.Styles.Title.Render("▸ "+name), right, width)
	}
	return ui.Spread("  "+name, right, width)
}

// drawFaults writes each side's numbers of mistakes on the divider beside its name. The
// area is what lies between the dividers. The slightest kind is the first to be left out.
func (s *Screen) drawFaults(c *ui.Canvas, area ui.Rect) {
	rowOf := [2]int{rules.White: area.Y + area.H, rules.Black: area.Y - 1}
	if s.entry.Flipped {
		slices.Reverse(rowOf[:])
	}
	for color, y := range rowOf {
		for counts := s.study.Faults(rules.Color(color)); len(counts) > 0; counts = counts[:len(counts)-1] {
			if text := " " + strings.Join(counts, ", ") + " "; len(text) < area.W {
				c.Put(area.X+1, y, c.Styles.Muted.Render(text))
				break
			}
		}
	}
}

func (s *Screen) drawMoves(c *ui.Canvas, area ui.Rect) {
	if listing := s.study.Listing(); listing != s.listed {
		moves := make([]movelist.Move, len(listing.Moves))
		for i, move := range listing.Moves {
			moves[i] = movelist.Move(move)
		}
		s.moves.Set(moves)
		s.listed = listing
	}
	if s.moves.Len() == 0 && !s.study.Replay().Secret() {
		c.Text(area, c.Styles.Muted, "Play moves for both sides. They are kept in Saved games.")
	}
	s.moves.Current = s.study.Place()
	s.moves.Draw(c, area)
}

// drawRetry shows the mistake that the player is trying to improve on, and their latest tries.
func (s *Screen) drawRetry(c *ui.Canvas, area ui.Rect, retry *study.Retry) {
	lines := []string{c.Styles.Muted.Render("In the game"), s.study.Label(retry.Original)}
	if len(retry.Tries) > 0 {
		lines = append(lines, "", c.Styles.Muted.Render("Your tries"))
	}
	freeRows := max(area.H-len(lines), 0)
	for _, try := range retry.Tries[max(len(retry.Tries)-freeRows, 0):] {
		lines = append(lines, gradeStyle(c, try).Render(s.study.Label(try)))
	}
	c.Lines(area, lines...)
}

func gradeStyle(c *ui.Canvas, v *review.Verdict) ui.Style {
	return movelist.GlyphStyle(c.Styles, v.Sign())
}
