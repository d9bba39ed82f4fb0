package club

import (
	"slices"
	"time"
)

// OpenScreen counts the guest as here, until they leave, and has their [Alerts] kept up to date.
func (g *Guest) OpenScreen() {
	c := g.club
	c.mu.Lock()
	c.addScreen(g)
	c.mu.Unlock()
	c.resumeWaits(g.playerID())
}

// addScreen needs the club's lock.
func (c *Club) addScreen(g *Guest) {
	if !slices.Contains(c.screens[g.player], g) {
		c.screens[g.player] = append(c.screens[g.player], g)
		g.alerts.notify()
		c.changes.notify()
	}
}

// removeScreen reports whether the guest had one. It needs the club's lock.
func (c *Club) removeScreen(g *Guest) bool {
	i := slices.Index(c.screens[g.player], g)
	if i < 0 {
		return false
	}
	c.screens[g.player] = slices.Delete(c.screens[g.player], i, i+1)
	if len(c.screens[g.player]) == 0 {
		delete(c.screens, g.player)
	}
	c.changes.notify()
	return true
}

// membersHere returns the members who have a screen open.
func (c *Club) membersHere() map[playerID]bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	here := make(map[playerID]bool, len(c.screens))
	for player := range c.screens {
		if player.isMember() {
			here[player] = true
		}
	}
	return here
}

// alert marks the [Alerts] of some players as out of date. It needs the club's lock.
func (c *Club) alert(players ...playerID) {
	for _, player := range players {
		for _, g := range c.screens[player] {
			g.alerts.notify()
		}
	}
}

// Alerts is what needs a guest, apart from the games that they have on screen.
type Alerts struct {
	// Waiting has the games that need a move or an answer, and the live ones at which the opponent sits.
	Waiting []Summary
	// Called has the games of live tournaments at whose boards the guest must be.
	Called []Summary
	// Busy is set if the guest is playing with a clock on this screen.
	Busy bool
	// Pause is how long the guest can be left to look at their board before they are taken to another.
	Pause  time.Duration
	Change Change
}

// Alerts returns what needs the guest now. Its Change is set even with an error. Unlike the
// lobby's, that happens only for the guest's own games, and so is cheap to wait for.
func (g *Guest) Alerts() (Alerts, error) {
	c := g.club
	c.mu.Lock()
	alerts := Alerts{Change: g.alerts.next()}
	player := g.player
	c.mu.Unlock()
	rooms, err := queryAll(c.db.reader, scanRoom, selectRooms+`
		WHERE id IN (SELECT room_id FROM seats WHERE player = ?) AND (+state = 'playing' OR offer <> 0) ORDER BY id`, player)
	if err != nil {
		return alerts, c.readError(err)
	}
	challenges, err := challengesTo(c.db.reader, player)
	if err != nil {
		return alerts, c.readError(err)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if len(g.visits) > 0 {
		const usualPause = 5 * time.Second
		alerts.Pause = min(usualPause, c.limits.Grace/4)
	}
	for _, r := range append(rooms, challenges...) {
		var present [2]int
		if o := c.openRooms[r.id]; o != nil {
			present = o.present
		}
		seat := r.seatOf(player)
		live := r.state == statePlaying && r.Control.Timed()
		game := c.summariseFor(r, player)
		switch {
		case seat != noSeat && present[seat] > 0:
			alerts.Busy = alerts.Busy || live && g.isAt(r.id)
		case r.inLiveRound():
			alerts.Called = append(alerts.Called, game)
			alerts.Waiting = append(alerts.Waiting, game)
		case game.NeedsGuest(), live && present[1-seat] > 0:
			alerts.Waiting = append(alerts.Waiting, game)
		}
	}
	return alerts, nil
}

// isAt reports whether the guest is visiting a room. It needs the club's lock.
func (g *Guest) isAt(id roomID) bool {
	for visit := range g.visits {
		if visit.room.id == id {
			return true
		}
	}
	return false
}
