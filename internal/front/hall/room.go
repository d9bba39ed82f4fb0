package hall

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"errant/internal/play/table"
	"errant/rules"
	"errant/saves"
)

var (
	errComputerBusy = errors.New("the computer is playing as many games as it can; please try again later")
	errUnreadable   = errors.New("the server cannot read this game; its host will find the reason in the log")
)

// room is a game with its rematches. It is guarded by the hall's lock.
type room struct {
	ticket
	hall   *Hall
	origin Origin // of its creator, until the server restarts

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

// convene sets up the table, if the room has two players and no table yet.
func (r *room) convene() error {
	h := r.hall
	if r.table != nil || !r.started() {
		return nil
	}
	if r.hasComputer() && h.count(func(r *room) bool { return r.table != nil && r.hasComputer() }) >= h.limits.ComputerGames {
		return errComputerBusy
	}
	record, round, err := r.latestGame()
	if err != nil {
		h.log.Error("game not loaded", "game", r.ID, "error", err)
		return errUnreadable
	}
	opts, id := h.options, r.ID
	opts.Round, opts.Log = round, h.log.With("game", id)
	opts.Save = func(round int, record *saves.Record) error { return h.folder.writeGame(id, round, record) }
	r.table = table.New(record, opts)
	r.seats = [2]*table.Seat{r.table.Seat(rules.White), r.table.Seat(rules.Black)}
	if round%2 == 1 {
		slices.Reverse(r.seats[:])
	}
	return nil
}

func (r *room) latestGame() (record *saves.Record, round int, err error) {
	if rounds := r.hall.folder.rounds(r.ID); rounds > 0 {
		record, err = r.hall.folder.readGame(r.ID, rounds-1)
		return record, rounds - 1, err
	}
	if r.Finished {
		return nil, 0, errors.New("its file is missing")
	}
	game, err := rules.NewGame(r.Variant.Start())
	if err != nil {
		return nil, 0, err
	}
	record = saves.NewRecord(game)
	record.Control, record.Seed = r.Control, rand.Uint64()
	for i, p := range r.Places {
		record.Players[i] = saves.Player{Name: p.Name, Level: p.Level}
	}
	return record, 0, nil
}

// takeAttendance tells the table who is there. Its clocks start once both
// players are, so that nobody pays for an outage, and then run whoever leaves.
func (r *room) takeAttendance() {
	if r.table == nil {
		return
	}
	complete := true
	for i, seat := range r.seats {
		away := r.Places[i].Level == 0 && r.present[i] == 0
		seat.SetAway(away)
		complete = complete && !away
	}
	if complete {
		r.table.Resume()
	}
}

// adjourn puts the game away, with its clocks stopped.
func (r *room) adjourn() {
	if r.table == nil {
		return
	}
	r.table.Close()
	r.Finished = r.finished()
	r.table, r.seats = nil, [2]*table.Seat{}
	r.keep()
}

// keep saves the room. Like a game, it goes on in memory if the disk fails.
func (r *room) keep() {
	r.LastUsed = time.Now().UTC().Truncate(time.Second)
	if err := r.hall.folder.writeTicket(r.ticket); err != nil {
		r.hall.log.Warn("room not saved", "game", r.ID, "error", err)
	}
}
