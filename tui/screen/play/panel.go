package play

import (
	"slices"

	"errant/rules"
	"errant/tui/screen/post"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/portrait"
)

// With so many rows between the players, the opponent's face stays for the whole game.
const tallPanel = 20

// drawPanel fills the panel between the two players' lines. The move list starts at
// the top, and all that comes and goes is cut from the bottom, so that the list stays put.
func (s *Screen) drawPanel(c *ui.Canvas, area ui.Rect) {
	if s.current.state.Over() {
		s.drawEnding(c, &area)
	} else {
		isTall := area.H >= tallPanel
		drawNotes(c, &area, s.lastingNotes(c, noteWidth(area)))
		if isTall || s.current.awaitsFirstMove() {
			s.drawOpponent(c, &area)
		}
		s.drawLatest(c, &area)
		drawNotes(c, &area, s.passingNotes(c, noteWidth(area)))
	}
	s.drawChat(c, &area)
	post.DrawMail(c, &area, s.session.Post)
	s.drawGuide(c, &area)
	s.drawMoves(c, area)
}

// awaitsFirstMove reports whether the player has yet to move since the game was opened.
func (p *seat) awaitsFirstMove() bool {
	view := p.state.View
	whiteHasMoved := view.Seat() == rules.WhiteSeat && view.Turn() == rules.Black
	return view.MoveNumber() == p.openedAt && !whiteHasMoved
}

// drawMoves draws the move list or, before the first move, the game's goal.
func (s *Screen) drawMoves(c *ui.Canvas, area ui.Rect) {
	p := s.current
	draft := ""
	if step, ok := p.entry.Step(); ok {
		draft = p.entry.Notation(rules.Action{Step: step}) + ",..."
	}
	p.moves.Follow(p.state.View, s.env.Letters(), draft)
	if p.moves.Len() == 0 && area.W >= entry.WidePanel && !p.state.Over() {
		area.CutLeft(2)
		c.Text(area, c.Styles.Muted, p.state.View.Variant().Goal())
		return
	}
	p.moves.Draw(c, area)
}

// noteWidth returns the width of the notes, which are indented in a wide panel.
func noteWidth(panel ui.Rect) int {
	if panel.W >= entry.WidePanel+2 {
		return panel.W - 2
	}
	return panel.W
}

// drawNotes draws lines at the bottom of the area and cuts those rows, but never the last one.
func drawNotes(c *ui.Canvas, area *ui.Rect, lines []string) {
	bottom := area.CutBottom(min(len(lines), area.H-1))
	bottom.CutLeft(area.W - noteWidth(*area))
	c.Lines(bottom, lines...)
}

// drawOpponent introduces the computer's opponent at the top of the area, and cuts those rows.
func (s *Screen) drawOpponent(c *ui.Canvas, area *ui.Rect) {
	const rowsLeftForMoves = 4
	opponent, isComputer := s.session.Opponent()
	if !isComputer || area.W < entry.WidePanel {
		return
	}
	text := []string{c.Styles.Bold.Render(s.session.OpponentTitle())}
	text = slices.Concat(text, ui.Styled(c.Styles.Muted, ui.Wrap(opponent.Description(), area.W-portrait.Indent)))
	card := portrait.Beside(opponent, c.Styles, text...)
	if len(card)+1+rowsLeftForMoves <= area.H {
		c.Lines(area.CutTop(len(card)+1), card...)
	}
}
