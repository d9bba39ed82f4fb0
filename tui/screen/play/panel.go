package play

import (
	"errant/rules"
	"errant/tui/screen/post"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

// drawPanel fills the panel between the two players' lines. Each section cuts its
// rows from the bottom, and the move list gets what is left.
func (s *Screen) drawPanel(c *ui.Canvas, area ui.Rect, hasDividers bool) {
	gap := 0
	if hasDividers {
		gap = 1
	}
	if s.current.state.Over() {
		s.drawResult(c, &area)
	} else {
		s.drawNotes(c, &area, gap)
	}
	s.drawChat(c, &area)
	s.drawOpponent(c, &area)
	post.DrawMail(c, &area, s.session.Post)
	s.drawExtras(c, &area)
	s.drawMoves(c, area)
}

// drawMoves draws the move list or, before the first move, the game's goal.
func (s *Screen) drawMoves(c *ui.Canvas, area ui.Rect) {
	p := s.current
	draft := ""
	if step, ok := p.entry.Step(); ok {
		draft = p.entry.Notation(rules.Action{Step: step}) + ",..."
	}
	p.moves.Follow(p.state.View, s.env.Letters(), draft)
	if p.moves.Len() == 0 && area.W >= entry.WidePanel {
		area.CutLeft(2)
		c.Text(area, c.Styles.Muted, p.state.View.Variant().Goal())
		return
	}
	p.moves.Draw(c, area)
}

func (s *Screen) drawNotes(c *ui.Canvas, area *ui.Rect, gap int) {
	indent := 0
	if area.W >= entry.WidePanel+2 {
		indent = 2
	}
	if notes := s.notes(c, area.W-indent); len(notes) > 0 {
		bottom := area.CutBottom(min(len(notes), area.H-1))
		bottom.CutLeft(indent)
		c.Lines(bottom, notes...)
		area.CutBottom(gap)
	}
}

// drawResult draws how the game ended, and what that did to the player's record.
func (s *Screen) drawResult(c *ui.Canvas, area *ui.Rect) {
	state := s.current.state
	outcome := state.View.Outcome()
	style := c.Styles.Bold
	winner, won := outcome.Winner()
	if me, playing := state.Color(); won && playing && (me == winner || s.session.HotSeat()) {
		style = c.Styles.Good
	}
	score := c.Styles.Title.Render(outcome.Result.String())
	result := s.session.Result()
	if area.W < entry.WidePanel {
		lines := []string{style.Render("Game over"), score}
		if result != nil {
			lines = append(lines, result.Short)
		}
		c.Lines(area.CutBottom(len(lines)), lines...)
		return
	}
	textWidth := area.W - 4 // inside the box
	lines := append([]string{score}, ui.Styled(style, ui.Wrap(state.Ending(), textWidth))...)
	if result != nil {
		lines = append(lines, ui.Wrap(result.Text, textWidth)...)
	}
	c.Centred(c.Box(area.CutBottom(len(lines)+2), "Game over"), lines...)
}
