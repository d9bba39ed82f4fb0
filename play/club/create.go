package club

import (
	"time"

	"errant/play/matchup"
)

// Challenge stores a new game without entering its room. If the choices name a Guest,
// only that member can accept it.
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
func (g *Guest) createRoom(choices matchup.Choices) (*room, error) {
	c := g.club
	r, err := g.newRoom(choices)
	if err != nil {
		return nil, err
	}
	c.abortIdleGamesIfFull()
	err = c.transact(func(tx *transaction) error {
		err := g.checkLimits(tx.querier, g.playerID(), choices)
		if err != nil {
			return err
		}
		if choices.Guest != "" {
			r.invited, err = g.memberToChallenge(tx.querier, choices.Guest)
			if err != nil {
				return err
			}
		}
		r.code, err = unusedCode(tx.querier)
		if err != nil {
			return err
		}
		if err := insertRoom(tx.querier, r, g.limitedOrigin()); err != nil {
			return err
		}
		if r.hasComputer() {
			return tx.startGame(r)
		}
		tx.announceChallenge(r)
		return nil
	})
	if err != nil {
		return nil, err
	}
	c.roomsListed(r)
	c.log.Info("game created", "game", r.id, "by", g.Name())
	return r, nil
}

// newRoom returns the room that some choices describe, without its code and any invited member.
func (g *Guest) newRoom(choices matchup.Choices) (*room, error) {
	terms, err := termsOf(choices)
	if err != nil {
		return nil, err
	}
	r := &room{
		Terms:     terms,
		listed:    choices.Opponent == matchup.Anyone,
		private:   choices.Private,
		state:     stateChallenge,
		changedAt: time.Now(),
	}
	side, players := choices.Seats()
	r.seats[side] = seat{player: g.playerID(), name: g.Name()}
	if opponent := players[side.Other()]; opponent.IsComputer() {
		r.seats[side.Other()] = seat{name: opponent.Name, level: opponent.Level}
	}
	return r, r.check()
}

// memberToChallenge returns the member with a name, if the guest may challenge them now.
func (g *Guest) memberToChallenge(q *querier, name string) (member, error) {
	const sent = "SELECT count(*) FROM seats JOIN rooms ON id = room_id WHERE player = ? AND "
	limits := g.club.limits
	player := g.playerID()
	if !player.isMember() {
		return member{}, errNotAMember
	}
	opponent, err := findMember(q, name)
	if err != nil {
		return member{}, err
	}
	if opponent.id == player {
		return member{}, errSelf
	}
	if err := checkCount(q, limits.ChallengesPerMember, errManySent, sent+"invited IS NOT NULL", player); err != nil {
		return member{}, err
	}
	return opponent, checkCount(q, limits.ChallengesPerOpponent, errManyToOne, sent+"invited = ?", player, opponent.id)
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
	err := c.transact(func(tx *transaction) (err error) {
		r, err = loadRoom(tx.querier, r.id)
		switch {
		case err != nil, r.started():
			return err
		case r.invited.id != "" && r.invited.id != player:
			return errNotInvited
		case r.declined:
			return errDeclined
		}
		if err := c.checkPlayerLimit(tx.querier, player); err != nil {
			return err
		}
		free := r.freeSeat()
		r.seats[free] = seat{player: player, name: g.Name()}
		r.invited = member{}
		r.changedAt = time.Now()
		if err := insertSeat(tx.querier, r, free); err != nil {
			return err
		}
		if err := tx.exec("UPDATE rooms SET invited = NULL WHERE id = ? AND invited IS NOT NULL", r.id); err != nil {
			return err
		}
		seated = true
		return tx.startGame(r)
	})
	if err != nil {
		return nil, err
	}
	if seated {
		c.roomChanged(r)
		c.log.Info("game joined", "game", r.id, "by", g.Name())
	}
	return r, nil
}

// Decline turns down a challenge to the guest. Its sender sees that for a day, and can
// withdraw it. Declining twice is harmless.
func (g *Guest) Decline(code string) error {
	c := g.club
	r, err := g.findRoom(code)
	if err != nil {
		return err
	}
	err = c.write(func(tx *querier) (err error) {
		r, err = loadRoom(tx, r.id)
		switch {
		case err != nil:
			return err
		case r.started():
			return errStarted
		case r.invited.id != g.playerID():
			return errNoChallenge
		}
		return tx.exec("UPDATE rooms SET declined = TRUE, changed_at = ? WHERE id = ? AND NOT declined", time.Now().Unix(), r.id)
	})
	if err == nil {
		c.roomChanged(r)
	}
	return err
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
