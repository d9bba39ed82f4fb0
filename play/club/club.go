// Package club is a game server without its network: the members, the rooms that
// games are played in, the codes that open them, the tournaments, the ratings, the
// archive, and the SQLite database that holds them all.
//
// A connection is a [Guest], and each room that it enters is a [Visit], which leads
// to a seat at a table. Only a room with visitors is held in memory. Every change is
// one write to the database, and nobody sees it until that has been committed.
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

// Limits bounds what guests can ask of a club.
type Limits struct {
	// Games counts unfinished games, challenges included.
	Games int
	// GamesPerPlayer and GamesPerAddress count the same. Loopback is not limited.
	GamesPerPlayer, GamesPerAddress int
	// Challenges counts the correspondence challenges that the lobby lists.
	Challenges int
	// ChallengesPerMember counts those that one member has sent to others by name, and
	// ChallengesPerOpponent those to any one of them.
	ChallengesPerMember, ChallengesPerOpponent int
	// Tournaments counts those that have not ended. TournamentsOrganised and
	// TournamentsEntered count the same for each member.
	Tournaments, TournamentsOrganised, TournamentsEntered int
	// NewMembersPerAddress is for each hour. Loopback is not limited.
	NewMembersPerAddress int
	// ComputerGames counts the games against the computer that someone has open.
	ComputerGames int
	// Searches is how many long searches run at once. See [table.Searches].
	Searches int
	// Grace is how long a player may be away before the opponent can claim the win
	// of a game with a running clock, and how late for a round of a live tournament.
	Grace time.Duration
	// Keep is how long a finished game is stored. Zero is for ever.
	Keep time.Duration
	// Tick is how often the club saves its uptime, enforces deadlines and deletes old
	// rooms. A crash gives up to this much time back to correspondence players.
	Tick time.Duration
}

// DefaultLimits suits a small machine, and leaves half its cores to the screens.
func DefaultLimits() Limits {
	return Limits{
		Games:                 200_000,
		ChallengesPerMember:   20,
		ChallengesPerOpponent: 5,
		Tournaments:           500,
		TournamentsOrganised:  5,
		TournamentsEntered:    5,
		NewMembersPerAddress:  60,
		GamesPerPlayer:        200,
		GamesPerAddress:       400,
		Challenges:            200,
		ComputerGames:         16,
		Searches:              max(runtime.GOMAXPROCS(0)/2, 1),
		Grace:                 2 * time.Minute,
		Tick:                  time.Minute,
	}
}

// Club is all the rooms of one server. It is safe for concurrent use.
type Club struct {
	db         *database
	limits     Limits
	log        *slog.Logger
	notify     func(News) // nil if nobody wants news
	folderLock *safefile.Lock
	searches   *table.Searches
	uptime     *uptimeClock
	guesses    guessLimiter
	signUps    signUpCounter
	lobby      lobbyCache
	stopUpkeep func()

	// mu is never held while waiting for the database, the log or a table.
	mu        sync.Mutex
	openRooms map[roomID]*openRoom
	// screens holds the guests who have one open, by player.
	screens map[playerID][]*Guest
	// waits holds the games of live tournaments whose players are awaited.
	waits map[roomID]*waitForPlayers
	// newComputerGames counts those that are being created, and are not yet open.
	newComputerGames int
	changes          changeSignal // of anything that the lobby lists
	closed           bool
}

// Open takes over the folder of a server, which need not exist. If the folder has
// no database yet, its files of the earlier formats are imported into a new one.
// If notify is not nil, it is given each piece of news. It must not block.
func Open(dir string, limits Limits, log *slog.Logger, notify func(News)) (*Club, error) {
	// Versions that kept files lock the same name, so one of those is excluded too.
	folderLock, err := safefile.TryLock(filepath.Join(dir, "rooms"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	db, err := openOrCreateDatabase(dir, log)
	if err != nil {
		folderLock.Release()
		return nil, err
	}
	uptime, err := loadUptime(db.reader)
	if err != nil {
		_ = db.close() // The first error says more.
		folderLock.Release()
		return nil, err
	}
	c := &Club{
		db:         db,
		limits:     limits,
		log:        log,
		notify:     notify,
		folderLock: folderLock,
		searches:   table.NewSearches(limits.Searches),
		uptime:     uptime,
		openRooms:  map[roomID]*openRoom{},
		screens:    map[playerID][]*Guest{},
		waits:      map[roomID]*waitForPlayers{},
	}
	c.startUpkeep()
	return c, nil
}

// Close saves every open game with its clocks stopped, and releases the folder.
func (c *Club) Close() {
	c.mu.Lock()
	wasClosed := c.closed
	c.closed = true
	for id := range c.waits {
		c.stopWaiting(id)
	}
	rooms := slices.Collect(maps.Values(c.openRooms))
	c.mu.Unlock()
	if wasClosed {
		return
	}

	// The tables close all at once, or some clocks would run while others are saved.
	var closing sync.WaitGroup
	for _, room := range rooms {
		closing.Go(func() { _ = room.syncTable() }) // Only opening a table can fail.
	}
	closing.Wait()
	c.stopUpkeep()
	c.saveUptime()
	if err := c.db.close(); err != nil {
		c.log.Warn("database not closed", "error", err)
	}
	c.folderLock.Release()
}

func (c *Club) isClosed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed
}

// Searches is the limit that all the club's searches share.
func (c *Club) Searches() *table.Searches { return c.searches }

// nextChange returns the next change to anything that the lobby lists.
func (c *Club) nextChange() Change {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.changes.next()
}

// notifyLobby wakes those who wait for the lobby's lists to change.
func (c *Club) notifyLobby() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changes.notify()
}

// A Change is a channel that is closed when what was read along with it is out of date.
type Change <-chan struct{}

// Wait blocks until the change has happened, or returns false when ctx ends.
func (c Change) Wait(ctx context.Context) bool {
	select {
	case <-c:
		return true
	case <-ctx.Done():
		return false
	}
}

// A changeSignal hands out [Change] values. The club's lock guards it.
type changeSignal struct{ pending chan struct{} }

func (s *changeSignal) next() Change {
	if s.pending == nil {
		s.pending = make(chan struct{})
	}
	return s.pending
}

func (s *changeSignal) notify() {
	if s.pending != nil {
		close(s.pending)
		s.pending = nil
	}
}
