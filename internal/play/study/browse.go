package study

import (
	"errors"
	"fmt"
	"sort"
	"strconv"
	"strings"

	"errant/internal/sys/text"
	"errant/rules"
)

// Moves is the number of announcements in the line shown.
func (s *Study) Moves() int { return s.line.stops() - 1 }

// Move returns an announcement, counted from 1, as the seat shown heard it, and
// the record's or else the review's glyph for it.
func (s *Study) Move(stop int) (heard rules.Announcement, glyph string, commented bool) {
	note := s.line.note(stop)
	if glyph, _, _ = strings.Cut(note.Symbols(), " "); strings.Trim(glyph, "!?") != "" {
		glyph = ""
	}
	if verdict := s.verdictOn(stop); verdict != nil && glyph == "" {
		glyph = verdict.Grade().Mark()
	}
	return s.heard(stop), glyph, note.Comment != ""
}

func (s *Study) heard(stop int) rules.Announcement {
	heard, _ := s.line.view(stop, s.Seat()).Last()
	return heard
}

// Place is the move shown, from 1, or 0 at the start.
func (s *Study) Place() int { return s.at }

// GoTo shows the move at a place, or the nearest that there is.
func (s *Study) GoTo(place int) {
	if place = min(max(place, 0), s.Moves()); place != s.at {
		s.visit(place)
	}
}

// visit is show at the player's own wish, which a review then respects.
func (s *Study) visit(stop int) {
	if s.review != nil {
		s.review.leads = false
	}
	s.show(stop)
}

func (s *Study) goToMove(typed string) error {
	number, err := strconv.Atoi(strings.TrimRight(typed, "."))
	if err != nil {
		return errors.New("go takes the number of a move, as in go 12")
	}
	s.GoTo(1 + sort.Search(s.Moves(), func(i int) bool { return s.heard(i+1).Number >= number }))
	return nil
}

// hidden reports whether the seats of this game know different things.
func (s *Study) hidden() bool { return s.played != nil && s.game.Variant().Hidden() }

// Seat is the one whose knowledge the board shows.
func (s *Study) Seat() rules.Seat {
	switch {
	case s.played == nil:
		return rules.Public
	case !s.hidden() || s.retry != nil:
	case s.truth:
		return rules.AllSeeing
	case s.watching != rules.Public:
		return s.watching
	case s.analysis == nil && s.Verdict() != nil:
		return rules.SeatOf(s.Verdict().By())
	}
	return rules.SeatOf(s.game.ToAct())
}

// Viewpoint says in a few words whose knowledge is shown, where that matters.
func (s *Study) Viewpoint() string {
	switch color, plays := s.Seat().Color(); {
	case s.played == nil:
		return "ghosts hidden"
	case !s.hidden():
		return ""
	case plays:
		return "as " + color.Title() + " saw it"
	}
	return "everything shown"
}

// Board is the position to draw. Moves are made on the composer's view, which
// differs from it only in its ghosts.
func (s *Study) Board() *rules.View { return s.board }

// Tracked is the view whose tracker is to be shown, or nil.
func (s *Study) Tracked() *rules.View {
	if s.board.Outcome().Over() {
		return nil
	}
	return s.board
}

func (s *Study) toggleTruth() {
	s.truth = !s.truth
	s.present()
}

func (s *Study) nextSeat() {
	s.watching, s.truth = (s.watching+1)%rules.AllSeeing, false
	s.present()
}

// News says what has just happened on the board.
func (s *Study) News() string {
	news := "The starting position."
	if heard, ok := s.board.Last(); ok {
		news = heard.String()
	}
	switch tracker := s.board.ReadyTracker(); {
	case s.Outcome().Over():
		return text.Sentence(s.Outcome().String()) + " " + news
	case s.played == nil && s.at == s.Moves():
		return news + " The game is unfinished, so this is only what both players have heard."
	case tracker != nil && tracker.Approximate():
		return news + " The tracker is approximate."
	case tracker != nil && tracker.Count() > 1:
		return fmt.Sprintf("%s The enemy's ghosts could stand in %d ways.", news, tracker.Count())
	}
	return news
}

// Position is the board's, with every ghost unless the game has secrets.
func (s *Study) Position() rules.Setup { return s.line.view(s.at, rules.AllSeeing).Setup() }
