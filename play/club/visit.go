package club

import (
	"context"
	"errors"

	"errant/play/session"
	"errant/play/table"
	"errant/rules"
)

// watching is the place of a spectator.
const watching = -1

var (
	errStarted  = errors.New("the game has already started")
	errNotYours = errors.New("that is not your challenge")
	errPrivate  = errors.New("that game is private")
)

// Visit is a guest's stay in one room.
type Visit struct {
	guest      *Guest
	room       *room
	place      int
	wantedSeat bool
	// brief is set for a single command. The opponent never sees it come or go.
	brief bool
}

// Status is how a visit stands.
type Status struct {
	Summary
	// Seated is set once there is a game to play or watch.
	Seated bool
	// Connections counts those that share the visitor's place, itself included.
	Connections int
	// Full is set for one who came to play and can only watch.
	Full   bool
	Change Change

	seat *table.Seat
}

// Session sits down at the game of a visitor who is seated. It must be closed.
func (s Status) Session(ctx context.Context) *session.Session { return session.Join(ctx, s.seat) }

// Dictated is Session for one who has no screen.
func (s Status) Dictated(ctx context.Context, letters rules.Letters) *session.Session {
	return session.Dictated(ctx, s.seat, letters)
}

// enter makes a visit in two steps. Under the hall's lock, admit chooses the
// room and calls [Guest.visit]. The room's game is then opened without it.
func (g *Guest) enter(admit func() (*Visit, error)) (*Visit, error) {
	h := g.hall
	var v *Visit
	var slow bool
	err := h.locked(func() (err error) {
		if v, err = admit(); err == nil {
			slow = v.place != watching || v.room.table == nil
		}
		return err
	})
	switch {
	case errors.Is(err, errWrongCode):
		g.logWrongCode()
		return nil, err
	case err != nil:
		return nil, err
	case !slow:
		return v, nil
	}
	if err := v.room.tend(); err != nil {
		v.Leave()
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if v.place != watching {
		g.last = v.room
	}
	if v.place != watching && !v.brief {
		v.room.setUnread(v.place, 0)
	}
	return v, nil
}

func (g *Guest) visit(r *room, place int) (*Visit, error) {
	h := g.hall
	switch {
	case place == watching && r.Private && !g.holdsSeat(r):
		return nil, errPrivate
	case r.visitors == 0 && r.hasComputer() && h.computerBusy():
		return nil, errComputerBusy
	}
	v := &Visit{guest: g, room: r, place: place, brief: g.Brief}
	g.visits[v] = true
	v.count(+1)
	return v, nil
}

func (v *Visit) count(change int) {
	r, h := v.room, v.room.hall
	if r.visitors += change; r.visitors > 0 {
		h.attended[r] = true
	} else {
		delete(h.attended, r)
	}
	if v.place != watching && !v.brief {
		r.present[v.place] += change
	}
	h.announce()
}

func (h *Hall) computerBusy() bool {
	games := 0
	for r := range h.attended {
		if r.hasComputer() {
			games++
		}
	}
	return games >= h.limits.ComputerGames
}

// Status returns how the visit stands now.
func (v *Visit) Status() Status {
	r := v.room
	r.hall.mu.Lock()
	defer r.hall.mu.Unlock()
	status := Status{Summary: v.guest.summarise(r), Change: r.hall.changed}
	switch {
	case v.place != watching:
		status.seat, status.Connections = r.seats[v.place], r.present[v.place]
	case r.table != nil:
		status.seat, status.Full = r.table.Spectator(), v.wantedSeat && !r.Finished
	}
	status.Seated = status.seat != nil
	return status
}

// Leave ends the visit. A player's seat stays theirs.
func (v *Visit) Leave() {
	h := v.room.hall
	h.mu.Lock()
	missed := false
	if v.guest.visits[v] {
		delete(v.guest.visits, v)
		v.count(-1)
		missed = v.place != watching || v.room.visitors == 0
	}
	h.mu.Unlock()
	if missed {
		_ = v.room.tend() // Anyone who needs the game opened finds out for themselves.
	}
	if missed && v.brief {
		v.room.save() // What a command has reported must outlast a crash.
	}
}

// Withdraw takes back a challenge that nobody has accepted.
func (v *Visit) Withdraw() error {
	h := v.room.hall
	return h.locked(func() error {
		switch {
		case v.room.started():
			return errStarted
		case v.place == watching:
			return errNotYours
		}
		if h.has(v.room) {
			h.forget(v.room)
		}
		return nil
	})
}
