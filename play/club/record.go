package club

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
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
	if r.days > 0 && !slices.Contains(record.Tags, perTurn) {
		record.Tags = append(record.Tags, perTurn)
	}
	var pgn strings.Builder
	err := saves.Write(&pgn, record)
	return storedGame{round: round, result: record.Game.Outcome().Result, pgn: pgn.String()}, err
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

// startFirstGame stores the first game of a room whose seats are both taken.
// White's turn begins at the given uptime.
func startFirstGame(tx *querier, r *room, uptime time.Duration) error {
	game, err := rules.NewGame(r.variant.Start())
	if err != nil {
		return err
	}
	record := saves.NewRecord(game)
	record.Control = r.control
	record.Remaining = [2]time.Duration{r.control.Base, r.control.Base}
	record.Seed = rand.Uint64()
	for color, s := range r.seats {
		record.Players[color] = saves.Player{Name: s.name, Level: s.level}
	}
	stored, err := encodeGame(r, 0, record)
	if err != nil {
		return err
	}
	if err := storeGame(tx, r.id, stored); err != nil {
		return err
	}
	r.setStanding(table.StandingOf(game), uptime)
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
	return saves.ReadAsReferee(pgn)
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
	games, err := queryAll(g.club.db.reader, scanValue[[]byte], "SELECT pgn FROM games WHERE room_id = ? AND result <> 0 ORDER BY round", r.id)
	switch {
	case err != nil:
		return g.club.readError(err)
	case len(games) == 0 && r.standing.Aborted:
		return errAborted
	case len(games) == 0:
		return errUnfinished
	}
	for _, pgn := range games {
		// An imported game may be in an earlier format, so each is written anew.
		record, err := saves.ReadAsReferee(pgn)
		if err != nil {
			return g.club.readError(fmt.Errorf("room %d: %w", r.id, err))
		}
		if err := saves.Write(w, record); err != nil {
			return err
		}
	}
	return nil
}
