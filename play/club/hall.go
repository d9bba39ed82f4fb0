// Package club is a game server without its network: the rooms that games are
// played in, the codes that open them, who may sit where, and what is kept on
// disk so that all of it outlasts the process.
//
// A connection is a [Guest]. Each room that it enters is a [Visit], which leads
// to a seat at a table. A room has a running table only while it has visitors.
// Without one it is a few hundred bytes, and costs no time but once a beat.
// Slow work, such as a save or reading a game, holds up only its own room.
package club

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"errant/play/table"
	"errant/saves/safefile"
)

// Limits bounds what guests can ask of a hall.
type Limits struct {
	// Games counts unfinished games, those that await an opponent included.
	Games int
	// GamesPerPlayer and GamesPerAddress share them out. Loopback is not limited.
	GamesPerPlayer, GamesPerAddress int
	// Challenges counts the correspondence games that are on offer in the lobby.
	Challenges int
	// ComputerGames counts games against the computer that someone is attending.
	ComputerGames int
	// Searches is how many long searches run at once. See [table.Searches].
	Searches int
	// Grace is how long a player may be away before the opponent can claim the win
	// of a game with a running clock.
	Grace time.Duration
	// Keep is how long a finished game stays on disk. Zero is for ever.
	Keep time.Duration
	// Beat is how often the hall notes the time, and looks at the rooms that nobody
	// attends. A crash gives up to so much time back to correspondence players.
	Beat time.Duration
}

// DefaultLimits suits a small machine, and leaves half its cores to the screens.
func DefaultLimits() Limits {
	return Limits{
		Games:           20_000,
		GamesPerPlayer:  200,
		GamesPerAddress: 400,
		Challenges:      200,
		ComputerGames:   16,
		Searches:        max(runtime.GOMAXPROCS(0)/2, 1),
		Grace:           2 * time.Minute,
		Beat:            time.Minute,
	}
}

// Hall is every room of one server. It is safe for concurrent use.
type Hall struct {
	folder  folder
	limits  Limits
	log     *slog.Logger
	lock    *safefile.Lock
	options table.Options // what all its tables have in common

	ledger *ledger
	// epoch is when the server would have started had it never been down. Deadlines
	// are stored as times since then, and so leave the outages out.
	epoch time.Time

	writers    sync.WaitGroup // of rooms' files
	stopUpkeep func()

	// mu is never held while waiting for a file, the log or a table, so that a slow
	// one holds up only its own room.
	mu sync.Mutex
	directory
	guesses guesses
	changed chan struct{}
	closed  bool
}

// Open takes over the folder of a server, which need not exist. A room's file
// that cannot be read is logged and left alone.
func Open(dir string, limits Limits, log *slog.Logger) (*Hall, error) {
	lock, err := safefile.TryLock(filepath.Join(dir, "rooms"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	h := &Hall{
		folder: folder{dir, writeFile},
		limits: limits,
		log:    log,
		lock:   lock,
		options: table.Options{
			Remote:   true,
			Paused:   true, // until the players are there
			Grace:    limits.Grace,
			Pace:     table.HumanPace,
			Searches: table.NewSearches(limits.Searches),
		},
		directory: newDirectory(),
		guesses:   guesses{},
		changed:   make(chan struct{}),
	}
	if err := h.load(); err != nil {
		lock.Release()
		return nil, err
	}
	h.startUpkeep()
	return h, nil
}

// load reads the rooms, and the games of those alone whose files may be out of date.
func (h *Hall) load() (err error) {
	if h.ledger, err = openLedger(h.folder.dir, h.log); err != nil {
		return err
	}
	uptime, err := h.readUptime()
	if err != nil {
		return err
	}
	var unsettled, uncounted []*room
	for ticket, err := range h.folder.tickets() {
		if err != nil {
			h.log.Warn("room skipped", "error", err)
			continue
		}
		r := &room{hall: h, ticket: ticket}
		h.add(r)
		uptime = max(uptime, r.Standing.Since) // a turn may have begun after the last beat
		if r.Unsettled && r.started() {
			unsettled = append(unsettled, r)
		}
		if r.uncounted {
			uncounted = append(uncounted, r)
		}
	}
	h.countBacklog(uncounted)
	h.epoch = time.Now().Add(-uptime)
	inParallel(len(unsettled), func(i int) { unsettled[i].settle() })
	return nil
}

// Close adjourns every game and releases the folder.
func (h *Hall) Close() {
	h.mu.Lock()
	wasClosed := h.closed
	h.closed = true
	attended, all := slices.Collect(maps.Keys(h.attended)), slices.Collect(maps.Values(h.rooms))
	h.mu.Unlock()
	if wasClosed {
		return
	}

	var closing sync.WaitGroup // All at once, or clocks would run while others are saved.
	for _, r := range attended {
		closing.Go(func() { _ = r.tend() }) // only opening a game can fail
	}
	h.stopUpkeep()
	for _, r := range all { // This waits for those that were just being put away.
		_ = r.tend()
	}
	closing.Wait()
	h.writeUptime()
	h.writers.Wait()
	h.lock.Release()
}

// Searches is the limit that all the hall's searches share.
func (h *Hall) Searches() *table.Searches { return h.options.Searches }

// locked runs a request under the hall's lock, unless the hall is closed.
func (h *Hall) locked(request func() error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return errClosed
	}
	return request()
}

// announce wakes everyone who waits for a room or a list to change.
func (h *Hall) announce() {
	close(h.changed)
	h.changed = make(chan struct{})
}

// Change stands for the hall as it was at some moment.
type Change <-chan struct{}

// Wait blocks until the hall has changed since then, or returns false when ctx ends.
func (c Change) Wait(ctx context.Context) bool {
	select {
	case <-c:
		return true
	case <-ctx.Done():
		return false
	}
}

func (h *Hall) full() bool { return h.unfinished >= h.limits.Games }

func (h *Hall) forget(r *room) {
	h.remove(r)
	r.keep()
	h.announce()
}
