package hall

import (
	"errors"
	"slices"
	"sync"
	"time"

	"errant/internal/play/table"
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
	unsaved bool   // the ticket has changed since it was written
	origin  Origin // of its creator, until the server restarts

	visitors int
	present  [2]int // visitors in each place
	table    *table.Table
	seats    [2]*table.Seat // by place
}

func (r *room) vacancy() int { return slices.IndexFunc(r.Places[:], place.vacant) }

func (r *room) started() bool { return r.vacancy() < 0 }

func (r *room) placeOf(id identity) int {
	return slices.IndexFunc(r.Places[:], func(p place) bool { return p.Holder == id })
}

func (r *room) hasComputer() bool { return r.Places[0].Level+r.Places[1].Level > 0 }

func (r *room) finished() bool {
	if r.table != nil {
		return r.table.Spectator().State().Over()
	}
	return r.Finished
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
		r.Finished, r.table, r.seats = r.finished(), nil, [2]*table.Seat{}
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
			h.log.Error("game not loaded", "game", ticket.ID, "error", err)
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
	if err != nil {
		return nil, [2]*table.Seat{}, err
	}
	opts := h.options
	opts.Round, opts.Log = round, h.log.With("game", t.ID)
	opts.Save = func(round int, record *saves.Record) error {
		r.save() // A move must not outlast the note of whose game it is.
		return h.folder.writeGame(t.ID, round, record)
	}
	open := table.New(record, opts)
	seats := [2]*table.Seat{open.Seat(rules.White), open.Seat(rules.Black)}
	if round%2 == 1 {
		slices.Reverse(seats[:])
	}
	return open, seats, nil
}

// adjourn puts a game away, with its clocks stopped.
func (r *room) adjourn(open *table.Table) {
	open.Close()
	r.hall.mu.Lock()
	defer r.hall.mu.Unlock()
	r.Finished = open.Spectator().State().Over()
	r.keep()
}

// keep has the room's file brought up to date, and does not wait for that.
func (r *room) keep() {
	r.LastUsed = time.Now().UTC().Truncate(time.Second)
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
	ticket, unsaved, exists := r.ticket, r.unsaved, h.rooms[r.Code] == r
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
