package club

import (
	"database/sql"
	"errors"
	"io"
	"math"
	"time"

	"errant/play/study"
	"errant/rules"
	"errant/saves"
)

// ArchivePage is the most games that [Guest.Archive] returns at once.
const ArchivePage = 100

// joinSeatsByColor adds to a query of the table games its players' seats, as w and b.
const joinSeatsByColor = `
	CROSS JOIN rooms ON rooms.id = games.room_id
	CROSS JOIN seats AS w ON w.room_id = rooms.id AND w.number = games.round % 2
	CROSS JOIN seats AS b ON b.room_id = rooms.id AND b.number <> w.number `

// archiveGames adds the games that match a condition to the archive, if they have a
// result and are not private. Nothing else ever enters it, so it holds no secrets.
func archiveGames(tx *querier, condition string, args ...any) error {
	return tx.exec(`
		INSERT INTO archive (game_id, white, black) SELECT games.id, w.player, b.player FROM games`+joinSeatsByColor+`
		WHERE games.result <> 0 AND NOT private AND `+condition+` ORDER BY ended_at, games.id`, args...)
}

// An ArchivedGame is a finished game that was not private.
type ArchivedGame struct {
	// Number is higher for a game that ended later.
	Number int64
	Terms
	Event   Event
	Names   [2]string // by colour
	Result  rules.Result
	EndedAt time.Time
}

// Newest is the number from which [Guest.Archive] gives its first page.
const Newest = math.MaxInt64

// Archive returns a page of the games whose numbers are below a given one, the latest
// first. If a name is given, they are that member's.
func (g *Guest) Archive(name string, below int64) ([]ArchivedGame, error) {
	c := g.club
	var player member
	if name != "" {
		var err error
		player, err = findMember(c.db.reader, name)
		if err != nil {
			return nil, c.readError(err)
		}
	}
	games, err := archivePage(c.db.reader, player.id, below)
	return games, c.readError(err)
}

func archivePage(q *querier, player playerID, below int64) ([]ArchivedGame, error) {
	scan := func(rows *sql.Rows) (ArchivedGame, error) {
		var a ArchivedGame
		var variant, clock string
		var endedAt int64
		err := rows.Scan(&a.Number, &variant, &clock, &a.Days, &a.FEN, &a.Unrated, &a.Event.Code, &a.Event.Title, &a.Event.Round,
			&a.Names[rules.White], &a.Names[rules.Black], &a.Result, &endedAt)
		if err != nil {
			return a, err
		}
		a.EndedAt = time.Unix(endedAt, 0)
		return a, a.parseColumns(variant, clock)
	}
	numbers := "SELECT number, game_id FROM archive WHERE number < ?1"
	args := []any{below, ArchivePage}
	if player != "" {
		numbers += " AND white = ?3 UNION SELECT number, game_id FROM archive WHERE number < ?1 AND black = ?3"
		args = append(args, player)
	}
	return queryAll(q, scan, `
		SELECT page.number, variant, clock, days, fen, unrated, `+eventColumns+`,
			w.name, b.name, games.result, ended_at
		FROM (`+numbers+` ORDER BY number DESC LIMIT ?2) AS page
		CROSS JOIN games ON games.id = game_id`+joinSeatsByColor+`ORDER BY page.number DESC`, args...)
}

const errNotArchived refusalError = "the archive has no game with that number"

// ArchivedPGN returns the record of the archive's game with a number.
func (g *Guest) ArchivedPGN(number int64) (string, error) {
	pgn, err := queryValue[string](g.club.db.reader, "SELECT pgn FROM archive JOIN games ON id = game_id WHERE number = ?", number)
	if errors.Is(err, sql.ErrNoRows) {
		return "", errNotArchived
	}
	return pgn, g.club.readError(err)
}

// Replay opens the archive's game with a number, to be studied.
func (g *Guest) Replay(number int64) (*study.Replay, error) {
	pgn, err := g.ArchivedPGN(number)
	if err != nil {
		return nil, err
	}
	record, err := saves.ReadAsReferee([]byte(pgn))
	if err != nil {
		return nil, g.club.readError(err)
	}
	return study.NewReplay(record), nil
}

// WriteArchive writes the archive as PGN, the latest game first. If a name is given, it
// writes that member's games. No query stays open while it waits for w.
func (g *Guest) WriteArchive(w io.Writer, name string) error {
	for below := int64(Newest); ; {
		page, err := g.Archive(name, below)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, game := range page {
			below = game.Number
			pgn, err := g.ArchivedPGN(game.Number)
			if errors.Is(err, errNotArchived) { // It has just been deleted.
				continue
			}
			if err != nil {
				return err
			}
			if _, err := io.WriteString(w, pgn); err != nil {
				return err
			}
		}
	}
}
