package club

import (
	"database/sql"
	"errors"
	"slices"
	"time"

	"errant/play/roundrobin"
)

type tournamentID int64

// A TournamentState is stored as it is spelled here.
type TournamentState string

// The states of a tournament.
const (
	TournamentOpen      TournamentState = "open" // Members can join.
	TournamentRunning   TournamentState = "running"
	TournamentFinished  TournamentState = "finished"
	TournamentCancelled TournamentState = "cancelled"
)

// Ended reports whether nothing more will be played.
func (s TournamentState) Ended() bool { return s == TournamentFinished || s == TournamentCancelled }

// A tournament is a row of the table tournaments, with its entrants and pairings.
type tournament struct {
	id        tournamentID
	code      Code
	title     string
	organiser member
	Terms
	double bool
	state  TournamentState
	round  int // the latest that has begun

	entrants []entrant // in the order by which they are paired
	pairings []pairing // in the order of the rounds
}

type entrant struct {
	roundrobin.Player
	player playerID
}

type pairing struct {
	roundrobin.Game
	id   int64
	room roomID // 0 if its round has not begun, or its room has been deleted
}

// numberOf returns a player's index among the entrants, or -1.
func (t *tournament) numberOf(player playerID) int {
	return slices.IndexFunc(t.entrants, func(e entrant) bool { return e.player == player })
}

// rounds is how many there are. It is 0 until the tournament starts.
func (t *tournament) rounds() int {
	if len(t.pairings) == 0 {
		return 0
	}
	return t.pairings[len(t.pairings)-1].Round
}

func (t *tournament) crosstable() roundrobin.Crosstable {
	var players []roundrobin.Player
	for _, e := range t.entrants {
		players = append(players, e.Player)
	}
	var games []roundrobin.Game
	for _, p := range t.pairings {
		games = append(games, p.Game)
	}
	return roundrobin.NewCrosstable(players, games)
}

// roomFor returns the room of a pairing as it is before its game starts, without a code.
func (t *tournament) roomFor(p pairing) *room {
	r := &room{Terms: t.Terms, tournament: t.id, event: Event{Code: t.code, Title: t.title, Round: p.Round}, state: statePlaying, changedAt: time.Now()}
	for color, number := range []int{p.White, p.Black} {
		r.seats[color] = seat{player: t.entrants[number].player, name: t.entrants[number].Name}
	}
	return r
}

const (
	unendedTournament       = "state IN ('open', 'running')"
	countUnendedTournaments = "SELECT count(*) FROM tournaments WHERE " + unendedTournament
	// tournamentColumns are those that scanTournament reads.
	tournamentColumns = `
		id, code, title, organiser, (SELECT name FROM players WHERE player = organiser),
		variant, clock, days, fen, unrated, is_double, state, round `
)

// scanTournament leaves out the entrants and the pairings. It reads any further columns into extra.
func scanTournament(rows *sql.Rows, extra ...any) (*tournament, error) {
	var t tournament
	var variant, clock string
	columns := []any{
		&t.id, &t.code, &t.title, &t.organiser.id, &t.organiser.name,
		&variant, &clock, &t.Days, &t.FEN, &t.Unrated, &t.double, &t.state, &t.round,
	}
	if err := rows.Scan(append(columns, extra...)...); err != nil {
		return nil, err
	}
	return &t, t.parseColumns(variant, clock)
}

// findTournament reads the tournament that a typed code names. Such codes are no secret.
func findTournament(q *querier, typed string) (*tournament, error) {
	code, err := parseCode(typed)
	if err != nil || len(code) != gameCodeLength {
		return nil, refusalError("that is not a tournament's code, which has 8 letters and digits")
	}
	return loadTournament(q, "code = ?", code)
}

// loadTournament reads the one tournament that matches a condition.
func loadTournament(q *querier, condition string, arg any) (*tournament, error) {
	scan := func(rows *sql.Rows) (*tournament, error) { return scanTournament(rows) }
	t, err := queryOne(q, scan, "SELECT"+tournamentColumns+"FROM tournaments WHERE "+condition, arg)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, refusalError("no tournament has that code")
	}
	if err != nil {
		return nil, err
	}
	// Outside a write each query sees a later moment. The pairings are read first,
	// because once there are any, the list of entrants is final.
	scanPairing := func(rows *sql.Rows) (p pairing, err error) {
		err = rows.Scan(&p.id, &p.Round, &p.White, &p.Black, &p.room, &p.Result, &p.Forfeit)
		return p, err
	}
	t.pairings, err = queryAll(q, scanPairing,
		"SELECT id, round, white, black, ifnull(room_id, 0), result, forfeit FROM pairings WHERE tournament_id = ? ORDER BY id", t.id)
	if err != nil {
		return nil, err
	}
	scanEntrant := func(rows *sql.Rows) (e entrant, err error) {
		err = rows.Scan(&e.player, &e.Name, &e.Withdrawn)
		return e, err
	}
	t.entrants, err = queryAll(q, scanEntrant, "SELECT player, name, withdrawn FROM entrants WHERE tournament_id = ? ORDER BY id", t.id)
	return t, err
}

func storeTournamentState(tx *querier, t *tournament, state TournamentState) error {
	t.state = state
	return tx.exec("UPDATE tournaments SET state = ?, changed_at = ? WHERE id = ?", state, time.Now().Unix(), t.id)
}
