package study

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"errant/internal/sys/text"
	"errant/rules"
)

// A Listing is the moves as one seat heard them, in the order of print. A new
// one is made whenever it would differ.
type Listing struct {
	Moves []Move
	nodes []*node // by place
	seat  rules.Seat
}

// A Move is an entry of a listing.
type Move struct {
	rules.Announcement
	Glyph     string // such as "?!"
	Commented bool
	Depth     int  // of its variation; 0 in the main line
	Branches  bool // it is the first move of a variation
}

// Listing lists the moves.
func (s *Study) Listing() *Listing {
	seat := rules.AllSeeing
	if s.hidden() {
		seat = s.Seat()
	}
	if s.list != nil && s.list.seat == seat {
		return s.list
	}
	l := &Listing{nodes: []*node{s.root}, seat: seat}
	s.root.next().walk(0, func(n *node, depth int) {
		move := Move{n.own, s.glyph(n), n.notes[0].Comment != "", depth, n != n.parent.next()}
		if seat == rules.SeatOf(n.own.By.Other()) {
			move.Announcement = n.told
		}
		n.place, l.nodes, l.Moves = len(l.nodes), append(l.nodes, n), append(l.Moves, move)
	})
	s.list = l
	return l
}

// glyph is the record's opinion of a move, or else the review's.
func (s *Study) glyph(n *node) string {
	if symbol, _, _ := strings.Cut(n.notes[0].Symbols(), " "); symbol != "" && strings.Trim(symbol, "!?") == "" {
		return symbol
	}
	if verdict := s.verdictOn(n); verdict != nil {
		return verdict.Grade().Mark()
	}
	return ""
}

// Place is that of the move shown in the listing, from 1, or 0 at the start.
func (s *Study) Place() int {
	s.Listing()
	return s.at.place
}

// GoTo shows the move at a place in the listing.
func (s *Study) GoTo(place int) {
	nodes := s.Listing().nodes
	s.visit(nodes[min(max(place, 0), len(nodes)-1)])
}

// Step goes forward along the line, or back, as far as it can.
func (s *Study) Step(moves int) {
	n := s.at
	for ; moves < 0 && n != s.root; moves++ {
		n = n.parent
	}
	for ; moves > 0 && n.next() != nil; moves-- {
		n = n.next()
	}
	s.visit(n)
}

// visit is show at the player's own wish, which a review then respects.
func (s *Study) visit(n *node) {
	if s.review != nil {
		s.review.leads = false
	}
	if n != s.at || s.retry != nil {
		s.show(n)
	}
}

func (s *Study) goToMove(typed string) error {
	number, err := strconv.Atoi(strings.TrimRight(typed, "."))
	if err != nil {
		return errors.New("go takes the number of a move, as in go 12")
	}
	n := s.root
	for n.next() != nil && n.own.Number < number {
		n = n.next()
	}
	s.visit(n)
	return nil
}

// hidden reports whether the seats of this tree know different things.
func (s *Study) hidden() bool { return s.tree != nil && s.game.Variant().Hidden() }

// Seat is the one whose knowledge the board shows.
func (s *Study) Seat() rules.Seat {
	switch {
	case s.tree == nil:
		return rules.Public
	case !s.hidden() || s.retry != nil:
	case s.truth:
		return rules.AllSeeing
	case s.watching != rules.Public:
		return s.watching
	case s.analysis == nil && s.Verdict() != nil:
		return rules.SeatOf(s.at.own.By)
	}
	return rules.SeatOf(s.game.ToAct())
}

// Viewpoint says in a few words whose knowledge is shown, where that matters.
func (s *Study) Viewpoint() string {
	switch color, plays := s.Seat().Color(); {
	case s.tree == nil:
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

// Tracker is what the seat shown could deduce, or nil.
func (s *Study) Tracker() *rules.Tracker {
	if s.board.Outcome().Over() {
		return nil
	}
	return s.board.Tracker()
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
	switch tracker := s.Tracker(); {
	case s.Outcome().Over():
		return text.Sentence(s.Outcome().String()) + " " + news
	case s.tree == nil && s.at.next() == nil:
		return news + " The game is unfinished, so this is only what both players have heard."
	case tracker != nil && tracker.Approximate():
		return news + " The tracker is approximate."
	case tracker != nil && tracker.Count() > 1:
		return fmt.Sprintf("%s The enemy's ghosts could stand in %d ways.", news, tracker.Count())
	}
	return news
}

// Position is the board's, with every ghost unless the game has secrets.
func (s *Study) Position() rules.Setup {
	if s.tree == nil {
		return s.board.Setup()
	}
	return everything(s.game).Setup()
}
