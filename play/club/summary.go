package club

import (
	"fmt"
	"time"

	"errant/play/session"
	"errant/play/table"
	"errant/rules"
	"errant/rules/text"
)

// Summary describes a room to a guest. It says nothing of the position, and is
// the same whether or not a Ghostrider move is pending.
type Summary struct {
	// Code is empty unless the guest has a seat there, or is challenged to take one.
	Code Code
	Terms
	Event Event
	// Deadline is the end of this turn of a correspondence game.
	Deadline time.Time
	// Names is indexed by colour. A free seat's is empty, unless a member is challenged to take it.
	Names [2]string
	// Challenger is the colour of the player who waits, in a game that has not started.
	Challenger rules.Color
	Declined   bool
	// Listed is set if the lobby offers the challenge to anyone.
	Listed, Private bool
	// Finished includes Aborted.
	Started, Finished, Aborted bool
	MoveNumber                 int

	// Challenged is set if the guest has yet to accept or decline this game.
	Challenged bool

	// The rest is only for a guest who has a seat.

	// YourMove is set if the game waits for the guest's action, and MustAnswer if an offer waits for an answer.
	YourMove, MustAnswer bool
	// Score is the guest's against this opponent, in all their games.
	Score Score
	// Unread counts the opponent's messages that the guest has not been shown.
	Unread int

	id     roomID
	offer  table.OfferKind
	ending string
}

// Key returns a comparable value that is the same in all summaries of one room.
func (s Summary) Key() any { return s.id }

// NeedsGuest reports whether the guest has a move to make, or an offer or a challenge to answer.
func (s Summary) NeedsGuest() bool { return s.YourMove || s.MustAnswer || s.Challenged }

// State says how one of the guest's own games stands: "your move, 2d 23h left".
// Scripts look for "your move", so it must contain those words only when they are true.
func (s Summary) State() string {
	state := "their turn"
	switch {
	case s.Challenged:
		return "challenges you"
	case s.Declined:
		return "declined"
	case !s.Started:
		return "not yet accepted"
	case s.Finished:
		state = s.ending
	case s.YourMove:
		state = "your move"
	}
	if !s.Deadline.IsZero() {
		state += ", " + session.FormatDays(time.Until(s.Deadline)) + " left"
	}
	if s.MustAnswer {
		state += ", " + s.offer.String() + " offered"
	}
	if s.Unread > 0 {
		state += ", " + text.Count(s.Unread, "new message")
	}
	if s.Event.Round > 0 {
		state += fmt.Sprint(", round ", s.Event.Round)
	}
	return state
}

// summariseFor describes a room to a player, whatever their part in it.
func (c *Club) summariseFor(r *room, player playerID) Summary {
	summary := c.summarise(r, r.seatOf(player))
	if r.awaitsAnswerOf(player) {
		summary.Code = r.code
		summary.Challenged = true
	}
	return summary
}

// summarise describes a room to whoever has the seat with a given number, or noSeat.
// It leaves out the score.
func (c *Club) summarise(r *room, seat int) Summary {
	standing := r.standing
	summary := Summary{
		Terms:      r.Terms,
		Event:      r.event,
		Names:      r.names(),
		Challenger: r.colorOf(1 - r.freeSeat()),
		Declined:   r.declined,
		Listed:     r.listed,
		Private:    r.private,
		Started:    r.started(),
		Finished:   r.state == stateFinished,
		Aborted:    standing.Aborted,
		MoveNumber: standing.MoveNumber,
		id:         r.id,
	}
	if deadline, ok := r.deadline(); ok {
		summary.Deadline = c.uptime.timeOf(deadline)
	}
	if seat == noSeat {
		return summary
	}
	me := r.colorOf(seat)
	summary.Code = r.code
	summary.YourMove = r.state == statePlaying && standing.MoveNumber > 0 && standing.ToAct == me
	summary.MustAnswer = standing.Offer.Kind != table.NoOffer && standing.Offer.By != me
	summary.Unread = r.seats[seat].unread
	summary.offer = standing.Offer.Kind
	summary.ending = endingFor(me, standing)
	return summary
}

// endingFor says how a finished game went for one side.
func endingFor(side rules.Color, standing table.Standing) string {
	switch {
	case standing.Aborted:
		return "aborted"
	case standing.Result == rules.Unfinished: // It was imported, and its record could not be read.
		return "over"
	case standing.Result == rules.Draw:
		return "drawn"
	case standing.Result == rules.WinFor(side):
		return "you won"
	default:
		return "you lost"
	}
}
