package play

import (
	"slices"

	"errant/ai"
	"errant/play/career"
	"errant/tui/ui"
	"errant/tui/widget/portrait"
)

// openingMoves is for how long the panel says what would leave a game unrated. The
// title goes on saying whether it is.
const openingMoves = 2

// stakesNote says what the game is played for.
func (s *Screen) stakesNote(c *ui.Canvas, width int) []string {
	stakes, view := s.session.Stakes(), s.here.state.View
	switch {
	case stakes.Mark == career.Rated && view.MoveNumber() > openingMoves:
		return nil
	case width < roomy:
		return ui.Styled(c.Styles.Muted, stakes.Short)
	default:
		return ui.Styled(c.Styles.Muted, ui.Wrap(stakes.Text, width))
	}
}

// drawOpponent shows the computer's character, until the move list needs the room.
func (s *Screen) drawOpponent(c *ui.Canvas, area *ui.Rect) {
	state := s.here.state
	me, playing := state.Color()
	player := state.Players[me.Other()]
	if !playing || !player.IsComputer() || area.W < roomy || area.H < portrait.Height+max(s.here.moves.Len()/2+1, 2) {
		return
	}
	opponent := ai.OpponentOf(player.Name, ai.Level(player.Level))
	rating, _ := opponent.Rating(state.View.Variant())
	words := []string{c.Styles.Bold.Render(career.Rung{Opponent: opponent, Rating: rating}.Title())}
	words = slices.Concat(words, ui.Styled(c.Styles.Muted, ui.Wrap(opponent.Description(), area.W-portrait.Indent)))
	card := portrait.Beside(opponent, c.Styles, words...)
	if len(card) < area.H-1 {
		c.Lines(area.CutBottom(len(card)), card...)
	}
}
