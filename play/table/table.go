// Package table runs a game between two players. It keeps the clocks, handles
// offers, plays for the computer, and saves every change before anyone can see
// it. Every mode of play goes through it, and it has no user interface.
//
// A screen holds a [Seat], reads its [State] and acts through it. The true
// position stays inside the [Table]. Everything here is safe for concurrent use.
package table

import (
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

// The reasons for which a table refuses a request. Like the errors of the rules,
// each is a clause that can be shown to the player.
var (
	ErrStale       = errors.New("the game has changed in the meantime")
	ErrNotYourTurn = errors.New("it is not your turn")
	ErrOver        = errors.New("the game is over")
	ErrSpectator   = errors.New("you are only watching")
	ErrClosed      = errors.New("the game has been closed")
	ErrNotSaved    = errors.New("the server could not save that, so nothing has changed")
	ErrTournament  = errors.New("a tournament game cannot be taken back, aborted or played again")
)

// Options sets up a table. The zero value is a local game that is not saved.
type Options struct {
	// Store receives new games, rematches included, from their first action on.
	// If a save fails, play goes on under a warning.
	Store *saves.Store
	// File is where a resumed game came from. The table closes it.
	File *saves.File
	// Ending, if set, may add tags to a game that has ended, before it is saved. It
	// must not keep the record, or call the table.
	Ending func(*saves.Record)
	// Ended, if set, is called at each end of a game, before any seat sees the end.
	// It must not keep the record, or call the table.
	Ended func(*saves.Record)

	// Host, if set, saves the game in place of Store and File. If a save fails, the
	// request is refused with [ErrNotSaved] and changes nothing.
	Host Host
	// Standing, Ratings and Chat are what the Host has saved beside the record.
	Standing Standing
	Ratings  RatingChanges
	Chat     Chat

	// Paused starts the table with its clocks stopped.
	Paused bool
	// Remote means that each player has a screen of their own, so that neither
	// can consent for the other.
	Remote bool
	// Tournament forbids takebacks, rematches and aborting.
	Tournament bool
	// Grace is how long a player may be away before the opponent can claim the win.
	// It applies only to a game with a running clock.
	Grace time.Duration
	// PerTurn, if set, is the time for each turn of a correspondence game, whose
	// record has no time control. It passes whether or not the table is paused.
	PerTurn time.Duration

	// Pace is how long the computer waits before it looks for a move. In a hard
	// position it takes up to six times as long to reply.
	Pace time.Duration
	// Computer makes the computer players. The default is ai.New.
	Computer func(ai.Options) Computer
	// Memory, if set, tells the computer which raids to expect from a person in Ghostrider.
	Memory Memory
	// Searches, if set, limits the searches that run at once over all tables. Each
	// then has one thread, and holds its memory only while it runs.
	Searches *Searches
	// Log receives the causes of failures, which a player sees only in brief.
	Log *slog.Logger
}

// Table is a game in progress, and the rematches that follow it.
type Table struct {
	opts      Options
	spectator *Seat
	ctx       context.Context // ends when the table closes
	cancel    context.CancelFunc
	workers   sync.WaitGroup // the computer's goroutines

	mu sync.Mutex
	gameState
	lastSaved  checkpoint // used only with a Host
	players    [2]*Seat   // by colour
	autosave   autosave
	clocks     clocks
	paused     bool
	flagTimer  *time.Timer // fires when the running clock reaches zero
	skipPauses bool        // a player has asked the computer to reply at once
	task       *task       // what the computer is working on, if anything
	chat       Chat
	watchers   int
}

// gameState is what a request may change, and what is restored if a [Host]
// cannot save the change.
type gameState struct {
	record    *saves.Record
	round     int // the number of earlier games at this table
	aborted   bool
	turnStart time.Time
	offer     Offer
	declined  [2]OfferSet // by the colour that made them
	notice    string
	failure   string // the computer's latest, or an internal error
	ratings   RatingChanges
}

// New opens a table, which owns the record from then on. It plays for every
// computer among the players. The caller must Close it.
func New(record *saves.Record, opts Options) *Table {
	if opts.Log == nil {
		opts.Log = slog.New(slog.DiscardHandler)
	}
	t := &Table{
		opts:      opts,
		gameState: resumeState(record, opts.Standing, opts.Ratings),
		clocks:    clocksOf(record),
		paused:    opts.Paused,
		chat:      opts.Chat,
		autosave:  autosave{store: opts.Store, file: opts.File},
	}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	t.spectator = &Seat{table: t, side: rules.Public}
	t.players = [2]*Seat{{table: t}, {table: t}}

	t.mu.Lock()
	defer t.mu.Unlock()
	t.record.Remaining = t.clocks.left
	t.markSaved()
	t.assignSides()
	for _, seat := range t.players {
		seat.updateMessages()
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

// Pause stops the clocks until Resume, for example while the keyboard changes hands.
func (t *Table) Pause() { t.setPaused(true) }

// Resume lets the clocks run again.
func (t *Table) Resume() { t.setPaused(false) }

func (t *Table) setPaused(paused bool) {
	t.doIfOpen(func() {
		if t.paused == paused {
			return
		}
		t.paused = paused
		t.runClock()
		t.publish()
	})
}

// Close stops the clocks and the computer, saves the time used and releases the
// file. Closing twice is harmless.
func (t *Table) Close() {
	t.doIfOpen(func() {
		t.cancel()
		t.paused = true
		timeUsed := t.record.Control.Timed() && t.clocks.read().Left != clocksOf(t.record).left
		if timeUsed || t.spectator.saveErr != nil {
			_ = t.saveWithClocks() // A failure is logged, and gives the time back.
		}
		t.runClock()
		t.autosave.release()
		t.publish()
	})
	t.workers.Wait()
}

// do runs a request under the table's lock. If a player's time has run out, the
// game ends first, even if the timer for that is late.
func (t *Table) do(request func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ctx.Err() != nil {
		return ErrClosed
	}
	if t.clocks.expired() {
		t.endOnTime()
	}
	return request()
}

// doIfOpen is do for work that cannot fail, and that a closed table does not need.
func (t *Table) doIfOpen(work func()) {
	_ = t.do(func() error {
		work()
		return nil
	})
}

// after runs work under the table's lock once delay has passed.
func (t *Table) after(delay time.Duration, work func()) *time.Timer {
	return time.AfterFunc(delay, func() {
		defer t.recoverPanic()
		t.doIfOpen(work)
	})
}

// recoverPanic must be deferred. It keeps a panic on one of the table's own
// goroutines from ending the program, and with it every other game.
func (t *Table) recoverPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	t.opts.Log.Error("panic at a table", "cause", cause, "stack", string(debug.Stack()))
	t.mu.Lock()
	defer t.mu.Unlock()
	t.failure = "An internal error has stopped this game. Leave it and resume."
	t.publish()
}

// assignSides gives each player's seat its colour in the current game and, if
// the record says so, a computer.
func (t *Table) assignSides() {
	for _, color := range colors {
		t.players[color].side = rules.SeatOf(color)
		t.players[color].computer = t.newComputer(t.record.Players[color])
	}
}

// show gives every seat a new view, and starts the clock and the computer.
func (t *Table) show() {
	for _, seat := range t.seats() {
		seat.updateView()
	}
	t.runClock()
	t.publish()
	t.scheduleComputer()
}

// publish gives every seat a new [State].
func (t *Table) publish() {
	for _, seat := range t.seats() {
		seat.publish()
	}
}

func (t *Table) seats() [3]*Seat {
	return [3]*Seat{t.players[rules.White], t.players[rules.Black], t.spectator}
}

func (g *gameState) over() bool { return g.aborted || g.record.Game.Outcome().Over() }

func (g *gameState) hasComputer() bool {
	return g.record.Players[rules.White].IsComputer() || g.record.Players[rules.Black].IsComputer()
}

var colors = [2]rules.Color{rules.White, rules.Black}
