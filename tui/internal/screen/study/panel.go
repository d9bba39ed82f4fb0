package study

import (
	"fmt"
	"strings"

	"errant/ai"
	"errant/internal/play/library"
	"errant/internal/play/session"
	"errant/internal/play/study"
	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/chart"
	"errant/tui/internal/widget/movelist"
)

// roomy is the narrowest panel that has room for more than short forms.
const roomy = 26

// drawPanel draws each player on their own side of the board, and between them
// the analysis, the moves and the review.
func (s *Screen) drawPanel(c *ui.Canvas, area ui.Rect) {
	s.entry.DrawPlayers(c, &area, func(color rules.Color) []string { return []string{s.playerLine(c, color, area.W)} })
	if retry := s.study.Retry(); retry != nil {
		s.drawRetry(c, area, retry)
		return
	}
	if analysis := s.study.Analysis(); analysis != nil {
		s.drawAnalysis(c, area.CutTop(min(max(area.H/3, 2), 6)), analysis)
	}
	if s.study.Reviewing() {
		s.drawGraph(c, area.CutBottom(min(area.H/2, 9)))
	}
	s.drawMoves(c, area)
}

func (s *Screen) playerLine(c *ui.Canvas, color rules.Color, width int) string {
	name := library.Player(s.study.Replay().Summary().Players, color)
	if name != color.Title() && width >= roomy {
		name = color.Title() + " · " + name
	}
	if s.study.View().Turn() == color && !s.study.Outcome().Over() {
		name = c.Styles.Title.Render("▸ " + name)
	} else {
		name = "  " + name
	}
	switch left, timed := s.study.Clock(color); {
	case width < roomy:
	case s.study.Reviewing():
		return ui.Spread(name, s.tally(c, color), width)
	case timed:
		return ui.Spread(name, c.Styles.Muted.Render(session.FormatClock(left)), width)
	}
	return name
}

func (s *Screen) drawMoves(c *ui.Canvas, area ui.Rect) {
	moves := make([]movelist.Move, s.study.Moves())
	for i := range moves {
		heard, glyph, commented := s.study.Move(i + 1)
		moves[i] = movelist.Heard(heard, s.env.Letters())
		moves[i].Glyph, moves[i].Commented = glyph, commented
	}
	s.moves.Set(moves)
	s.moves.Current = s.study.Place()
	s.moves.Draw(c, area)
}

func (s *Screen) drawAnalysis(c *ui.Canvas, area ui.Rect, a *study.Analysis) {
	switch {
	case a.Err != nil:
		c.Text(area, c.Styles.Muted, ui.Sentence(a.Err.Error()))
		return
	case a.Depth == 0:
		c.Lines(area, c.Styles.Muted.Render("Thinking…"))
		return
	}
	head, depth := c.Styles.Title.Render(ui.Pad(a.Score.String(), len("-10.00"))), fmt.Sprint("d", a.Depth)
	if area.W >= roomy {
		head += " " + chart.Gauge(a.Score.Expected(), 10, c.Styles.Plain, c.Styles.Muted, s.env.ASCII)
		depth = fmt.Sprint("depth ", a.Depth)
	}
	c.Lines(area.CutTop(1), ui.Spread(head, c.Styles.Muted.Render(depth), area.W))
	words := make([]string, len(a.Line))
	for i, heard := range a.Line {
		move := movelist.Heard(heard, s.env.Letters())
		if words[i] = move.Text; i == 0 || heard.By == rules.White && a.Line[i-1].EndsTurn() {
			words[i] = move.NumberText() + move.Text
		}
	}
	c.Text(area, c.Styles.Plain, strings.Join(words, " "))
}

func (s *Screen) drawRetry(c *ui.Canvas, area ui.Rect, retry *study.Retry) {
	lines := []string{c.Styles.Muted.Render("In the game"), s.study.Label(retry.Original)}
	if len(retry.Tries) > 0 {
		lines = append(lines, "", c.Styles.Muted.Render("Your tries"))
	}
	for _, try := range retry.Tries[max(len(retry.Tries)-max(area.H-len(lines), 0), 0):] {
		lines = append(lines, gradeStyle(c, try).Render(s.study.Label(try)))
	}
	c.Lines(area, lines...)
}

func (s *Screen) tally(c *ui.Canvas, color rules.Color) string {
	var counts [ai.Blunder + 1]int
	verdicts, _ := s.study.Verdicts()
	for _, v := range verdicts {
		if v.By() == color {
			counts[v.Grade()]++
		}
	}
	var parts []string
	for grade := ai.Blunder; grade > ai.Sound; grade-- {
		parts = append(parts, fmt.Sprint(counts[grade])+movelist.GlyphStyle(c.Styles, grade.Mark()).Render(grade.Mark()))
	}
	return strings.Join(parts, " ")
}

func gradeStyle(c *ui.Canvas, v *ai.Verdict) ui.Style {
	return movelist.GlyphStyle(c.Styles, v.Grade().Mark())
}
