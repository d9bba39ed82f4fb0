package session

import (
	"time"

	"errant/rules"
)

// FreshCurtain is how long input is ignored after the curtain falls, so that the keys
// which ended one turn cannot lift it for the next.
const FreshCurtain = 400 * time.Millisecond

// Glimpse is how long players see their own move on their own board before the
// curtain falls. It is the same for every move, so that its length reveals nothing.
const Glimpse = 800 * time.Millisecond

// The curtain hides the board, and stops the clocks, while the keyboard changes hands.
type curtain struct {
	used   bool // two people at one screen have secrets from each other
	down   bool
	fellAt time.Time
	// fallsAt is the end of the current [Glimpse], or zero if there is none.
	fallsAt time.Time
}

// HasCurtain reports whether the players at this keyboard have secrets from each other.
func (s *Session) HasCurtain() bool { return s.curtain.used }

// Curtained reports whether the curtain is down. Nothing may then be shown but
// [Session.Public] and [Session.Next].
func (s *Session) Curtained() bool { return s.curtain.down }

// Next returns the side that must move or answer next in a local game.
func (s *Session) Next() rules.Color {
	public := s.Public()
	if public.Offered() {
		return public.Offer.By.Other()
	}
	return public.ToAct
}

// Falling reports whether the curtain is about to fall, and how soon. Call
// [Session.Refresh] once that time has passed.
func (s *Session) Falling() (in time.Duration, falling bool) {
	return time.Until(s.curtain.fallsAt), !s.curtain.fallsAt.IsZero()
}

// handOver gives the keyboard to whoever is next in a hot-seat game. With a curtain, a
// player who has just moved first sees that move for a [Glimpse].
func (s *Session) handOver() {
	acted := s.here.acted
	s.here.acted = false
	if !s.HotSeat() {
		return
	}
	in, falling := s.Falling()
	switch {
	case s.Public().Over(): // nothing is secret any more
		s.curtain = curtain{used: s.curtain.used}
	case s.nextPlace() == s.here, falling && in > 0: // the keyboard stays where it is for now
	case !s.curtain.used:
		s.here.Stop()
		s.here = s.nextPlace()
	case acted:
		s.curtain.fallsAt = time.Now().Add(Glimpse)
		s.StopClocks()
	default:
		s.DropCurtain()
	}
}

// nextPlace returns the place of whoever must act next in a hot-seat game.
func (s *Session) nextPlace() *Place {
	if color, _ := s.places[0].State.Color(); color == s.Next() {
		return s.places[0]
	}
	return s.places[1]
}

// DropCurtain hides the board and gives the keyboard to whoever is next. It does nothing in a
// game with no secrets.
func (s *Session) DropCurtain() {
	if s.curtain.used && !s.Public().Over() {
		s.here.Stop()
		s.here = s.nextPlace()
		s.curtain = curtain{used: true, down: true, fellAt: time.Now()}
		s.StopClocks()
	}
}

// IgnoresInput reports whether input must be dropped, because the curtain is about to fall or
// has only just fallen.
func (s *Session) IgnoresInput() bool {
	_, falling := s.Falling()
	return falling || s.curtain.down && time.Since(s.curtain.fellAt) < FreshCurtain
}

// LiftCurtain shows the board to whoever has the keyboard, unless the curtain has only just fallen.
func (s *Session) LiftCurtain() {
	if !s.IgnoresInput() {
		s.curtain.down = false
	}
}
