package club

import (
	"time"

	"errant/play/matchup"
)

// Challenge stores a new game without entering its room.
func (g *Guest) Challenge(terms matchup.Choices) (Summary, error) {
	r, err := g.createRoom(terms)
	if err != nil {
		return Summary{}, err
	}
	return g.club.summarise(r, g.seatIn(r)), nil
}

// Create stores a new game, and enters its room.
func (g *Guest) Create(terms matchup.Choices) (*Visit, error) {
	againstComputer := terms.Opponent == matchup.Computer
	if againstComputer {
		release, err := g.club.reserveComputerGame()
		if err != nil {
			return nil, err
		}
		defer release()
	}
	r, err := g.createRoom(terms)
	if err != nil {
		return nil, err
	}
	visit, err := g.addVisit(r, g.seatIn(r), againstComputer)
	if err != nil {
		return nil, err
	}
	return visit.openTable()
}

// createRoom stores a room with the guest in one seat. The other is free, or the computer's.
func (g *Guest) createRoom(terms matchup.Choices) (*room, error) {
	c := g.club
	r := &room{
		variant:   terms.Variant,
		control:   terms.Control,
		days:      terms.Days,
		listed:    terms.Opponent == matchup.Anyone,
		private:   terms.Private,
		state:     stateChallenge,
		changedAt: time.Now(),
	}
	player := g.playerID()
	side, players := terms.Seats()
	r.seats[side] = seat{player: player, name: g.name}
	if opponent := players[side.Other()]; opponent.IsComputer() {
		r.seats[side.Other()] = seat{name: opponent.Name, level: opponent.Level}
	}
	if err := r.check(); err != nil {
		return nil, err
	}

	c.abortIdleGamesIfFull()
	err := c.write(func(tx *querier) error {
		err := g.checkLimits(tx, player, terms)
		if err != nil {
			return err
		}
		r.code, err = unusedGameCode(tx)
		if err != nil {
			return err
		}
		err = insertRoom(tx, r, g.limitedOrigin())
		if err != nil || !r.hasComputer() {
			return err
		}
		return startFirstGame(tx, r, c.uptime.at(time.Now()))
	})
	if err != nil {
		return nil, err
	}
	c.notifyLobby()
	c.log.Info("game created", "game", r.id, "by", g.name)
	return r, nil
}

// takeFreeSeat seats the guest in another player's challenge, which starts the game.
// It returns the room as it then is. If the guest has a seat already, or someone
// else was quicker, it changes nothing.
func (g *Guest) takeFreeSeat(r *room) (*room, error) {
	c := g.club
	player := g.playerID()
	if r.started() || r.seatOf(player) != noSeat {
		return r, nil
	}
	seated := false
	err := c.write(func(tx *querier) (err error) {
		r, err = loadRoom(tx, r.id)
		if err != nil || r.started() {
			return err
		}
		if err := c.checkPlayerLimit(tx, player); err != nil {
			return err
		}
		free := 0
		if r.seats[free] != (seat{}) {
			free = 1
		}
		r.seats[free] = seat{player: player, name: g.name}
		r.changedAt = time.Now()
		if err := insertSeat(tx, r, free); err != nil {
			return err
		}
		seated = true
		return startFirstGame(tx, r, c.uptime.at(time.Now()))
	})
	if err != nil {
		return nil, err
	}
	if seated {
		c.roomChanged(r.id)
		c.log.Info("game joined", "game", r.id, "by", g.name)
	}
	return r, nil
}

// CanCreate reports whether the club's limits allow such a game now.
func (g *Guest) CanCreate(terms matchup.Choices) (bool, Change) {
	c := g.club
	c.mu.Lock()
	change := c.changes.next()
	busy := terms.Opponent == matchup.Computer && c.computerBusy()
	c.mu.Unlock()
	return !busy && g.checkLimits(c.db.reader, g.playerID(), terms) == nil, change
}

// limitedOrigin returns the guest's origin as it is stored, or "" if no limit applies to it.
func (g *Guest) limitedOrigin() string {
	if g.origin.IsLoopback() {
		return ""
	}
	return g.origin.String()
}

// checkLimits says which limit on stored games a new one would pass, if any.
func (g *Guest) checkLimits(q *querier, player playerID, terms matchup.Choices) error {
	c := g.club
	if err := c.checkServerLimit(q); err != nil {
		return err
	}
	err := checkCount(q, c.limits.GamesPerAddress, errTooManyGames, "SELECT count(*) FROM rooms WHERE origin = ?", g.limitedOrigin())
	if err != nil {
		return err
	}
	if terms.Opponent == matchup.Anyone && terms.Days > 0 {
		err := checkCount(q, c.limits.Challenges, errLobbyFull, "SELECT count(*) FROM rooms "+whereListedByCorrespondence)
		if err != nil {
			return err
		}
	}
	return c.checkPlayerLimit(q, player)
}

func (c *Club) checkServerLimit(q *querier) error {
	return checkCount(q, c.limits.Games, errFull, "SELECT unfinished_rooms FROM server")
}

func (c *Club) checkPlayerLimit(q *querier, player playerID) error {
	return checkCount(q, c.limits.GamesPerPlayer, errTooManyGames,
		"SELECT count(*) FROM seats JOIN rooms ON id = room_id WHERE player = ? AND state <> 'finished'", player)
}

// checkCount runs a query for a count, and returns the refusal if that has reached the limit.
func checkCount(q *querier, limit int, refusal error, query string, args ...any) error {
	count, err := queryValue[int](q, query, args...)
	if err == nil && count >= limit {
		return refusal
	}
	return err
}

// reserveComputerGame counts a game against the computer while it is being created,
// or refuses it if there are too many. The caller must call release.
func (c *Club) reserveComputerGame() (release func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.computerBusy() {
		return nil, errComputerBusy
	}
	c.newComputerGames++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.newComputerGames--
	}, nil
}

// computerBusy reports whether the computer plays as many games as it may. It needs the club's lock.
func (c *Club) computerBusy() bool {
	games := c.newComputerGames
	for _, o := range c.openRooms {
		if o.visitors > 0 && o.stored.hasComputer() {
			games++
		}
	}
	return games >= c.limits.ComputerGames
}
