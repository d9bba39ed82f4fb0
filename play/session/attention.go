package session

import (
	"cmp"

	"errant/rules"
)

// Headline says in a few words whose move it is, or how the game ended. With two
// players at the keyboard it says only what both know.
func (s *Session) Headline() string {
	state := s.here.State
	switch {
	case state.Over():
		return s.Verdict()
	case s.HotSeat():
		return s.Next().Title() + " to move"
	case state.MustAnswer():
		return state.Offer.String()
	case state.MustAct():
		return "Your move"
	case state.Playing():
		return "Waiting for " + nameOf(state, state.ToAct)
	default:
		return state.ToAct.Title() + " to move"
	}
}

// nameOf returns the name of a side's player, or its colour.
func nameOf(state State, side rules.Color) string {
	return cmp.Or(state.Players[side].Name, side.Title())
}

// CallsPlayer reports whether the game has come to need the player since an earlier
// state: to move, to answer an offer, or to see how it ended.
func (s *Session) CallsPlayer(before State) bool {
	now := s.here.State
	switch {
	case s.HotSeat(), !now.Playing():
		return false
	case now.MustAnswer():
		return now.Offer != before.Offer
	case now.Over():
		return !before.Over()
	default:
		return now.MustAct() && (!before.MustAct() || now.View != before.View)
	}
}
