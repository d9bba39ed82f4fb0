package hall

import (
	"cmp"
	"slices"

	"errant/rules"
	"errant/saves"
)

// Summary describes a room to a guest. It says nothing of the position.
type Summary struct {
	// Code is empty unless the guest has a seat there.
	Code    Code
	Variant rules.Variant
	Control saves.TimeControl
	// Names is indexed by colour in the first game. A free seat's is empty.
	Names                   [2]string
	Open, Started, Finished bool
	// Withdrawn is set once the room is no more.
	Withdrawn bool

	room *room
}

// SameRoom reports whether two summaries are of one room.
func (s Summary) SameRoom(other Summary) bool { return s.room == other.room }

func (g *Guest) summarise(r *room) Summary {
	s := Summary{
		Variant:   r.Variant,
		Control:   r.Control,
		Names:     [2]string{r.Places[0].Name, r.Places[1].Name},
		Open:      r.Open,
		Started:   r.started(),
		Finished:  r.finished(),
		Withdrawn: g.hall.rooms[r.Code] != r,
		room:      r,
	}
	if g.holdsSeat(r) {
		s.Code = r.Code
	}
	return s
}

// Listing is what the lobby offers to a guest. Each list has the newest first.
type Listing struct {
	// Mine is the guest's own games, the unfinished before the others.
	Mine []Summary
	// Challenges is the open games whose creators are waiting.
	Challenges []Summary
	// Playing is the games that can be watched.
	Playing []Summary
	Change  Change
}

// Listing returns what the lobby offers now.
func (g *Guest) Listing() Listing {
	h := g.hall
	h.mu.Lock()
	defer h.mu.Unlock()
	listing := Listing{Change: h.changed}
	for _, r := range h.sortedRooms(func(r *room) bool { return r.visitors > 0 || g.holdsSeat(r) }) {
		switch summary := g.summarise(r); {
		case g.holdsSeat(r):
			listing.Mine = append(listing.Mine, summary)
		case summary.Started && !summary.Finished:
			listing.Playing = append(listing.Playing, summary)
		case !summary.Started && r.Open:
			listing.Challenges = append(listing.Challenges, summary)
		}
	}
	return listing
}

func (h *Hall) roomsOf(id identity) []*room {
	return h.sortedRooms(func(r *room) bool { return r.placeOf(id) >= 0 })
}

func (h *Hall) sortedRooms(match func(*room) bool) []*room {
	var unfinished, finished []*room
	for _, r := range h.rooms {
		switch {
		case !match(r):
		case r.finished():
			finished = append(finished, r)
		default:
			unfinished = append(unfinished, r)
		}
	}
	newestFirst := func(a, b *room) int { return cmp.Or(b.LastUsed.Compare(a.LastUsed), cmp.Compare(a.ID, b.ID)) }
	slices.SortFunc(unfinished, newestFirst)
	slices.SortFunc(finished, newestFirst)
	return append(unfinished, finished...)
}
