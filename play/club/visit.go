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
	present bool
	// watching is set for a spectator with a screen.
	watching   bool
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
	v := &Visit{guest: g, room: c.addVisitor(r), seat: seat, present: seat != noSeat && !g.Headless, watching: seat == noSeat && !g.Headless}
	g.visits[v] = true
	if seat != noSeat {
		g.lastVisit = v
	}
	v.countPresence(+1)
	return v, nil
}

// openTable completes a new visit, or ends it if the room's game cannot be opened.
func (v *Visit) openTable() (*Visit, error) {
	if v.seat == noSeat && v.Status().Seated {
		v.recountWatchers()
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

// recountWatchers tells the table that a spectator has come or gone. It does not wait,
// since the table may be busy with a save.
func (v *Visit) recountWatchers() {
	if v.watching {
		go v.room.syncTable() //nolint:errcheck // A visitor who needs the table gets the error from their own call.
	}
}

// countPresence needs the club's lock.
func (v *Visit) countPresence(change int) {
	o := v.room
	if v.watching {
		o.watchers += change
	}
	if !v.present {
		return
	}
	o.present[v.seat] += change
	o.changes.notify()
	o.club.changes.notify()
	o.club.alert(o.stored.seats[0].player, o.stored.seats[1].player)
	if wait := o.club.waits[o.id]; wait != nil {
		wait.came[v.seat] = true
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
	if r.awaitsAnswerOf(v.guest.playerID()) {
		summary = c.summariseFor(r, r.invited.id)
	}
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
	} else {
		v.recountWatchers()
	}
}

// Withdraw deletes the visitor's challenge, unless someone has accepted it.
func (v *Visit) Withdraw() error {
	c := v.room.club
	var r *room
	err := c.write(func(tx *querier) (err error) {
		r, err = loadRoom(tx, v.room.id)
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
		c.roomChanged(r)
	}
	return err
}
