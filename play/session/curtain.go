package session

import (
	"time"

	"errant/rules"
)

// FreshCurtain is how long a curtain ignores input, so that the keys which ended
// one turn cannot lift it on the next.
const FreshCurtain = 400 * time.Millisecond

// Glimpse is how long players see their own move on their own board before the
// curtain falls. It is the same for every move, and so tells nothing.
const Glimpse = 800 * time.Millisecond

// The curtain hides the board, and stops the clocks, while the keyboard changes hands.
type curtain struct {
	used bool // two people at one screen have secrets from each other
	down bool
	fell time.Time
	// falls is the end of the glimpse that is being given, if one is.
	falls time.Time
}

// HasCurtain reports whether the players at this keyboard have secrets from each other.
func (s *Session) HasCurtain() bool { return s.curtain.used }

// Curtained reports whether the curtain is down. Nothing may then be shown but
// [Session.Public] and [Session.Next].
func (s *Session) Curtained() bool { return s.curtain.down }

// Next is who must move or answer next in a local game.
func (s *Session) Next() rules.Color {
	public := s.Public()
	if public.Offered() {
		return public.Offer.By.Other()
	}
	return public.ToAct
}

// Falling is the time until the curtain falls, during a glimpse. Call
// [Session.Refresh] then.
func (s *Session) Falling() (in time.Duration, falling bool) {
	return time.Until(s.curtain.falls), !s.curtain.falls.IsZero()
}

// handOver gives the keyboard to whoever is next: at once, or after a glimpse.
func (s *Session) handOver() {
	acted := s.here.acted
	if s.here.acted = false; !s.HotSeat() {
		return
	}
	switch in, falling := s.Falling(); {
	case s.Public().Over():
		s.curtain = curtain{used: s.curtain.used}
	case s.nextPlace() == s.here, falling && in > 0:
	case !s.curtain.used:
		s.here.Stop()
		s.here = s.nextPlace()
	case acted:
		s.curtain.falls = time.Now().Add(Glimpse)
		s.StopClocks()
	default:
		s.DropCurtain()
	}
}

func (s *Session) nextPlace() *Place {
	if color, _ := s.places[0].State.Color(); color == s.Next() {
		return s.places[0]
	}
	return s.places[1]
}

// DropCurtain hides the board, if there is anything to hide, from all but whoever is next.
func (s *Session) DropCurtain() {
	if s.curtain.used && !s.Public().Over() {
		s.here.Stop()
		s.here, s.curtain = s.nextPlace(), curtain{used: true, down: true, fell: time.Now()}
		s.StopClocks()
	}
}

// Deaf reports whether the curtain is about to fall or has only just fallen, so
// that input is to be dropped.
func (s *Session) Deaf() bool {
	_, falling := s.Falling()
	return falling || s.curtain.down && time.Since(s.curtain.fell) < FreshCurtain
}

// LiftCurtain shows the board to whoever has the keyboard, unless the curtain is fresh.
func (s *Session) LiftCurtain() {
	if !s.Deaf() {
		s.curtain.down = false
	}
}
