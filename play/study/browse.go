package study

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"errant/rules"
)

// A Listing is the move list as one seat heard it, variations included, in the order
// in which PGN prints them. It never changes: the study makes a new one instead.
type Listing struct {
	Moves     []Move
	positions []*position // the start, and then the position after each of Moves
	seat      rules.Seat
}

// A Move is an entry of a listing or of a line.
type Move struct {
	Number int
	By     rules.Color
	Text   string // in the notation of files
	Aside  bool   // it did not end the turn, like a refused attempt or a reveal

	Glyph     string // such as "?!"
	Commented bool
	Depth     int  // the nesting level of its variation; 0 in the main line
	Branches  bool // it is the first move of a variation
}

func (s *Study) moveOf(heard rules.Announcement) Move {
	return Move{Number: heard.Number, By: heard.By, Text: heard.Notation(s.Letters()), Aside: !heard.EndsTurn()}
}

// Listing returns the move list, for the seat whose view the board shows.
func (s *Study) Listing() *Listing {
	seat := rules.AllSeeing
	if s.hasHiddenMoves() {
		seat = s.Seat()
	}
	if s.listing == nil || s.listing.seat != seat {
		s.listing = s.newListing(seat)
	}
	return s.listing
}

// newListing also sets each position's listingIndex.
func (s *Study) newListing(seat rules.Seat) *Listing {
	listing := &Listing{positions: []*position{s.root}, seat: seat}
	s.root.next().walk(0, func(at *position, depth int) {
		heard := at.moverHeard
		if seat == rules.SeatOf(heard.By.Other()) {
			heard = at.opponentHeard
		}
		move := s.moveOf(heard)
		move.Glyph = s.moveGlyph(at)
		move.Commented = at.comment().Text != ""
		move.Depth = depth
		move.Branches = at.beginsVariation()

		at.listingIndex = len(listing.positions)
		listing.positions = append(listing.positions, at)
		listing.Moves = append(listing.Moves, move)
	})
	return listing
}

// Place returns the place in the listing of the move shown, from 1, or 0 at the start.
func (s *Study) Place() int {
	s.Listing() // brings the indexes up to date
	return s.current.listingIndex
}

// Continuations returns the moves that follow the one shown: the line's own, and then the
// first of each variation.
func (s *Study) Continuations() (moves []string) {
	listing := s.Listing()
	for _, next := range s.current.children() {
		moves = append(moves, listing.Moves[next.listingIndex-1].Text)
	}
	return moves
}

// GoTo shows the move at a place in the listing, or the nearest that exists.
func (s *Study) GoTo(place int) {
	positions := s.Listing().positions
	s.visit(positions[min(max(place, 0), len(positions)-1)])
}

// Step goes some moves forward along the line, or back if moves is negative. It stops
// at either end.
func (s *Study) Step(moves int) {
	if s.preview != nil {
		s.stepInPreview(moves)
		return
	}
	at := s.current
	for ; moves < 0 && at != s.root; moves++ {
		at = at.parent()
	}
	for ; moves > 0 && at.next() != nil; moves-- {
		at = at.next()
	}
	s.visit(at)
}

// visit shows a position that the player has chosen. It clears the message, and a
// running review will no longer move the board to the first mistake.
func (s *Study) visit(at *position) {
	s.Stay()
	s.Hush()
	if at != s.current || s.retry != nil || s.preview != nil {
		s.show(at)
	}
}

// goToMove shows the main line's first move with the typed number.
func (s *Study) goToMove(typed string) error {
	number, err := strconv.Atoi(strings.TrimRight(typed, "."))
	if err != nil {
		return errors.New("go takes the number of a move, as in go 12")
	}
	at := s.root
	for at.next() != nil && at.moverHeard.Number < number {
		at = at.next()
	}
	s.visit(at)
	return nil
}

// Clock returns the last reading of a player's clock up to the move shown, if the
// record has one.
func (s *Study) Clock(color rules.Color) (time.Duration, bool) {
	// The search is bounded, since it runs for each frame and most records have no
	// clocks. No turn has so many announcements.
	const maxStepsBack = 64
	if s.disclosed == nil {
		return 0, false
	}
	at := s.current
	for steps := 0; at != s.root && steps < maxStepsBack; steps++ {
		if note := at.moveNode().Note; note.Timed && at.moverHeard.By == color {
			return note.Clock, true
		}
		at = at.parent()
	}
	return 0, false
}
