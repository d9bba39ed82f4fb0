// Package hall is a game server without its network: the rooms that games are
// played in, the codes that open them, who may sit where, and what is kept on
// disk so that all of it outlasts the process.
//
// A connection is a [Guest]. Each room that it enters is a [Visit], which leads
// to a seat at a table. A room has a running table only while it has visitors.
// Slow work, such as a save or reading a game, holds up only its own room.
package hall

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

	"errant/internal/play/table"
	"errant/internal/sys/safefile"
)

// Limits bounds what guests can ask of a hall.
type Limits struct {
	// Games counts unfinished games, those that await an opponent included.
	Games int
	// GamesPerPlayer and GamesPerAddress share them out. Loopback is not limited.
	GamesPerPlayer, GamesPerAddress int
	// ComputerGames counts games against the computer that someone is attending.
	ComputerGames int
	// Searches is how many long searches run at once. See [table.Searches].
	Searches int
	// Grace is how long a player may be away before the opponent can claim the win.
	Grace time.Duration
}

// DefaultLimits suits a small machine, and leaves half its cores to the screens.
func DefaultLimits() Limits {
	return Limits{
		Games:           500,
		GamesPerPlayer:  10,
		GamesPerAddress: 32,
		ComputerGames:   16,
		Searches:        max(runtime.GOMAXPROCS(0)/2, 1),
		Grace:           2 * time.Minute,
	}
}

// Hall is every room of one server. It is safe for concurrent use.
type Hall struct {
	folder  folder
	limits  Limits
	log     *slog.Logger
	lock    *safefile.Lock
	options table.Options // what all its tables have in common

	writers sync.WaitGroup // of rooms' files

	// mu is never held while waiting for a file, the log or a table, so that a slow
	// one holds up only its own room.
	mu      sync.Mutex
	rooms   map[Code]*room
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
		folder: folder{dir, safefile.Write},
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
		rooms:   map[Code]*room{},
		guesses: guesses{},
		changed: make(chan struct{}),
	}
	for ticket, err := range h.folder.tickets() {
		if err != nil {
			log.Warn("room skipped", "error", err)
			continue
		}
		h.rooms[ticket.Code] = &room{hall: h, ticket: ticket}
	}
	return h, nil
}

// Close adjourns every game and releases the folder.
func (h *Hall) Close() {
	h.mu.Lock()
	h.closed = true
	rooms := slices.Collect(maps.Values(h.rooms))
	h.mu.Unlock()

	var closing sync.WaitGroup // All at once, or clocks would run while others are saved.
	for _, r := range rooms {
		closing.Go(func() { _ = r.tend() }) // only opening a game can fail
	}
	closing.Wait()
	h.writers.Wait()
	h.lock.Release()
}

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

// expire forgets the rooms that have stood empty for too long. Their games stay
// on disk. One with a game to finish goes only if the hall needs the space.
func (h *Hall) expire() {
	const day = 24 * time.Hour
	full := h.full()
	for _, r := range h.rooms {
		idle := time.Since(r.LastUsed)
		if r.visitors == 0 && (!r.started() && idle > day || r.Finished && idle > 30*day || !r.Finished && full && idle > 7*day) {
			h.forget(r)
		}
	}
}

func (h *Hall) full() bool {
	return h.count(func(r *room) bool { return !r.finished() }) >= h.limits.Games
}

func (h *Hall) forget(r *room) {
	delete(h.rooms, r.Code)
	r.keep()
}

func (h *Hall) count(match func(*room) bool) (n int) {
	for _, r := range h.rooms {
		if match(r) {
			n++
		}
	}
	return n
}
