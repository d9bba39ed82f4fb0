package study

import (
	"context"
	"fmt"
	"strings"

	"errant/play/compose"
	"errant/rules"
	"errant/rules/text"
)

// hasHiddenMoves reports whether the game is disclosed, and its players knew different
// things while it was played.
func (s *Study) hasHiddenMoves() bool {
	return s.disclosed != nil && s.game.Variant().Hidden()
}

// Seat returns the seat whose knowledge the board shows. By default that is the side
// to move.
func (s *Study) Seat() rules.Seat {
	switch {
	case s.disclosed == nil:
		return s.replay.seat()
	case !s.hasHiddenMoves() || s.retry != nil:
		return rules.SeatOf(s.game.ToAct())
	case s.showsGhosts || s.preview != nil:
		return rules.AllSeeing
	case !s.analyser.on && s.marked(): // a mistake is shown as its player saw it
		return rules.SeatOf(s.current.moverHeard.By)
	case s.watching != rules.Public:
		return s.watching
	case !s.analyser.on && s.Verdict() != nil:
		return rules.SeatOf(s.current.moverHeard.By)
	}
	return rules.SeatOf(s.game.ToAct())
}

// Viewpoint says in a few words whose knowledge is shown, where that matters.
func (s *Study) Viewpoint() string {
	color, isPlayer := s.Seat().Color()
	switch {
	case s.disclosed == nil && isPlayer:
		return "as " + color.Title() + " sees it"
	case s.disclosed == nil:
		return "ghosts hidden"
	case !s.hasHiddenMoves():
		return ""
	case s.inHypotheticalLine():
		return "as it might have been"
	case isPlayer:
		return "as " + color.Title() + " saw it"
	}
	return "everything shown"
}

// Board returns the position to draw. Moves are made on the composer's view, which
// differs from it only in its ghosts.
func (s *Study) Board() *rules.View { return s.board }

// Position returns the position on the board, with every ghost unless the game has secrets.
func (s *Study) Position() rules.Setup {
	if s.disclosed == nil {
		return s.board.Setup()
	}
	return fullView(s.gameShown()).Setup()
}

func (s *Study) toggleGhosts() {
	s.showsGhosts = !s.showsGhosts
	s.updateViews()
}

// watchNextSeat cycles the board through White's view, Black's, and that of the side to move.
func (s *Study) watchNextSeat() {
	s.watching = (s.watching + 1) % rules.AllSeeing // the seats below AllSeeing are these three
	s.showsGhosts = false
	s.updateViews()
	s.deduceAhead()
}

// deduceAhead runs the watched seat's ghost tracker over the line in the background, so
// that it is ready at any move. It stops one move short of the end, because the view of
// a finished game shows everything, and so would deduce nothing.
func (s *Study) deduceAhead() {
	end := s.current.lineEnd()
	if end.parent() == nil {
		return
	}
	if view := s.disclosed.gameAt(end.parent()).View(s.watching); view.HasTracker() {
		s.Stream(s.ctx, func(ctx context.Context, _ func(func())) {
			_, _ = view.Deduce(ctx) // the view caches the result, and fails only if cancelled
		})
	}
}

// News describes the last move on the board. If tracker is not nil, it adds what that
// knows about the enemy's ghosts.
func (s *Study) News(tracker *rules.Tracker) string {
	news := "The starting position."
	if heard, ok := s.board.Last(); ok {
		news = heard.String()
	}
	switch {
	case s.Outcome().Over():
		return text.Sentence(s.Outcome().String()) + " " + news
	case s.disclosed == nil && s.current.next() == nil && s.Seat() == rules.Public:
		return news + " The game is unfinished, so this is only what both players have heard."
	case tracker != nil && tracker.Approximate():
		return news + " The tracker is approximate."
	case tracker != nil && tracker.Count() > 1:
		return fmt.Sprintf("%s The enemy's ghosts could stand in %d ways.", news, tracker.Count())
	}
	return news
}

// sayNotes adds some clauses, as sentences, to the message on the screen.
func (s *Study) sayNotes(clauses []string) {
	if len(clauses) == 0 {
		return
	}
	message := s.Said()
	if message.Text == "" {
		message.Tone = compose.Plain
	}
	for _, clause := range clauses {
		message.Text += " " + text.Sentence(clause)
	}
	s.Say(message.Tone, strings.TrimSpace(message.Text))
}
