package club

import (
	"errors"
	"sync"

	"errant/play/table"
	"errant/saves"
)

// An openRoom is a room while it has visitors. Once its game has started it has a
// table, and is that table's [table.Host].
type openRoom struct {
	club *Club
	id   roomID
	// syncing lets one call of syncTable run at a time. It is taken before the club's lock.
	syncing sync.Mutex

	// The rest is guarded by the club's lock.
	stored   *room // as last read or saved
	deleted  bool
	visitors int
	present  [2]int // the visitors with a screen, by seat
	watchers int    // the visitors with a screen and no seat
	// clocksStarted is set once both players have been at the table together.
	clocksStarted bool
	table         *table.Table
	seats         [2]*table.Seat // by number
	changes       changeSignal   // of a visit's [Status]
}

// addVisitor counts one more visitor of a room, and opens the room if need be.
// The caller holds the club's lock, and must then call syncTable without it.
func (c *Club) addVisitor(r *room) *openRoom {
	o := c.openRooms[r.id]
	if o == nil {
		o = &openRoom{club: c, id: r.id, stored: r}
		c.openRooms[r.id] = o
	}
	o.visitors++
	return o
}

// roomsListed passes on a committed change to the lobby's lists, and to the rooms' players.
func (c *Club) roomsListed(rooms ...*room) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changes.notify()
	for _, r := range rooms {
		c.alert(r.seats[0].player, r.seats[1].player, r.invited.id)
	}
}

// roomChanged is roomsListed for a challenge, in whose room someone may be waiting.
func (c *Club) roomChanged(r *room) {
	c.roomsListed(r)
	if o := c.openRoom(r.id); o != nil {
		_ = o.syncTable() // A failure is logged, and is reported to the next visitor.
	}
}

// openRoom returns nil for a room that has no visitors.
func (c *Club) openRoom(id roomID) *openRoom {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.openRooms[id]
}

// syncTable makes the table match the room's visitors: it opens the table, tells it
// who is away, or closes it. Call it after each change of visitors, without the club's lock.
func (o *openRoom) syncTable() error {
	c := o.club
	o.syncing.Lock()
	defer o.syncing.Unlock()
	c.mu.Lock()
	needed := o.visitors > 0 && !c.closed
	hasTable := o.table != nil
	c.mu.Unlock()

	switch {
	case !needed:
		o.close()
		return nil
	case hasTable:
		o.reportPresence(o.table, o.seats) // Only syncTable changes these two.
		return nil
	default:
		return o.load()
	}
}

// close saves the game with its clocks stopped, and drops the room from memory.
func (o *openRoom) close() {
	c := o.club
	c.mu.Lock()
	closing := o.table
	// Whoever comes from now on waits for the save, and then opens a new table.
	o.table = nil
	o.seats = [2]*table.Seat{}
	c.mu.Unlock()

	if closing != nil {
		closing.Close()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	clocksStopped := o.clocksStarted
	o.clocksStarted = false
	if clocksStopped && o.stored.inLiveRound() {
		c.startWaiting(o.id)
	}
	if o.visitors == 0 && c.openRooms[o.id] == o {
		delete(c.openRooms, o.id)
	}
}

// load reads the room from the database and, if its game has started, opens a table.
func (o *openRoom) load() error {
	c := o.club
	r, err := loadRoom(c.db.reader, o.id)
	if errors.Is(err, errGone) {
		o.update(func() { o.deleted = true })
	}
	if err != nil {
		return c.readError(err)
	}
	o.update(func() { o.stored = r })
	if !r.started() {
		return nil
	}
	record, options, err := o.readGame(r)
	if err != nil {
		c.log.Error("game not loaded", "game", o.id, "error", err)
		return errUnreadable
	}
	opened := table.New(record, options)
	seats := [2]*table.Seat{opened.Seat(r.colorOf(0)), opened.Seat(r.colorOf(1))}
	o.reportPresence(opened, seats)
	o.update(func() {
		o.table = opened
		o.seats = seats
	})
	return nil
}

// update makes a change under the club's lock, and wakes the room's visitors.
func (o *openRoom) update(change func()) {
	o.club.mu.Lock()
	defer o.club.mu.Unlock()
	change()
	o.changes.notify()
}

// readGame reads the room's latest game, and the options for a table that has its clocks stopped.
func (o *openRoom) readGame(r *room) (*saves.Record, table.Options, error) {
	c := o.club
	record, err := loadLatestRecord(c.db.reader, r)
	if err != nil {
		return nil, table.Options{}, err
	}
	chat, err := loadChat(c.db.reader, r)
	if err != nil {
		return nil, table.Options{}, err
	}
	ratings, err := loadRatingChanges(c.db.reader, r)
	if err != nil {
		return nil, table.Options{}, err
	}
	standing := r.standing
	standing.TurnStart = c.uptime.timeOf(r.turnStart)
	return record, table.Options{
		Host:       o,
		Standing:   standing,
		Ratings:    ratings,
		Chat:       chat,
		Remote:     true,
		Tournament: r.tournament != 0,
		Paused:     true,
		Grace:      c.limits.Grace,
		PerTurn:    r.timePerTurn(),
		Pace:       table.HumanPace,
		Searches:   c.searches,
		Log:        c.log.With("game", r.id),
	}, nil
}

// reportPresence tells a table who is away, and how many watch. The clocks start once both
// are there, so that nobody pays for an outage, and then run on if one of them leaves.
func (o *openRoom) reportPresence(t *table.Table, seats [2]*table.Seat) {
	o.club.mu.Lock()
	present := o.present
	stored := o.stored
	watchers := o.watchers
	o.club.mu.Unlock()

	t.SetWatchers(watchers)
	anyAway := false
	for number, seat := range seats {
		away := stored.seats[number].level == 0 && present[number] == 0
		seat.SetAway(away)
		anyAway = anyAway || away
	}
	if anyAway {
		return
	}
	t.Resume()
	o.club.mu.Lock()
	defer o.club.mu.Unlock()
	o.clocksStarted = true
	o.club.stopWaiting(o.id)
}
