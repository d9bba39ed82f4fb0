package club

// This file stores what happens in a game, together with all that follows from it.

import (
	"errors"
	"slices"
	"time"

	"errant/play/roundrobin"
	"errant/play/table"
	"errant/rules"
)

// errEndedByClub refuses a table's save of a game that the club has just ended.
const errEndedByClub refusalError = "the game is over"

// startGame stores the first game of a room whose seats are both taken.
func (tx *transaction) startGame(r *room) error {
	err := startFirstGame(tx.querier, r, tx.club.uptime.at(time.Now()))
	if err == nil {
		tx.announceTurn(r)
	}
	return err
}

// SaveGame implements [table.Host]. One write holds the record, whose turn it is, the
// deadline and the offers. At the end of a game it also holds the result, both ratings,
// the entry in the archive and any tournament's next round.
func (o *openRoom) SaveGame(update table.Update) (table.RatingChanges, error) {
	c := o.club
	c.mu.Lock()
	before := o.stored
	present := o.present
	c.mu.Unlock()
	game, err := encodeGame(before, update.Standing.Round, update.Record)
	if err != nil {
		return table.RatingChanges{}, err
	}
	after := *before
	after.setStanding(update.Standing, c.uptime.at(update.Standing.TurnStart))
	after.changedAt = time.Now()

	var ratings table.RatingChanges
	err = c.transact(func(tx *transaction) (err error) {
		if err := checkNotEnded(tx.querier, before); err != nil {
			return err
		}
		err = storeGame(tx.querier, o.id, game)
		if err != nil || !update.Public {
			return err
		}
		if err := storeStanding(tx.querier, &after); err != nil {
			return err
		}
		if before.state != stateFinished && game.result != rules.Unfinished {
			ratings, err = tx.storeEnding(&after, update.Record.Game)
			return err
		}
		newTurn := after.standing.ToAct != before.standing.ToAct || after.standing.Round != before.standing.Round
		atTheBoard := present[after.seatNumber(after.standing.ToAct)] > 0
		if newTurn && (after.Days > 0 || !atTheBoard) {
			tx.announceTurn(&after)
		}
		return nil
	})
	switch {
	case errors.Is(err, errEndedByClub):
		return table.RatingChanges{}, table.ErrOver
	case err == nil && update.Public:
		o.saved(&after)
	}
	return ratings, err
}

// checkNotEnded refuses any change to a tournament game that has ended. The club can end
// one itself, and its table learns of that only afterwards.
func checkNotEnded(q *querier, r *room) error {
	if r.tournament == 0 {
		return nil
	}
	return checkCount(q, 1, errEndedByClub, "SELECT count(*) FROM rooms WHERE id = ? AND state = 'finished'", r.id)
}

// saved passes on a committed change to the room's standing.
func (o *openRoom) saved(after *room) {
	c := o.club
	c.mu.Lock()
	defer c.mu.Unlock()
	// Hundreds of live games must not each wake the lobby with every move.
	someoneAway := slices.Contains(o.present[:], 0)
	if after.state != o.stored.state || someoneAway {
		c.changes.notify()
		c.alert(after.seats[0].player, after.seats[1].player)
	}
	o.stored = after
}

// storeEnding stores all that follows from a result that the players have reached.
func (tx *transaction) storeEnding(r *room, game *rules.Game) (table.RatingChanges, error) {
	ratings, err := tx.storeResult(r, table.BothSidesMoved(game.View(rules.Public)))
	if err != nil || r.tournament == 0 {
		return ratings, err
	}
	err = tx.exec("UPDATE pairings SET result = ?, forfeit = ? WHERE room_id = ?", r.standing.Result, roundrobin.IsForfeit(game), r.id)
	if err != nil {
		return ratings, err
	}
	return ratings, tx.advanceTournament(r.tournament)
}

// storeResult archives a room's latest game, which is stored with its result. If the
// game counts, it is added to its players' scores and ratings.
func (tx *transaction) storeResult(r *room, counts bool) (table.RatingChanges, error) {
	tx.announceResult(r)
	err := archiveGames(tx.querier, "games.room_id = ? AND games.round = ?", r.id, r.standing.Round)
	if err != nil || !counts {
		return table.RatingChanges{}, err
	}
	return countLatestGame(tx.querier, r.id)
}

// A ruling is how the club ends a tournament game for its players.
type ruling struct {
	// result is a win by forfeit. With none, the game is aborted and keeps its secrets.
	result rules.Result
	notice string
	// counts lets the result count for scores and ratings, if both sides have moved.
	counts bool
}

// endGame ends a running game by a ruling, whether or not its table is open.
func (tx *transaction) endGame(id roomID, ruling ruling) error {
	r, err := loadRoom(tx.querier, id)
	if err != nil {
		return err
	}
	tx.afterCommit(func() { tx.club.showEnded(r) })
	r.changedAt = time.Now()
	if ruling.result == rules.Unfinished {
		r.abort(ruling.notice)
		return storeStanding(tx.querier, r)
	}

	record, err := loadLatestRecord(tx.querier, r)
	if err != nil {
		return err
	}
	if err := record.Game.Conclude(rules.Outcome{Result: ruling.result, Reason: rules.Abandonment}); err != nil {
		return err
	}
	game, err := encodeGame(r, r.standing.Round, record)
	if err != nil {
		return err
	}
	if err := storeGame(tx.querier, id, game); err != nil {
		return err
	}
	standing := table.StandingOf(record.Game)
	standing.Notice = ruling.notice
	r.setStanding(standing, r.turnStart)
	if err := storeStanding(tx.querier, r); err != nil {
		return err
	}
	_, err = tx.storeResult(r, ruling.counts && table.BothSidesMoved(record.Game.View(rules.Public)))
	return err
}

// showEnded passes on a committed ruling to the room's table, if it has one, and to the lobby.
func (c *Club) showEnded(r *room) {
	defer c.roomsListed(r)
	o := c.openRoom(r.id)
	if o == nil {
		return
	}
	o.syncing.Lock()
	defer o.syncing.Unlock()
	if o.table == nil { // Only syncTable changes it, and the next table will read the ruling.
		return
	}
	record, options, err := o.readGame(r)
	if err != nil {
		c.log.Error("game not loaded", "game", o.id, "error", err)
		return
	}
	o.table.ShowEnded(record, options.Standing, options.Ratings)
	o.update(func() { o.stored = r })
}
