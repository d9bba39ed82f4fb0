// Package table seats two players at a game. It runs the clocks, asks for
// consent, saves every change before it can be seen and plays for the computer.
// Every mode of play goes through it, and it has no user interface.
//
// A screen holds a [Seat], reads its [State] and acts through it. The true
// position stays inside the [Table]. Everything here is safe for concurrent use.
package table

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"errant/ai"
	"errant/rules"
	"errant/saves"
)

// Why a table turns a request down. Like the errors of the rules, each is a
// clause fit to show to the player.
var (
	ErrStale       = errors.New("the game has moved on")
	ErrNotYourTurn = errors.New("it is not your turn")
	ErrOver        = errors.New("the game is over")
	ErrSpectator   = errors.New("you are only watching")
	ErrClosed      = errors.New("the game has been closed")
)

// Options sets up a table. The zero value is a local game that is not saved.
type Options struct {
	// Store receives new games, rematches included, from their first action on.
	Store *saves.Store
	// File is where a resumed game came from. The table closes it.
	File *saves.File
	// Save, if set, is used in place of Store and File. It must not keep the record.
	Save func(round int, record *saves.Record) error
	// Ending, if set, may add tags to a game that has ended, before it is saved. It
	// must not keep the record, or call the table.
	Ending func(*saves.Record)
	// Ended, if set, hears of each end of a game before any seat does. It must not
	// keep the record, or call the table.
	Ended func(*saves.Record)
	// Round is the number of games already played at this table.
	Round int

	// Paused starts the table with its clocks stopped.
	Paused bool
	// Remote means that each player has a screen of their own, so that neither
	// can consent for the other.
	Remote bool
	// Grace is how long a player may be away before the opponent can claim the win.
	// Only a game with a running clock can be lost so.
	Grace time.Duration
	// PerTurn, if set, is the time for each turn of a correspondence game, whose
	// record has no time control. It passes whether or not the table is paused.
	PerTurn time.Duration

	// Report, if set, hears of each change in the standing before any seat does, and
	// must not call the table. Standing is the last that an earlier table reported.
	Report   func(Standing)
	Standing Standing
	// SaveChat, if set, lets the players add to Chat.
	SaveChat func(Chat) error
	Chat     Chat

	// Pace is how long the computer waits before it looks for a move. In a hard
	// position it takes up to six times as long to reply.
	Pace time.Duration
	// Computer makes the computer players. The default is ai.New.
	Computer func(ai.Options) Computer
	// Searches, if set, limits the searches that run at once over all tables. Each
	// then has one thread, and holds its memory only while it runs.
	Searches *Searches
	// Log receives failures that a player sees only in brief.
	Log *slog.Logger
}

// Table is a game in progress, and the rematches that follow it.
type Table struct {
	opts      Options
	spectator *Seat
	ctx       context.Context // ends when the table closes
	cancel    context.CancelFunc
	workers   sync.WaitGroup

	mu       sync.Mutex
	record   *saves.Record
	round    int
	players  [2]*Seat // by colour
	autosave autosave
	clocks   clocks
	paused   bool
	flag     *time.Timer
	offer    Offer
	notice   string
	fault    string // the computer's latest failure
	spell    time.Time
	brisk    bool // a player has asked for no pauses
	task     *task
	reported Standing
	chat     Chat
}

// New opens a table, which owns the record from then on. It plays for every
// computer among the players. The caller must Close it.
func New(record *saves.Record, opts Options) *Table {
	opts.Log = cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	t := &Table{
		opts:     opts,
		round:    opts.Round,
		paused:   opts.Paused,
		chat:     opts.Chat,
		autosave: autosave{store: opts.Store, file: opts.File, hook: opts.Save},
	}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	t.spectator = &Seat{table: t, side: rules.Public}
	t.players = [2]*Seat{{table: t}, {table: t}}

	t.mu.Lock()
	defer t.mu.Unlock()
	t.begin(record)
	t.takeUp(opts.Standing)
	for _, seat := range t.players {
		seat.readChat()
	}
	t.show()
	return t
}

// Seat returns the seat that plays color now. A rematch swaps the colours.
func (t *Table) Seat(color rules.Color) *Seat {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.players[color]
}

// Spectator returns the seat that sees what is known to both players, and cannot act.
func (t *Table) Spectator() *Seat { return t.spectator }

// Path returns the file that holds the game, or "" if there is none yet.
func (t *Table) Path() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.autosave.path()
}

// Pause stops the clocks until Resume, as the curtain needs.
func (t *Table) Pause() { t.setPaused(true) }

// Resume lets the clocks run again.
func (t *Table) Resume() { t.setPaused(false) }

func (t *Table) setPaused(paused bool) {
	_ = t.do(func() error { // a closed table has no clocks to stop
		if t.paused != paused {
			t.paused = paused
			t.runClock()
			t.publish()
		}
		return nil
	})
}

// Close stops the clocks and the computer, saves the time used and releases the file.
func (t *Table) Close() {
	_ = t.do(func() error { // closing twice is harmless
		t.cancel()
		t.paused = true
		timeUsed := t.record.Control.Timed() && t.clocks.read().Left != clocksOf(t.record).left
		if timeUsed || t.spectator.unsaved != nil {
			t.save()
		}
		t.runClock()
		t.autosave.release()
		t.publish()
		return nil
	})
	t.workers.Wait()
}

// do runs one request at a time. A flag that has fallen comes first, even if
// its timer is late.
func (t *Table) do(request func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ctx.Err() != nil {
		return ErrClosed
	}
	if t.clocks.fallen() {
		t.record.Game.TimeOut(t.clocks.side)
		t.finish("")
	}
	return request()
}

// after calls f under the table's lock once d has passed.
func (t *Table) after(d time.Duration, f func()) *time.Timer {
	return time.AfterFunc(d, func() {
		defer t.survivePanic()
		_ = t.do(func() error { f(); return nil }) // nothing is due on a closed table
	})
}

// survivePanic, deferred, keeps a fault on one of the table's own goroutines
// from ending the program, and with it every other game.
func (t *Table) survivePanic() {
	cause := recover()
	if cause == nil {
		return
	}
	t.opts.Log.Error("panic at a table", "cause", cause, "stack", string(debug.Stack()))
	t.mu.Lock()
	defer t.mu.Unlock()
	t.fault = "An internal error has stopped this game. Leave it and resume."
	t.publish()
}

// begin makes record the table's game.
func (t *Table) begin(record *saves.Record) {
	t.record = record
	t.clocks = clocksOf(record)
	t.spell = time.Now()
	for _, color := range colors {
		t.players[color].side = rules.SeatOf(color)
		t.players[color].computer = t.newComputer(record.Players[color])
	}
}

// commit saves a change to the game and only then shows it.
func (t *Table) commit() {
	if t.over() && t.opts.Ending != nil {
		t.opts.Ending(t.record)
	}
	t.save()
	if t.over() && t.opts.Ended != nil {
		t.opts.Ended(t.record)
	}
	t.show()
}

// save writes the game. The time that this takes is charged to nobody.
func (t *Table) save() {
	t.clocks.stop()
	t.record.Remaining = t.clocks.left
	err := t.write()
	for _, seat := range t.seats() {
		seat.unsaved = err
	}
}

func (t *Table) write() error {
	err := t.autosave.write(t.round, t.record)
	if err != nil {
		t.opts.Log.Warn("game not saved", "error", err)
	}
	return err
}

// show gives every seat a new view, and sets the clock and the computer going.
func (t *Table) show() {
	for _, seat := range t.seats() {
		seat.look()
	}
	t.runClock()
	t.publish()
	t.drive()
}

func (t *Table) publish() {
	t.report()
	for _, seat := range t.seats() {
		seat.publish()
	}
}

func (t *Table) seats() [3]*Seat {
	return [3]*Seat{t.players[rules.White], t.players[rules.Black], t.spectator}
}

func (t *Table) over() bool { return t.record.Game.Outcome().Over() }

var colors = [2]rules.Color{rules.White, rules.Black}
