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
	side      rules.Seat
	view      *rules.View
	toAct     rules.Color
	token     Token
	unsaved   error
	declined  OfferKind // may not be offered again until play moves on
	awaySince time.Time
	grace     *time.Timer
	computer  *computer // nil for a person
	queued    int       // searches that await a slot, and hold the clock
	messages  *[]Message
	muted     bool
}

// snapshot lets State be read without waiting for a save to end.
type snapshot struct {
	state      State
	clocks     clocks
	superseded chan struct{}
}

// State returns what the seat may know now. It never blocks.
func (s *Seat) State() State {
	latest := s.latest.Load()
	state := latest.state
	state.Clocks = latest.clocks.read()
	return state
}

// Record returns a copy of the whole record, but only once the game is over.
func (s *Seat) Record() (*saves.Record, bool) {
	t := s.table
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.over() {
		return nil, false
	}
	return t.record.Clone(), true
}

// look renews the seat's view, which makes actions chosen from the old one stale.
func (s *Seat) look() {
	game := s.table.record.Game
	s.view, s.toAct = game.View(s.side), game.ToAct()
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
		Thinking:    t.players[s.toAct].computer != nil && !s.view.Outcome().Over(),
		Control:     t.record.Control,
		Terms:       terms.Of(t.record),
		Offer:       t.offer,
		Notice:      t.notice,
		Warning:     s.warning(),
		FileNotice:  t.autosave.notice,
		CanClaimWin: s.canClaimWin(),
		NoHints:     t.opts.Remote && t.players[rules.White].computer == nil && t.players[rules.Black].computer == nil,
		PerTurn:     t.opts.PerTurn,
		CanChat:     t.opts.SaveChat != nil && s != t.spectator,
		messages:    s.messages,
		Muted:       s.muted,
		superseded:  next.superseded,
		closed:      t.ctx.Done(),
	}
	for _, color := range colors {
		next.state.Players[color] = Player{t.record.Players[color], t.players[color].away()}
	}
	if old := s.latest.Swap(next); old != nil && t.ctx.Err() == nil {
		close(old.superseded)
	}
}

func (s *Seat) warning() string {
	switch {
	case s.unsaved == nil:
		return s.table.fault
	case s.table.opts.Remote: // the cause would name the host's files
		return "The server could not save this game."
	default:
		return "Not saved: " + s.unsaved.Error()
	}
}

// asPlayer runs a request that spectators may not make.
func (s *Seat) asPlayer(request func(me rules.Color) error) error {
	return s.table.do(func() error {
		color, playing := s.side.Color()
		if !playing {
			return ErrSpectator
		}
		return request(color)
	})
}
