package club

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// How long a room may be idle.
const (
	challengeLifetime               = day
	correspondenceChallengeLifetime = 14 * day
	declinedChallengeLifetime       = day
	// A game with no deadline is aborted after this long, but only if the server is full.
	idleGameLifetime = 7 * day
)

// startUpkeep starts the goroutine that does the work that no guest asks for.
func (c *Club) startUpkeep() {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	c.stopUpkeep = func() {
		cancel()
		running.Wait()
	}
	period := c.limits.Tick
	if c.limits.Keep > 0 {
		period = min(period, max(c.limits.Keep, time.Second))
	}
	running.Go(func() {
		ticker := time.NewTicker(period)
		defer ticker.Stop()
		unreadable := &sync.Map{}
		for {
			c.deleteExpiredRooms(ctx)
			c.endOverdueGames(ctx, unreadable)
			c.announceNearDeadlines(ctx)
			c.deleteUnstartedTournaments()
			c.guesses.dropFull()
			select {
			case <-ticker.C:
			case <-ctx.Done():
				return
			}
			if !c.saveUptime() {
				// No move could be saved either, so this period counts as an outage.
				c.uptime.exclude(period)
			}
		}
	})
}

// endOverdueGames ends the correspondence games whose deadlines have passed. It adds
// the id of a game that cannot be read to unreadable, and does not try that one again.
func (c *Club) endOverdueGames(ctx context.Context, unreadable *sync.Map) {
	const atOnce = 16 // so that they share transactions
	overdue, err := queryAll(c.db.reader, scanRoom, selectRooms+"WHERE deadline_uptime <= ?", c.uptime.at(time.Now()))
	if err != nil {
		c.log.Error("deadlines not read", "error", err)
		return
	}
	var ending errgroup.Group
	ending.SetLimit(atOnce)
	for _, r := range overdue {
		if _, skip := unreadable.Load(r.id); skip || ctx.Err() != nil {
			continue
		}
		ending.Go(func() error {
			if err := c.openBriefly(r); errors.Is(err, errUnreadable) {
				unreadable.Store(r.id, true)
			}
			return nil
		})
	}
	_ = ending.Wait() // None returns an error.
}

// openBriefly opens a room's table and leaves it again. A table checks its clocks
// at every request, so this ends a game whose time has run out.
func (c *Club) openBriefly(r *room) error {
	c.mu.Lock()
	o := c.addVisitor(r)
	c.mu.Unlock()
	err := o.syncTable()

	c.mu.Lock()
	o.visitors--
	c.mu.Unlock()
	_ = o.syncTable() // Only opening a table can fail, and err says so already.
	return err
}

// deleteExpiredRooms deletes the challenges that nobody has accepted in time and, if
// Limits.Keep is set, old finished games with their chat. Their results stay.
func (c *Club) deleteExpiredRooms(ctx context.Context) {
	const idleSince = "private IN (0, 1) AND changed_at < ?" // which can use the index rooms_by_age
	deleteRoom := func(tx *querier, r *room) error { return tx.exec("DELETE FROM rooms WHERE id = ?", r.id) }
	c.changeIdleRooms(ctx, "state = 'challenge' AND days = 0 AND "+idleSince, challengeLifetime, deleteRoom, "challenge expired")
	c.changeIdleRooms(ctx, "state = 'challenge' AND "+idleSince, correspondenceChallengeLifetime, deleteRoom, "challenge expired")
	c.changeIdleRooms(ctx, "invited IS NOT NULL AND declined AND changed_at < ?", declinedChallengeLifetime, deleteRoom, "challenge expired")
	if c.limits.Keep > 0 {
		const outsideRunningTournaments = "NOT EXISTS (SELECT 1 FROM tournaments AS t WHERE t.id = tournament_id AND t.state = 'running')"
		c.changeIdleRooms(ctx, "state = 'finished' AND "+outsideRunningTournaments+" AND "+idleSince, c.limits.Keep, deleteRoom, "game deleted")
	}
}

// abortIdleGamesIfFull makes room on a full server. It aborts the games that no
// deadline will end, and that nobody has played for a long time. Their records stay.
func (c *Club) abortIdleGamesIfFull() {
	if err := c.checkServerLimit(c.db.reader); !errors.Is(err, errFull) {
		return
	}
	abort := func(tx *querier, r *room) error {
		r.abort("The server was full, and nobody had played here for a week.")
		return storeStanding(tx, r)
	}
	c.changeIdleRooms(context.Background(), "state = 'playing' AND days = 0 AND tournament_id IS NULL AND changed_at < ?", idleGameLifetime, abort, "idle game aborted")
}

// changeIdleRooms applies a change to each room that matches a condition and that
// nobody has open, and logs the event. The condition's one parameter is the time
// that lies idleFor in the past.
func (c *Club) changeIdleRooms(ctx context.Context, condition string, idleFor time.Duration, change func(*querier, *room) error, event string) {
	const roomsPerWrite = 100 // so that a long backlog does not hold up the moves
	// Times are stored in whole seconds, so this errs on the side of keeping a room.
	cutoff := time.Now().Add(-idleFor).Unix()
	ids, err := queryAll(c.db.reader, scanValue[roomID], "SELECT id FROM rooms WHERE "+condition, cutoff)
	if err != nil {
		c.log.Error("idle rooms not read", "error", err)
		return
	}
	for chunk := range slices.Chunk(ids, roomsPerWrite) {
		if ctx.Err() != nil {
			return
		}
		idle := c.withoutOpenRooms(chunk)
		var changed []*room
		err := c.write(func(tx *querier) (err error) {
			changed, err = changeMatchingRooms(tx, idle, condition, cutoff, change)
			return err
		})
		if err != nil {
			return
		}
		for _, r := range changed {
			c.roomChanged(r)
			c.log.Info(event, "game", r.id)
		}
	}
}

// changeMatchingRooms applies a change to those of some rooms that still match a
// condition with one parameter, and returns them.
func changeMatchingRooms(tx *querier, ids []roomID, condition string, parameter any, change func(*querier, *room) error) ([]*room, error) {
	var changed []*room
	for _, id := range ids {
		matching, err := queryAll(tx, scanRoom, selectRooms+"WHERE id = ? AND "+condition, id, parameter)
		if err != nil {
			return nil, err
		}
		for _, r := range matching {
			if err := change(tx, r); err != nil {
				return nil, err
			}
			changed = append(changed, r)
		}
	}
	return changed, nil
}

func (c *Club) withoutOpenRooms(ids []roomID) []roomID {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(ids), func(id roomID) bool { return c.openRooms[id] != nil })
}
