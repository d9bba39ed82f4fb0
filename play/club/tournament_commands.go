package club

import (
	"cmp"
	"database/sql"
	"errors"
	"time"
	"unicode/utf8"

	"errant/play/matchup"
	"errant/play/roundrobin"
	"errant/rules/text"
)

const (
	errNotOrganiser      refusalError = "only the tournament's organiser can do that"
	errTournamentStarted refusalError = "that tournament has already started"
	errTournamentEnded   refusalError = "that tournament is over"
)

// CreateTournament stores a round robin that members can join, and returns its code.
// The guest is its organiser, and plays only after joining.
func (g *Guest) CreateTournament(choices matchup.Tournament) (Code, error) {
	c := g.club
	organiser := g.playerID()
	title := text.Line(choices.Title)
	terms, err := termsOf(choices.Choices)
	switch {
	case !organiser.isMember():
		return "", errNotAMember
	case err != nil:
		return "", err
	case terms.Control.Timed() == (terms.Days > 0):
		return "", refusalError("a tournament needs either a clock or days for each turn, so that its games end")
	case utf8.RuneCountInString(title) > matchup.LongestTitle:
		return "", refusef("a tournament's name can have at most %d characters", matchup.LongestTitle)
	}

	var code Code
	err = c.write(func(tx *querier) (err error) {
		const full refusalError = "the server has as many tournaments as it can hold; please try again later"
		if err := checkCount(tx, c.limits.Tournaments, full, countUnendedTournaments); err != nil {
			return err
		}
		tooMany := refusef("a member can organise %s at a time; please finish or cancel one first", text.Count(c.limits.TournamentsOrganised, "tournament"))
		if err := checkCount(tx, c.limits.TournamentsOrganised, tooMany, countUnendedTournaments+" AND organiser = ?", organiser); err != nil {
			return err
		}
		code, err = unusedCode(tx)
		if err != nil {
			return err
		}
		if !isVisible(title) {
			title = terms.Variant.Title() + " tournament " + code.String()
		}
		return tx.exec(`
			INSERT INTO tournaments (code, title, organiser, variant, clock, days, fen, unrated, is_double, state, changed_at)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'open', ?)`,
			code, title, organiser, terms.Variant.String(), terms.Control.String(), terms.Days, terms.FEN, terms.Unrated,
			choices.Double, time.Now().Unix())
	})
	if err != nil {
		return "", err
	}
	c.notifyLobby()
	c.log.Info("tournament created", "by", g.Name())
	return code, nil
}

// changeTournament runs a member's command on a tournament that has not ended.
func (g *Guest) changeTournament(code string, change func(tx *transaction, t *tournament) error) error {
	if !g.IsMember() {
		return errNotAMember
	}
	return g.club.transact(func(tx *transaction) error {
		t, err := findTournament(tx.querier, code)
		if err != nil {
			return err
		}
		if t.state.Ended() {
			return errTournamentEnded
		}
		tx.afterCommit(g.club.notifyLobby)
		return change(tx, t)
	})
}

// organiseTournament is changeTournament for a command that only the organiser may give.
func (g *Guest) organiseTournament(code string, change func(tx *transaction, t *tournament) error) error {
	return g.changeTournament(code, func(tx *transaction, t *tournament) error {
		if t.organiser.id != g.playerID() {
			return errNotOrganiser
		}
		return change(tx, t)
	})
}

// JoinTournament enters the guest for a tournament. Joining twice is harmless.
func (g *Guest) JoinTournament(code string) error {
	player := g.playerID()
	limit := g.club.limits.TournamentsEntered
	return g.changeTournament(code, func(tx *transaction, t *tournament) error {
		switch {
		case t.state != TournamentOpen:
			return errTournamentStarted
		case t.numberOf(player) >= 0:
			return nil
		case len(t.entrants) >= roundrobin.MaxPlayers:
			return refusef("that tournament is full, with %d players", roundrobin.MaxPlayers)
		}
		tooMany := refusef("a member can play in %s at a time; please finish or leave one first", text.Count(limit, "tournament"))
		err := checkCount(tx.querier, limit, tooMany, `
			SELECT count(*) FROM entrants CROSS JOIN tournaments ON tournaments.id = tournament_id
			WHERE player = ? AND NOT withdrawn AND `+unendedTournament, player)
		if err != nil {
			return err
		}
		return tx.exec("INSERT INTO entrants (tournament_id, player, name) VALUES (?, ?, ?)", t.id, player, g.Name())
	})
}

// LeaveTournament takes the guest out of a tournament, also once it has started.
func (g *Guest) LeaveTournament(code string) error {
	return g.changeTournament(code, func(tx *transaction, t *tournament) error {
		number := t.numberOf(g.playerID())
		if number < 0 || t.entrants[number].Withdrawn {
			return refusalError("you are not playing in that tournament")
		}
		return tx.withdraw(t, number, true)
	})
}

// RemoveFromTournament takes the member with a name out of the guest's tournament.
func (g *Guest) RemoveFromTournament(code, name string) error {
	return g.organiseTournament(code, func(tx *transaction, t *tournament) error {
		removed, err := findMember(tx.querier, name)
		if err != nil {
			return err
		}
		number := t.numberOf(removed.id)
		if number < 0 || t.entrants[number].Withdrawn {
			return refusef("%s is not playing in that tournament", removed.name)
		}
		return tx.withdraw(t, number, removed.id == t.organiser.id)
	})
}

// CancelTournament calls off the guest's tournament.
func (g *Guest) CancelTournament(code string) error {
	return g.organiseTournament(code, (*transaction).cancel)
}

// StartTournament pairs the players of the guest's tournament, and begins its first round
// or, by correspondence, all its games.
func (g *Guest) StartTournament(code string) error {
	return g.organiseTournament(code, func(tx *transaction, t *tournament) error {
		switch {
		case t.state != TournamentOpen:
			return errTournamentStarted
		case len(t.entrants) < roundrobin.MinPlayers:
			return refusef("a tournament needs %d players, and this one has %d", roundrobin.MinPlayers, len(t.entrants))
		}
		if err := cmp.Or(g.club.checkServerLimit(tx.querier), checkNoOtherLiveTournament(tx.querier, t)); err != nil {
			return err
		}
		if err := storeSchedule(tx.querier, t); err != nil {
			return err
		}
		if err := storeTournamentState(tx.querier, t, TournamentRunning); err != nil {
			return err
		}
		return tx.advanceTournament(t.id)
	})
}

// checkNoOtherLiveTournament refuses to call a player to two boards at once.
func checkNoOtherLiveTournament(q *querier, t *tournament) error {
	if t.Days > 0 {
		return nil
	}
	name, err := queryValue[string](q, `
		SELECT here.name FROM entrants AS here
		CROSS JOIN entrants AS there ON there.player = here.player AND NOT there.withdrawn
		CROSS JOIN tournaments ON tournaments.id = there.tournament_id AND state = 'running' AND days = 0
		WHERE here.tournament_id = ? LIMIT 1`, t.id)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return err
	}
	return refusef("%s is playing in another live tournament: wait for its end, or remove them", name)
}
