package club

import (
	"context"

	"errant/play/session"
	"errant/play/table"
	"errant/rules"
)

// Visit is a guest's stay in one room.
type Visit struct {
	guest *Guest
	room  *openRoom
	seat  int // its number, or noSeat
	// present is set for a player with a screen. The opponent never sees anyone else come or go.
	present    bool
	wantedSeat bool
}

// Status is the state of a visit at one moment.
type Status struct {
	// Summary leaves out the score and the unread messages: see [Visit.Summary].
	Summary
	// Withdrawn is set once the room has been deleted.
	Withdrawn bool
	// Seated is set once there is a game to play or watch.
	Seated bool
	// Connections counts the screens that share the visitor's seat, its own included.
	Connections int
	// Full is set for a visitor who came to play and can only watch.
	Full   bool
	Change Change

	seat *table.Seat
}

// Session opens the game of a visitor who is seated. It must be closed.
func (s Status) Session(ctx context.Context) *session.Session { return session.Join(ctx, s.seat) }

// Headless is Session for a visitor who has no screen.
func (s Status) Headless(ctx context.Context, letters rules.Letters) *session.Session {
	return session.Headless(ctx, s.seat, letters)
}

// visit enters a room, in the seat with a given number or with noSeat.
func (g *Guest) visit(r *room, seat int) (*Visit, error) {
	if !g.mayEnter(r) {
		return nil, errPrivate
	}
	v, err := g.addVisit(r, seat, false)
	if err != nil {
		return nil, err
	}
	return v.openTable()
}

// addVisit counts the guest as a visitor of a room. If the room's game is against the
// computer, reserved says that [Club.reserveComputerGame] has already checked the limit.
func (g *Guest) addVisit(r *room, seat int, reserved bool) (*Visit, error) {
	c := g.club
	c.mu.Lock()
	defer c.mu.Unlock()
	addsComputerGame := r.hasComputer() && c.openRooms[r.id] == nil && !reserved
	switch {
	case c.closed:
		return nil, errClosed
	case addsComputerGame && c.computerBusy():
		return nil, errComputerBusy
	}
	v := &Visit{guest: g, room: c.addVisitor(r), seat: seat, present: seat != noSeat && !g.Headless}
	g.visits[v] = true
	if seat != noSeat {
		g.lastVisit = v
	}
	v.countPresence(+1)
	return v, nil
}

// openTable completes a new visit, or ends it if the room's game cannot be opened.
func (v *Visit) openTable() (*Visit, error) {
	// A spectator changes nothing at an open table, and so need not wait for its save.
	if v.seat == noSeat && v.Status().Seated {
		return v, nil
	}
	if err := v.room.syncTable(); err != nil {
		v.Leave()
		return nil, err
	}
	if v.present {
		v.ReadChat()
	}
	return v, nil
}

// countPresence needs the club's lock.
func (v *Visit) countPresence(change int) {
	if v.present {
		v.room.present[v.seat] += change
		v.room.changes.notify()
		v.room.club.changes.notify()
	}
}

// Status returns the state of the visit now.
func (v *Visit) Status() Status {
	o := v.room
	o.club.mu.Lock()
	defer o.club.mu.Unlock()
	status := Status{Summary: o.club.summarise(o.stored, v.seat), Withdrawn: o.deleted, Change: o.changes.next()}
	status.Unread = 0
	switch {
	case v.seat != noSeat:
		status.seat = o.seats[v.seat]
		status.Connections = o.present[v.seat]
	case o.table != nil:
		status.seat = o.table.Spectator()
		status.Full = v.wantedSeat && !status.Finished
	}
	status.Seated = status.seat != nil
	return status
}

// Summary describes the room as [Guest.Games] would.
func (v *Visit) Summary() (Summary, error) {
	c := v.room.club
	r, err := loadRoom(c.db.reader, v.room.id)
	if err != nil {
		return Summary{}, c.readError(err)
	}
	summary := c.summarise(r, v.seat)
	if v.seat != noSeat {
		scores, err := loadScores(c.db.reader, r.seats[v.seat].player)
		if err != nil {
			return Summary{}, c.readError(err)
		}
		summary.Score = scores[r.seats[1-v.seat].player]
	}
	return summary, nil
}

// Leave ends the visit. A player keeps their seat.
func (v *Visit) Leave() {
	c := v.room.club
	c.mu.Lock()
	if !v.guest.visits[v] {
		c.mu.Unlock()
		return
	}
	delete(v.guest.visits, v)
	v.room.visitors--
	v.countPresence(-1)
	affectsTable := v.present || v.room.visitors == 0
	c.mu.Unlock()

	if affectsTable {
		_ = v.room.syncTable() // A visitor who needs the table gets the error from their own call.
	}
}

// Withdraw deletes the visitor's challenge, unless someone has accepted it.
func (v *Visit) Withdraw() error {
	c := v.room.club
	err := c.write(func(tx *querier) error {
		r, err := loadRoom(tx, v.room.id)
		switch {
		case err != nil:
			return err
		case r.started():
			return errStarted
		case v.seat == noSeat:
			return errNotYours
		}
		return tx.exec("DELETE FROM rooms WHERE id = ?", r.id)
	})
	if err == nil {
		c.roomChanged(v.room.id)
	}
	return err
}
