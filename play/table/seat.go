package table

import (
	"sync/atomic"
	"time"

	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// Seat is one participant's place at a table: a player's, through all
// rematches, or the spectators'.
type Seat struct {
	table  *Table
	latest atomic.Pointer[snapshot]

	// The rest is guarded by the table's lock.
	side           rules.Seat
	view           *rules.View
	toAct          rules.Color
	token          Token
	saveErr        error // why a local game's file is out of date
	awaySince      time.Time
	graceTimer     *time.Timer // fires when the opponent may claim the win
	computer       *computer   // nil for a person
	queuedSearches int         // those that wait for a slot, and so stop the clock
	messages       *[]Message
	muted          bool
}

// A snapshot is a seat's published state. It can be read without the table's
// lock, and so without waiting for a save to end.
type snapshot struct {
	state      State
	clocks     clocks
	superseded chan struct{} // closed when there is a newer one
}

// State returns what the seat may know now. It never blocks.
func (s *Seat) State() State {
	latest := s.latest.Load()
	state := latest.state
	state.Clocks = latest.clocks.read()
	return state
}

// Record returns a copy of the whole record, but only once the game has a result.
func (s *Seat) Record() (*saves.Record, bool) {
	t := s.table
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.record.Game.Outcome().Over() {
		return nil, false
	}
	return t.record.Clone(), true
}

// updateView replaces the seat's view, which makes actions chosen from the old one stale.
func (s *Seat) updateView() {
	game := s.table.record.Game
	s.view = game.View(s.side)
	s.toAct = game.ToAct()
	s.token++
}

// publish replaces the seat's state and wakes whoever waits on the old one.
func (s *Seat) publish() {
	t := s.table
	next := &snapshot{clocks: t.clocks, superseded: make(chan struct{})}
	next.state = State{
		View:        s.view,
		Token:       s.token,
		Round:       t.round,
		ToAct:       s.toAct,
		Thinking:    t.players[s.toAct].computer != nil && !t.over(),
		Control:     t.record.Control,
		Terms:       terms.Of(t.record),
		Offer:       t.offer,
		Notice:      t.notice,
		Warning:     s.warning(),
		FileNotice:  t.autosave.notice,
		CanClaimWin: s.canClaimWin(),
		NoHints:     t.opts.Remote && !t.hasComputer(),
		PerTurn:     t.opts.PerTurn,
		CanChat:     t.hasChat() && s != t.spectator,
		messages:    s.messages,
		Muted:       s.muted,
		Tournament:  t.opts.Tournament,
		Watchers:    t.watchers,
		Aborted:     t.aborted,
		Ratings:     t.ratings,
		superseded:  next.superseded,
		closed:      t.ctx.Done(),
	}
	for _, color := range colors {
		next.state.Players[color] = Player{Player: t.record.Players[color], Away: t.players[color].away()}
	}
	old := s.latest.Swap(next)
	if old != nil && t.ctx.Err() == nil {
		close(old.superseded)
	}
}

func (s *Seat) warning() string {
	if s.saveErr != nil {
		return "Not saved: " + s.saveErr.Error()
	}
	return s.table.failure
}

// asPlayer runs a request under the table's lock, unless the seat is a spectator's.
func (s *Seat) asPlayer(request func(me rules.Color) error) error {
	return s.table.do(func() error {
		color, playing := s.side.Color()
		if !playing {
			return ErrSpectator
		}
		return request(color)
	})
}
