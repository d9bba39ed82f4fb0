package study

import (
	"context"
	"fmt"
	"strings"

	"errant/play/compose"
	"errant/rules"
	"errant/rules/text"
)

// hidden reports whether the seats of a disclosed game knew different things.
func (s *Study) hidden() bool { return s.whole != nil && s.game.Variant().Hidden() }

// Seat is the one whose knowledge the board shows.
func (s *Study) Seat() rules.Seat {
	switch {
	case s.whole == nil:
		return rules.Public
	case !s.hidden() || s.retry != nil:
	case s.truth || s.preview != nil:
		return rules.AllSeeing
	case !s.analyst.on && s.marked(): // a mistake is shown as its player saw it
		return rules.SeatOf(s.at.own.By)
	case s.watching != rules.Public:
		return s.watching
	case !s.analyst.on && s.Verdict() != nil:
		return rules.SeatOf(s.at.own.By)
	}
	return rules.SeatOf(s.game.ToAct())
}

// Viewpoint says in a few words whose knowledge is shown, where that matters.
func (s *Study) Viewpoint() string {
	switch color, plays := s.Seat().Color(); {
	case s.whole == nil:
		return "ghosts hidden"
	case !s.hidden():
		return ""
	case s.supposing():
		return "as it might have been"
	case plays:
		return "as " + color.Title() + " saw it"
	}
	return "everything shown"
}

// Board is the position to draw. Moves are made on the composer's view, which
// differs from it only in its ghosts.
func (s *Study) Board() *rules.View { return s.board }

// Position is the board's, with every ghost unless the game has secrets.
func (s *Study) Position() rules.Setup {
	if s.whole == nil {
		return s.board.Setup()
	}
	return everything(s.gameShown()).Setup()
}

func (s *Study) toggleTruth() {
	s.truth = !s.truth
	s.present()
}

func (s *Study) nextSeat() {
	s.watching, s.truth = (s.watching+1)%rules.AllSeeing, false
	s.present()
	s.deduceAhead()
}

// deduceAhead works through the game as the seat that is watched, after which
// its tracker is ready at any move. The last view may be certain, and need no work.
func (s *Study) deduceAhead() {
	end := s.at.lineEnd()
	if end.parent == nil {
		return
	}
	if view := s.whole.gameAt(end.parent).View(s.watching); view.HasTracker() {
		s.spawn(func(ctx context.Context, _ func(func())) { _, _ = view.Deduce(ctx) }) // only its cancelling is an error
	}
}

// News says what has just happened on the board, and what the seat's tracker
// makes of it if that is given.
func (s *Study) News(tracker *rules.Tracker) string {
	news := "The starting position."
	if heard, ok := s.board.Last(); ok {
		news = heard.String()
	}
	switch {
	case s.Outcome().Over():
		return text.Sentence(s.Outcome().String()) + " " + news
	case s.whole == nil && s.at.next() == nil:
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
