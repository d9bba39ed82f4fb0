package study

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"errant/rules"
)

// A Listing is the moves as one seat heard them, in the order of print. A new
// one is made whenever it would differ.
type Listing struct {
	Moves []Move
	stops []*stop // by place
	seat  rules.Seat
}

// A Move is an entry of a listing or of a line.
type Move struct {
	Number int
	By     rules.Color
	Text   string // as files write it
	Aside  bool   // it did not end the turn

	Glyph     string // such as "?!"
	Commented bool
	Depth     int  // of its variation; 0 in the main line
	Branches  bool // it is the first move of a variation
}

func (s *Study) moveOf(heard rules.Announcement) Move {
	return Move{Number: heard.Number, By: heard.By, Text: heard.Notation(s.Letters()), Aside: !heard.EndsTurn()}
}

// Listing lists the moves.
func (s *Study) Listing() *Listing {
	seat := rules.AllSeeing
	if s.hidden() {
		seat = s.Seat()
	}
	if s.listing != nil && s.listing.seat == seat {
		return s.listing
	}
	l := &Listing{stops: []*stop{s.root}, seat: seat}
	if s.whole != nil {
		l.stops, l.Moves = slices.Grow(l.stops, len(s.whole.stops)), make([]Move, 0, len(s.whole.stops))
	}
	s.root.next().walk(0, func(at *stop, depth int) {
		heard := at.own
		if seat == rules.SeatOf(heard.By.Other()) {
			heard = at.told
		}
		move := s.moveOf(heard)
		move.Glyph, move.Commented, move.Depth, move.Branches = s.glyph(at), at.comment() != "", depth, at.beginsVariation()
		at.place, l.stops, l.Moves = len(l.stops), append(l.stops, at), append(l.Moves, move)
	})
	s.listing = l
	return l
}

// Place is that of the move shown in the listing, from 1, or 0 at the start.
func (s *Study) Place() int {
	s.Listing()
	return s.at.place
}

// GoTo shows the move at a place in the listing.
func (s *Study) GoTo(place int) {
	stops := s.Listing().stops
	s.visit(stops[min(max(place, 0), len(stops)-1)])
}

// Step goes some moves forward along the line, or back, as far as it can.
func (s *Study) Step(moves int) {
	if s.preview != nil {
		s.stepLine(moves)
		return
	}
	at := s.at
	for ; moves < 0 && at != s.root; moves++ {
		at = at.parent
	}
	for ; moves > 0 && at.next() != nil; moves-- {
		at = at.next()
	}
	s.visit(at)
}

// visit is show at the player's own wish, which a review then respects.
func (s *Study) visit(at *stop) {
	s.Stay()
	if s.Hush(); at != s.at || s.retry != nil || s.preview != nil {
		s.show(at)
	}
}

func (s *Study) goToMove(typed string) error {
	number, err := strconv.Atoi(strings.TrimRight(typed, "."))
	if err != nil {
		return errors.New("go takes the number of a move, as in go 12")
	}
	at := s.root
	for at.next() != nil && at.own.Number < number {
		at = at.next()
	}
	s.visit(at)
	return nil
}

// Clock is the last reading of a player's clock, if there is one.
func (s *Study) Clock(color rules.Color) (time.Duration, bool) {
	const mostStopsInATurn = 64
	for at, back := s.at, 0; s.whole != nil && at != s.root && back < mostStopsInATurn; at, back = at.parent, back+1 {
		if note := at.move().Note; note.Timed && at.own.By == color {
			return note.Clock, true
		}
	}
	return 0, false
}
