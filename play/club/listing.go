package club

import (
	"cmp"
	"slices"
	"time"

	"errant/play/session"
	"errant/play/table"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// Summary describes a room to a guest. It says nothing of the position, and is
// the same whether or not a Ghostrider move is pending.
type Summary struct {
	// Code is empty unless the guest has a seat there.
	Code    Code
	Variant rules.Variant
	Control saves.TimeControl
	// Days is the time for each turn of a correspondence game, and Deadline the end of this one.
	Days     int
	Deadline time.Time
	// Names is indexed by colour. A free seat's is empty.
	Names                            [2]string
	Open, Private, Started, Finished bool
	// Withdrawn is set once the room is no more.
	Withdrawn  bool
	MoveNumber int

	// The rest is only for a guest who has a seat.

	// YourMove is set if the game waits for the guest, and Asked if an offer does.
	YourMove, Asked bool
	// Score is the guest's against this opponent, in all their games.
	Score Score
	// Unread counts the opponent's messages that the guest has yet to be shown.
	Unread int

	offer table.OfferKind
	end   string
	room  *room
}

// SameRoom reports whether two summaries are of one room.
func (s Summary) SameRoom(other Summary) bool { return s.room == other.room }

// Awaits reports whether it is up to the guest to do something.
func (s Summary) Awaits() bool { return s.YourMove || s.Asked }

// Pace says how much time the players have: "5+3", "3 days a turn" or "no clock".
func (s Summary) Pace() string {
	if s.Days > 0 {
		return text.Count(s.Days, "day") + " a turn"
	}
	return cmp.Or(s.Control.String(), "no clock")
}

// State says how one of the guest's own games stands: "your move, 2d 23h left".
// Scripts look for "your move", which it says only where that is so.
func (s Summary) State() string {
	state := "their turn"
	switch {
	case !s.Started:
		return "not yet accepted"
	case s.Finished:
		state = s.end
	case s.YourMove:
		state = "your move"
	}
	if !s.Deadline.IsZero() {
		state += ", " + session.FormatDays(time.Until(s.Deadline)) + " left"
	}
	if s.Asked {
		state += ", " + s.offer.String() + " offered"
	}
	if s.Unread > 0 {
		state += ", " + text.Count(s.Unread, "new message")
	}
	return state
}

func (g *Guest) summarise(r *room) Summary {
	standing := r.Standing
	places := r.byColor(standing.Round)
	s := Summary{
		Variant: r.Variant, Control: r.Control, Days: r.Days, Deadline: r.deadline(),
		Names: [2]string{places[rules.White].Name, places[rules.Black].Name},
		Open:  r.Open, Private: r.Private, Started: r.started(), Finished: r.Finished,
		Withdrawn: !g.hall.has(r), MoveNumber: standing.MoveNumber,
		room: r,
	}
	if !g.holdsSeat(r) {
		return s
	}
	me := rules.White
	if places[rules.Black].Holder == g.id {
		me = rules.Black
	}
	s.Code, s.Score = r.Code, g.hall.ledger.score(g.id, places[me.Other()].Holder)
	s.YourMove = s.Started && !s.Finished && standing.known() && standing.ToAct == me
	s.Unread = r.Unread[r.placeOf(g.id)]
	s.Asked, s.offer = standing.Offer != table.NoOffer && standing.OfferBy != me, standing.Offer
	switch standing.Result {
	case rules.Unfinished: // The first format of a room did not say.
		s.end = "over"
	case rules.Draw:
		s.end = "drawn"
	case rules.WinFor(me):
		s.end = "you won"
	default:
		s.end = "you lost"
	}
	return s
}

// Listing is what the lobby offers to a guest.
type Listing struct {
	// Mine is as from [Guest.Games].
	Mine []Summary
	// Challenges is the open games that can be accepted now, the newest first.
	Challenges []Summary
	// Playing is the games that can be watched, the newest first.
	Playing []Summary
	Change  Change
}

// Listing returns what the lobby offers now.
func (g *Guest) Listing() Listing {
	h := g.hall
	h.mu.Lock()
	defer h.mu.Unlock()
	listing := Listing{Mine: g.games(), Change: h.changed}
	var challenges, playing []*room
	for r := range h.offered {
		challenges = append(challenges, r)
	}
	for r := range h.attended {
		switch {
		case r.present == [2]int{} || !h.has(r) || h.offered[r]:
		case r.started() && !r.Finished && !r.Private:
			playing = append(playing, r)
		case !r.started() && r.Open:
			challenges = append(challenges, r)
		}
	}
	others := func(rooms []*room) (games []Summary) {
		slices.SortFunc(rooms, newestFirst)
		for _, r := range rooms {
			if !g.holdsSeat(r) {
				games = append(games, g.summarise(r))
			}
		}
		return games
	}
	listing.Challenges, listing.Playing = others(challenges), others(playing)
	return listing
}

// Games returns the guest's own: first those that await the guest, by their
// deadlines, then the others that go on, and last the finished.
func (g *Guest) Games() []Summary {
	g.hall.mu.Lock()
	defer g.hall.mu.Unlock()
	return g.games()
}

func (g *Guest) games() (games []Summary) {
	for _, r := range g.hall.roomsOf(g.id) {
		games = append(games, g.summarise(r))
	}
	slices.SortStableFunc(games, func(a, b Summary) int {
		if !a.Awaits() || !b.Awaits() {
			return firstIf(a.Awaits(), b.Awaits())
		}
		return cmp.Or(firstIf(a.YourMove, b.YourMove), firstIf(a.Days > 0, b.Days > 0), a.Deadline.Compare(b.Deadline))
	})
	return games
}

// roomsOf lists a player's rooms, the unfinished before the others.
func (h *Hall) roomsOf(id identity) []*room {
	return slices.SortedFunc(slices.Values(h.byPlayer[id]), func(a, b *room) int {
		return cmp.Or(firstIf(!a.Finished, !b.Finished), b.LastUsed.Compare(a.LastUsed), cmp.Compare(a.ID, b.ID))
	})
}

// newestFirst goes by when rooms were made, so that no move reorders a list.
func newestFirst(a, b *room) int { return cmp.Or(b.made.Compare(a.made), cmp.Compare(b.ID, a.ID)) }

// firstIf orders two things by a quality: one that has it comes first.
func firstIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}
