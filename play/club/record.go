package club

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

// A storedGame is one row of the table games.
type storedGame struct {
	round   int
	result  rules.Result
	endedAt time.Time // If it is zero, a game with a result ends when it is stored.
	pgn     string
}

// encodeGame writes a record of a room's game as it is stored.
func encodeGame(r *room, round int, record *saves.Record) (storedGame, error) {
	// This is PGN's way to say one move in so many seconds.
	perTurn := saves.Tag{Name: "TimeControl", Value: fmt.Sprintf("1/%.0f", r.timePerTurn().Seconds())}
	if r.Days > 0 && !slices.Contains(record.Tags, perTurn) {
		record.Tags = append(record.Tags, perTurn)
	}
	pgn, err := formatRecord(record)
	return storedGame{round: round, result: record.Game.Outcome().Result, pgn: pgn}, err
}

func formatRecord(record *saves.Record) (string, error) {
	var pgn strings.Builder
	err := saves.Write(&pgn, record)
	return pgn.String(), err
}

// storeGame adds or replaces a game of a room. A game that has ended keeps its time of ending.
func storeGame(tx *querier, id roomID, game storedGame) error {
	if game.endedAt.IsZero() {
		game.endedAt = time.Now()
	}
	endedAt := sql.NullInt64{Int64: game.endedAt.Unix(), Valid: game.result != rules.Unfinished}
	return tx.exec(`
		INSERT INTO games (room_id, round, result, ended_at, pgn) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET result = excluded.result, ended_at = ifnull(ended_at, excluded.ended_at), pgn = excluded.pgn`,
		id, game.round, game.result, endedAt, game.pgn)
}

// newRecord returns the record of a room's first game, before any move.
func newRecord(r *room) (*saves.Record, error) {
	game, err := r.newGame()
	if err != nil {
		return nil, err
	}
	record := saves.NewRecord(game)
	record.Control = r.Control
	record.Remaining = [2]time.Duration{r.Control.Base, r.Control.Base}
	for color, s := range r.seats {
		record.Players[color] = saves.Player{Name: s.name, Level: s.level}
	}
	if r.tournament != 0 {
		record.Tags = []saves.Tag{{Name: "Event", Value: r.event.Title}, {Name: "Round", Value: strconv.Itoa(r.event.Round)}}
	}
	return record, nil
}

// startFirstGame stores the first game of a room whose seats are both taken.
// The first turn begins at the given uptime.
func startFirstGame(tx *querier, r *room, uptime time.Duration) error {
	record, err := newRecord(r)
	if err != nil {
		return err
	}
	record.Seed = rand.Uint64()
	stored, err := encodeGame(r, 0, record)
	if err != nil {
		return err
	}
	if err := storeGame(tx, r.id, stored); err != nil {
		return err
	}
	standing := table.StandingOf(record.Game)
	if r.tournament != 0 {
		standing.Notice = r.event.String() + "."
	}
	r.setStanding(standing, uptime)
	return storeStanding(tx, r)
}

// loadLatestRecord reads the latest game of a room that has started, hidden moves included.
func loadLatestRecord(q *querier, r *room) (*saves.Record, error) {
	pgn, err := queryValue[[]byte](q, "SELECT pgn FROM games WHERE room_id = ? AND round = ?", r.id, r.standing.Round)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errors.New("its record is missing")
	}
	if err != nil {
		return nil, err
	}
	record, err := saves.ReadAsReferee(pgn)
	if err != nil {
		return nil, err
	}
	// An imported record may give a player the name that is now another member's.
	for color, s := range r.seatsByColor() {
		record.Players[color].Name = s.name
	}
	return record, nil
}

// WritePGN writes the games that have a result, of the room that a code names.
func (g *Guest) WritePGN(w io.Writer, code string) error {
	r, err := g.findRoom(code)
	if err != nil {
		return err
	}
	if !g.mayEnter(r) {
		return errPrivate
	}
	games, err := queryAll(g.club.db.reader, scanValue[string], "SELECT pgn FROM games WHERE room_id = ? AND result <> 0 ORDER BY round", r.id)
	switch {
	case err != nil:
		return g.club.readError(err)
	case len(games) == 0 && r.standing.Aborted:
		return errAborted
	case len(games) == 0:
		return errUnfinished
	}
	_, err = io.WriteString(w, strings.Join(games, ""))
	return err
}
