package club

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

var (
	errComputerBusy = errors.New("the computer is playing as many games as it can; please try again later")
	errUnreadable   = errors.New("the server cannot read this game; its host will find the reason in the log")
)

// room is a game with its rematches.
type room struct {
	hall *Hall
	// These order the room's slow work, and come before the hall's lock.
	tending, saving sync.Mutex

	// The rest is guarded by the hall's lock. The ticket's ID never changes.
	ticket
	unsaved bool      // the ticket has changed since it was written
	damaged bool      // its game could not be read at the last try
	origin  Origin    // of its creator, until the server restarts
	made    time.Time // likewise

	visitors int
	present  [2]int // visitors in each place
	table    *table.Table
	seats    [2]*table.Seat // by place
}

// tend makes the table agree with who is there: it opens the game, tells it of
// the players or puts it away. It follows each change of visitors, without the
// hall's lock.
func (r *room) tend() error {
	h := r.hall
	r.tending.Lock()
	defer r.tending.Unlock()
	h.mu.Lock()
	wanted := r.visitors > 0 && r.started() && !h.closed
	ticket, present, open, seats := r.ticket, r.present, r.table, r.seats
	if !wanted {
		// Whoever comes from now on waits for the save, and opens the game anew.
		r.table, r.seats = nil, [2]*table.Seat{}
	}
	h.mu.Unlock()

	switch {
	case !wanted && open == nil:
		return nil
	case !wanted:
		r.adjourn(open)
		return nil
	case open == nil:
		var err error
		if open, seats, err = r.convene(ticket); err != nil {
			return errUnreadable
		}
	}

	// The clocks start once both players are there, so that nobody pays for an
	// outage, and then run whoever leaves.
	complete := true
	for i, seat := range seats {
		away := ticket.Places[i].Level == 0 && present[i] == 0
		seat.SetAway(away)
		complete = complete && !away
	}
	if complete {
		open.Resume()
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if r.table == nil {
		r.table, r.seats = open, seats
		h.announce()
	}
	return nil
}

// convene sets up a table for the room's latest game, and returns its seats by place.
func (r *room) convene(t ticket) (*table.Table, [2]*table.Seat, error) {
	h := r.hall
	record, round, err := h.folder.latestGame(t)
	h.mu.Lock()
	r.damaged = err != nil
	h.mu.Unlock()
	if err != nil {
		h.log.Error("game not loaded", "game", t.ID, "error", err)
		return nil, [2]*table.Seat{}, err
	}
	opts := h.options
	opts.Round, opts.Log = round, h.log.With("game", t.ID)
	opts.Save = func(round int, record *saves.Record) error {
		// This is PGN's way to say one move in so many seconds.
		if pace := (saves.Tag{Name: "TimeControl", Value: fmt.Sprintf("1/%.0f", t.perTurn().Seconds())}); t.Days > 0 && !slices.Contains(record.Tags, pace) {
			record.Tags = append(record.Tags, pace)
		}
		r.unsettle()
		r.save() // A move must not outlast the note of whose game it is.
		return h.folder.writeGame(t.ID, round, record)
	}
	opts.PerTurn, opts.Standing, opts.Report = t.perTurn(), t.Standing.forTable(h.epoch), r.hear
	if !t.hasComputer() {
		opts.Chat, opts.SaveChat = r.openChat()
	}
	open := table.New(record, opts)
	seats := [2]*table.Seat{open.Seat(rules.White), open.Seat(rules.Black)}
	if round%2 == 1 {
		slices.Reverse(seats[:])
	}
	return open, seats, nil
}

// hear takes a new standing from the room's table.
func (r *room) hear(now table.Standing) {
	h, over := r.hall, now.Result != rules.Unfinished
	h.mu.Lock()
	before := r.ticket
	h.mu.Unlock()
	if over && !before.Finished && !before.hasComputer() {
		h.ledger.enter(resultOf(before, now.Round, now.Result))
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	if r.Standing = standingOf(now, h.epoch); r.Standing == before.Standing && over == before.Finished {
		return
	}
	h.change(r, func() { r.Finished = over })
	if before.Standing.Since = r.Standing.Since; r.Standing != before.Standing {
		r.touch()
	}
	// Hundreds of games on the clock must not each wake the disk and the lobby with every move.
	if over != before.Finished || !r.Control.Timed() {
		r.keep()
	} else if !r.Unsettled {
		r.Unsettled = true
		r.keep()
	}
	if over != before.Finished || slices.Contains(r.present[:], 0) {
		h.announce()
	}
}

// unsettle notes that the game's file is about to get ahead of the room's.
func (r *room) unsettle() {
	r.hall.mu.Lock()
	defer r.hall.mu.Unlock()
	if !r.Unsettled {
		r.Unsettled = true
		r.keep()
	}
}

// adjourn puts a game away, with its clocks stopped.
func (r *room) adjourn(open *table.Table) {
	open.Close()
	r.hall.folder.tidy(r.ID)
	r.hall.mu.Lock()
	defer r.hall.mu.Unlock()
	if r.Unsettled {
		r.Unsettled = false
		r.keep()
	}
}

// settle opens a game that nobody attends for just long enough to hear how it
// stands. That also ends one whose deadline has passed.
func (r *room) settle() {
	r.tending.Lock()
	defer r.tending.Unlock()
	r.hall.mu.Lock()
	ticket, attended := r.ticket, r.table != nil
	r.hall.mu.Unlock()
	if attended {
		return
	}
	if open, _, err := r.convene(ticket); err == nil {
		r.adjourn(open)
	}
}

// deadline is when the turn of a correspondence game ends, or zero.
func (r *room) deadline() time.Time {
	if r.Days == 0 || r.Finished || !r.Standing.known() {
		return time.Time{}
	}
	return r.hall.epoch.Add(r.Standing.Since + r.perTurn())
}

// touch notes that something has happened of which both players know. Lists are
// ordered by it, so a visit or a block that is declined must not count.
func (r *room) touch() { r.LastUsed = time.Now().UTC().Truncate(time.Second) }

// keep has the room's file brought up to date, and does not wait for that.
func (r *room) keep() {
	if !r.unsaved {
		r.unsaved = true
		r.hall.writers.Go(r.save)
	}
}

// save writes the room's file, or removes it if the room is no more. Like a game,
// a room goes on in memory if the disk fails.
func (r *room) save() {
	h := r.hall
	r.saving.Lock()
	defer r.saving.Unlock()
	h.mu.Lock()
	ticket, unsaved, exists := r.ticket, r.unsaved, h.has(r)
	r.unsaved = false
	h.mu.Unlock()

	var err error
	switch {
	case unsaved && exists:
		err = h.folder.writeTicket(ticket)
	case unsaved:
		err = h.folder.removeTicket(ticket.ID)
	}
	if err != nil {
		h.log.Warn("room not saved", "game", ticket.ID, "error", err)
	}
}
