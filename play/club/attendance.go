package club

// This file forfeits the players who do not come to a game of a live tournament. Whenever
// such a game's clocks are stopped, its players have the grace period to come. None of this
// is stored: after a restart, the period begins when the tournament's first player is back.

import (
	"time"

	"errant/rules"
)

// A waitForPlayers is the grace period of one game. The club's lock guards it.
type waitForPlayers struct {
	timer *time.Timer
	came  [2]bool // by seat
}

// awaitPlayers begins the grace periods of some games, unless they have begun or the clocks run.
func (c *Club) awaitPlayers(ids ...roomID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range ids {
		c.startWaiting(id)
	}
}

// startWaiting is awaitPlayers for a caller who holds the club's lock.
func (c *Club) startWaiting(id roomID) {
	o := c.openRooms[id]
	if c.closed || c.waits[id] != nil || o != nil && o.clocksStarted {
		return
	}
	wait := &waitForPlayers{}
	if o != nil {
		wait.came = [2]bool{o.present[0] > 0, o.present[1] > 0}
	}
	wait.timer = time.AfterFunc(c.limits.Grace, func() { c.forfeitAbsentees(id, wait) })
	c.waits[id] = wait
}

// stopWaiting needs the club's lock.
func (c *Club) stopWaiting(id roomID) {
	if wait := c.waits[id]; wait != nil {
		wait.timer.Stop()
		delete(c.waits, id)
	}
}

// resumeWaits awaits the players of all the running games in a player's live tournaments.
func (c *Club) resumeWaits(player playerID) {
	ids, err := queryAll(c.db.reader, scanValue[roomID], `
		SELECT rooms.id FROM entrants CROSS JOIN rooms USING (tournament_id)
		WHERE player = ? AND NOT withdrawn AND days = 0 AND +state = 'playing'`, player)
	if c.readError(err) == nil {
		c.awaitPlayers(ids...)
	}
}

// InLiveTournament reports whether the guest may be called to a board at any moment.
func (g *Guest) InLiveTournament() bool {
	playing, err := queryValue[bool](g.club.db.reader, `
		SELECT EXISTS (SELECT 1 FROM entrants CROSS JOIN tournaments ON tournaments.id = tournament_id
			WHERE player = ? AND NOT withdrawn AND state = 'running' AND days = 0)`, g.playerID())
	return g.club.readError(err) == nil && playing
}

// forfeitAbsentees ends a game whose grace period has run out.
func (c *Club) forfeitAbsentees(id roomID, wait *waitForPlayers) {
	c.mu.Lock()
	current := c.waits[id] == wait
	came := wait.came
	if current {
		delete(c.waits, id)
	}
	c.mu.Unlock()
	if !current {
		return
	}

	// A tournament game has no rematch, so its seats are numbered by colour.
	absence := ruling{notice: "Neither player came, so both lose."}
	for _, color := range []rules.Color{rules.White, rules.Black} {
		if came[color] {
			absence.result = rules.WinFor(color)
			absence.notice = color.Other().Title() + " did not come, and forfeits."
		}
	}
	again := false
	err := c.transact(func(tx *transaction) error {
		r, err := loadRoom(tx.querier, id)
		if err != nil || !r.inLiveRound() {
			return err
		}
		again = came[rules.White] && came[rules.Black] // but not at the same time
		if again {
			return nil
		}
		if err := tx.endGame(id, absence); err != nil {
			return err
		}
		if err := tx.exec("UPDATE pairings SET result = ?, forfeit = TRUE WHERE room_id = ?", absence.result, id); err != nil {
			return err
		}
		return tx.advanceTournament(r.tournament)
	})
	if again || err != nil && !isRefusal(err) {
		c.awaitPlayers(id)
	}
}
