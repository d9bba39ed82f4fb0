package club

import (
	"slices"
	"time"

	"errant/play/roundrobin"
	"errant/rules"
)

// storeSchedule pairs a tournament's entrants for all its rounds.
func storeSchedule(tx *querier, t *tournament) error {
	for _, p := range roundrobin.Schedule(len(t.entrants), t.double) {
		if err := tx.exec("INSERT INTO pairings (tournament_id, round, white, black) VALUES (?, ?, ?, ?)", t.id, p.Round, p.White, p.Black); err != nil {
			return err
		}
	}
	return nil
}

// advanceTournament begins the games that are due in a running tournament, or ends it if
// all are decided. Every write that decides a game calls it, so no round is ever missed.
func (tx *transaction) advanceTournament(id tournamentID) error {
	t, err := loadTournament(tx.querier, "id = ?", id)
	if err != nil {
		return err
	}
	tx.afterCommit(tx.club.notifyLobby)
	undecided := slices.DeleteFunc(slices.Clone(t.pairings), pairing.Decided)
	switch {
	case len(undecided) == 0:
		tx.announceStandings(t)
		return storeTournamentState(tx.querier, t, TournamentFinished)
	case undecided[0].Round <= t.round:
		return nil
	case t.Days > 0:
		t.round = t.rounds()
	default:
		t.round = undecided[0].Round
	}

	tx.announceRound(t)
	for _, p := range undecided {
		if p.Round > t.round {
			break
		}
		if err := tx.beginPairing(t, p); err != nil {
			return err
		}
	}
	return tx.exec("UPDATE tournaments SET round = ? WHERE id = ?", t.round, t.id)
}

// beginPairing gives a pairing a room, and starts its game.
func (tx *transaction) beginPairing(t *tournament, p pairing) (err error) {
	r := t.roomFor(p)
	r.code, err = unusedCode(tx.querier)
	if err != nil {
		return err
	}
	if err := insertRoom(tx.querier, r, ""); err != nil {
		return err
	}
	if err := tx.startGame(r); err != nil {
		return err
	}
	tx.afterCommit(func() {
		if r.inLiveRound() {
			tx.club.awaitPlayers(r.id)
		}
		tx.club.roomsListed(r)
	})
	return tx.exec("UPDATE pairings SET room_id = ? WHERE id = ?", r.id, p.id)
}

// withdraw takes an entrant out of a tournament. Once it has started, they stay in its
// table and forfeit all their undecided games. Those that are under way are rated only
// if the player chose to leave, so that an organiser has no power over the ratings.
func (tx *transaction) withdraw(t *tournament, number int, byChoice bool) error {
	leaver := t.entrants[number]
	if t.state == TournamentOpen {
		return tx.exec("DELETE FROM entrants WHERE tournament_id = ? AND player = ?", t.id, leaver.player)
	}
	if err := tx.exec("UPDATE entrants SET withdrawn = TRUE WHERE tournament_id = ? AND player = ?", t.id, leaver.player); err != nil {
		return err
	}
	for _, p := range t.pairings {
		if p.Decided() || p.White != number && p.Black != number {
			continue
		}
		loser := rules.White
		if p.Black == number {
			loser = rules.Black
		}
		forfeit := ruling{result: rules.WinFor(loser.Other()), notice: loser.Title() + " is out of the tournament.", counts: byChoice}
		if p.room != 0 {
			if err := tx.endGame(p.room, forfeit); err != nil {
				return err
			}
		}
		if err := tx.exec("UPDATE pairings SET result = ?, forfeit = TRUE WHERE id = ?", forfeit.result, p.id); err != nil {
			return err
		}
	}
	return tx.advanceTournament(t.id)
}

// cancel calls a tournament off. Its running games are aborted, and the finished ones stand.
func (tx *transaction) cancel(t *tournament) error {
	for _, p := range t.pairings {
		if p.Decided() || p.room == 0 {
			continue
		}
		if err := tx.endGame(p.room, ruling{notice: "The tournament was called off."}); err != nil {
			return err
		}
	}
	return storeTournamentState(tx.querier, t, TournamentCancelled)
}

// unstartedTournamentLifetime is how long a tournament that has not started is kept.
const unstartedTournamentLifetime = 30 * day

func (c *Club) deleteUnstartedTournaments() {
	const expired = "FROM tournaments WHERE state IN ('open', 'cancelled') AND round = 0 AND changed_at < ?"
	cutoff := time.Now().Add(-unstartedTournamentLifetime).Unix()
	count, err := queryValue[int](c.db.reader, "SELECT count(*) "+expired, cutoff)
	if c.readError(err) != nil || count == 0 {
		return
	}
	if err := c.write(func(tx *querier) error { return tx.exec("DELETE "+expired, cutoff) }); err == nil {
		c.notifyLobby()
	}
}
