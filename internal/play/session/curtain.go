package session

import (
	"time"

	"errant/rules"
)

// FreshCurtain is how long a curtain ignores input, so that the keys which ended
// one turn cannot lift it on the next.
const FreshCurtain = 400 * time.Millisecond

// The curtain hides the board, and stops the clocks, while the keyboard changes hands.
type curtain struct {
	used bool // two people at one screen have secrets from each other
	down bool
	fell time.Time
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

// handOver gives the keyboard to whoever is next.
func (s *Session) handOver() {
	if !s.HotSeat() {
		return
	}
	if s.Public().Over() {
		s.curtain.down = false
		return
	}
	for _, p := range s.places {
		if color, _ := p.State.Color(); color == s.Next() && p != s.here {
			s.here.Stop()
			s.here = p
			s.DropCurtain()
		}
	}
}

// DropCurtain hides the board, if there is anything to hide.
func (s *Session) DropCurtain() {
	if s.curtain.used && !s.Public().Over() {
		s.curtain.down, s.curtain.fell = true, time.Now()
		s.here.Stop()
		s.StopClocks()
	}
}

// Deaf reports whether the curtain is so fresh that all input is to be dropped.
func (s *Session) Deaf() bool { return s.curtain.down && time.Since(s.curtain.fell) < FreshCurtain }

// LiftCurtain shows the board to whoever has the keyboard, unless the curtain is fresh.
func (s *Session) LiftCurtain() {
	if !s.Deaf() {
		s.curtain.down = false
	}
}
