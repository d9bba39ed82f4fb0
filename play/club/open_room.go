package club

import (
	"errors"
	"slices"
	"sync"
	"time"

	"errant/play/table"
	"errant/rules"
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
	table    *table.Table
	seats    [2]*table.Seat // by number
	changes  changeSignal   // of a visit's [Status]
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

// roomChanged passes on a committed change to a challenge: to the lobby, and to
// anyone who waits in the room.
func (c *Club) roomChanged(id roomID) {
	c.mu.Lock()
	o := c.openRooms[id]
	c.changes.notify()
	c.mu.Unlock()
	if o != nil {
		_ = o.syncTable() // A failure is logged, and is reported to the next visitor.
	}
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
	opened, err := o.newTable(r)
	if err != nil {
		c.log.Error("game not loaded", "game", o.id, "error", err)
		return errUnreadable
	}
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

// newTable opens a table for the room's latest game, with its clocks stopped.
func (o *openRoom) newTable(r *room) (*table.Table, error) {
	c := o.club
	record, err := loadLatestRecord(c.db.reader, r)
	if err != nil {
		return nil, err
	}
	chat, err := loadChat(c.db.reader, r)
	if err != nil {
		return nil, err
	}
	ratings, err := loadRatingChanges(c.db.reader, r)
	if err != nil {
		return nil, err
	}
	standing := r.standing
	standing.TurnStart = c.uptime.timeOf(r.turnStart)
	return table.New(record, table.Options{
		Host:     o,
		Standing: standing,
		Ratings:  ratings,
		Chat:     chat,
		Remote:   true,
		Paused:   true,
		Grace:    c.limits.Grace,
		PerTurn:  r.timePerTurn(),
		Pace:     table.HumanPace,
		Searches: c.searches,
		Log:      c.log.With("game", r.id),
	}), nil
}

// reportPresence tells a table which players are away. The clocks start once both
// are there, so that nobody pays for an outage, and then run on if one of them leaves.
func (o *openRoom) reportPresence(t *table.Table, seats [2]*table.Seat) {
	o.club.mu.Lock()
	present := o.present
	stored := o.stored
	o.club.mu.Unlock()

	anyAway := false
	for number, seat := range seats {
		away := stored.seats[number].level == 0 && present[number] == 0
		seat.SetAway(away)
		anyAway = anyAway || away
	}
	if !anyAway {
		t.Resume()
	}
}

// SaveGame implements [table.Host]. One write holds the record, whose turn it is, the
// deadline and the offers and, at the end of a game, the result and both ratings.
func (o *openRoom) SaveGame(update table.Update) (table.RatingChanges, error) {
	c := o.club
	c.mu.Lock()
	before := o.stored
	c.mu.Unlock()
	game, err := encodeGame(before, update.Standing.Round, update.Record)
	if err != nil {
		return table.RatingChanges{}, err
	}
	if !update.Public {
		return table.RatingChanges{}, c.db.write(func(tx *querier) error { return storeGame(tx, o.id, game) })
	}

	after := *before
	after.setStanding(update.Standing, c.uptime.at(update.Standing.TurnStart))
	after.changedAt = time.Now()
	justEnded := before.state != stateFinished && game.result != rules.Unfinished
	counts := justEnded && table.BothSidesMoved(update.Record.Game.View(rules.Public))
	var ratings table.RatingChanges
	err = c.db.write(func(tx *querier) (err error) {
		if err := storeGame(tx, o.id, game); err != nil {
			return err
		}
		if err := storeStanding(tx, &after); err != nil {
			return err
		}
		if counts {
			ratings, err = countLatestGame(tx, o.id)
		}
		return err
	})
	if err != nil {
		return table.RatingChanges{}, err
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	o.stored = &after
	// Hundreds of live games must not each wake the lobby with every move.
	someoneAway := slices.Contains(o.present[:], 0)
	if after.state != before.state || someoneAway {
		c.changes.notify()
	}
	return ratings, nil
}
