package puzzles

import (
	"strings"

	"errant/rules"
)

// A Frame is a position to show, and what to say about it.
type Frame struct {
	View *rules.View
	Text string
	// Ghosts are enemy ghosts to draw although View hides them: where they
	// started, where a refutation has them, or where they were in the end.
	Ghosts rules.Squares
}

// Frames returns a frame for each thing that the player has heard, from the start of
// the record to the present.
func (s *Session) Frames() []Frame {
	game := s.exercise.game()
	seat := rules.SeatOf(s.player)
	frames := []Frame{s.startFrame(game)}
	for n := 1; n <= game.Len(); n++ {
		view := game.ViewAt(n, seat)
		if n == game.Len() && s.Done() {
			view = game.SettledView(seat)
		}
		// An offer to block that was declined before the session needs no frame.
		if view.Phase() != rules.BlockOffer || n >= s.start {
			frames = addFrame(frames, view, s.comments[n])
		}
	}
	if s.Done() {
		frames[len(frames)-1].Ghosts = game.Truth().Ghosts[s.player.Other()]
	}
	return frames
}

// FirstFrame returns the index of the frame to show first. The player should step
// through those that follow it, before answering.
func (s *Session) FirstFrame() int { return s.firstFrame }

// startFrame shows the start of the record, where the enemy's ghosts are still known.
func (s *Session) startFrame(game *rules.Game) Frame {
	frame := Frame{View: game.ViewAt(0, rules.SeatOf(s.player))}
	if tracker := frame.View.Tracker(); tracker != nil {
		frame.Ghosts = tracker.Squares()
		frame.Text = "At the start, " + ghostsOn(s.player.Other(), frame.Ghosts) + "."
	}
	return frame
}

// refutationFrames shows a game's actions from an index on, with the enemy's ghosts visible.
func (s *Session) refutationFrames(game *rules.Game, from int) []Frame {
	seat := rules.SeatOf(s.player)
	frames := []Frame{{View: game.ViewAt(from, seat)}} // only for addFrame to compare with
	for n := from + 1; n <= game.Len(); n++ {
		frames = addFrame(frames, game.ViewAt(n, seat), "")
		frames[len(frames)-1].Ghosts = game.Prefix(n).Truth().Ghosts[s.player.Other()]
	}
	return frames[1:]
}

// addFrame adds a frame for a view, with a comment, if the player has heard something
// new in it. Otherwise the view replaces that of the last frame.
func addFrame(frames []Frame, view *rules.View, comment string) []Frame {
	last := &frames[len(frames)-1]
	news := newsBetween(last.View, view)
	if news == "" {
		last.View = view
		return frames
	}
	if comment != "" {
		news += " " + comment
	}
	return append(frames, Frame{View: view, Text: news})
}

// newsBetween says what was heard from one view to a later one. That can include
// the player's own last move again, once it is blocked or known to have taken a ghost.
func newsBetween(before, after *rules.View) string {
	var news []string
	known := before.Log()
	for i, announcement := range after.Log() {
		if i >= len(known) || announcement.Kind != known[i].Kind || announcement.GhostsTaken != known[i].GhostsTaken {
			news = append(news, announcement.String())
		}
	}
	if offer, ok := after.Offer(); ok && before.Phase() != rules.BlockOffer {
		news = append(news, after.Turn().Other().Title()+" plays "+offer.Text+", over your ghost.")
	}
	return strings.Join(news, " ")
}

// ghostsOn returns a clause that says where a side's ghosts are.
func ghostsOn(c rules.Color, ghosts rules.Squares) string {
	switch ghosts.Count() {
	case 0:
		return c.Title() + " has no ghost"
	case 1:
		return c.Title() + "'s ghost is on " + ghosts.String()
	default:
		return c.Title() + "'s ghosts are on " + strings.ReplaceAll(ghosts.String(), " ", " and ")
	}
}
