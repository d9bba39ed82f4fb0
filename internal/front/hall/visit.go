package hall

import (
	"errors"

	"errant/internal/play/table"
)

// watching is the place of a spectator.
const watching = -1

var errStarted = errors.New("the game has already started")

// Visit is a guest's stay in one room.
type Visit struct {
	guest      *Guest
	room       *room
	place      int
	wantedSeat bool
}

// Status is how a visit stands.
type Status struct {
	Summary
	// Seat is nil until there is an opponent.
	Seat *table.Seat
	// Connections counts those that share the visitor's place, itself included.
	Connections int
	// Full is set for one who came to play and can only watch.
	Full   bool
	Change Change
}

func (g *Guest) visit(r *room, place int) (*Visit, error) {
	if g.hall.closed {
		return nil, errClosed
	}
	if err := r.convene(); err != nil {
		return nil, err
	}
	v := &Visit{guest: g, room: r, place: place}
	g.visits[v] = true
	if place != watching {
		g.last = r
	}
	v.count(+1)
	return v, nil
}

func (v *Visit) count(change int) {
	v.room.visitors += change
	if v.place != watching {
		v.room.present[v.place] += change
	}
	v.room.takeAttendance()
	v.room.hall.announce()
}

// Status returns how the visit stands now.
func (v *Visit) Status() Status {
	r := v.room
	r.hall.mu.Lock()
	defer r.hall.mu.Unlock()
	status := Status{Summary: v.guest.summarise(r), Change: r.hall.changed}
	switch {
	case v.place != watching:
		status.Seat, status.Connections = r.seats[v.place], r.present[v.place]
	case r.table != nil:
		status.Seat, status.Full = r.table.Spectator(), v.wantedSeat && !r.finished()
	}
	return status
}

// Leave ends the visit. A player's seat stays theirs.
func (v *Visit) Leave() {
	v.room.hall.mu.Lock()
	defer v.room.hall.mu.Unlock()
	v.leave()
}

func (v *Visit) leave() {
	if !v.guest.visits[v] {
		return
	}
	delete(v.guest.visits, v)
	if v.count(-1); v.room.visitors == 0 {
		v.room.adjourn()
	}
}

// Withdraw takes back a challenge that nobody has accepted.
func (v *Visit) Withdraw() error {
	h := v.room.hall
	h.mu.Lock()
	defer h.mu.Unlock()
	if v.room.started() {
		return errStarted
	}
	h.forget(v.room)
	h.announce()
	return nil
}
