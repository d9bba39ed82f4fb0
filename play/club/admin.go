package club

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"errant/rules"
	"errant/saves"
)

// Admin is the host's access to a server's database. It can be used while the server runs.
type Admin struct{ db *database }

// OpenAdmin opens the database in a server's folder. The caller must Close it.
func OpenAdmin(dir string) (*Admin, error) {
	path := filepath.Join(dir, DatabaseFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no database at %s: errant serve makes it at its first start", path)
	}
	db, err := openDatabase(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	version, err := db.schemaVersion()
	if err == nil && version < len(migrations()) {
		err = errors.New("it is not up to date: start errant serve first")
	}
	if err != nil {
		_ = db.close() // The first error says more.
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Admin{db: db}, nil
}

// Close releases the database.
func (a *Admin) Close() error { return a.db.close() }

// Backup writes a consistent copy of the database to a new file. The file appears
// only when it is complete.
func (a *Admin) Backup(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists already, and a backup replaces nothing", path)
	}
	// SQLite would read a relative name that starts with "file:" as a URI.
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".errant-backup-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if err := a.db.reader.exec("VACUUM INTO ?", draft.Name()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err := draft.Sync(); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// Export writes every game that has a result as PGN, in the order in which they
// ended. With withCodes each gets tags for its code and its number under that code.
// A game that cannot be read is left out, and reported at the end.
func (a *Admin) Export(w io.Writer, withCodes bool) error {
	var unreadable []error
	writeGame := func(rows *sql.Rows) error {
		var code Code
		var round int
		var pgn []byte
		if err := rows.Scan(&code, &round, &pgn); err != nil {
			return err
		}
		record, readErr := saves.ReadAsReferee(pgn)
		if readErr != nil {
			unreadable = append(unreadable, fmt.Errorf("game %d of %s was left out: %w", round+1, code, readErr))
			return nil
		}
		if withCodes {
			record.Tags = append(record.Tags,
				saves.Tag{Name: "ErrantCode", Value: code.String()},
				saves.Tag{Name: "ErrantNumber", Value: strconv.Itoa(round + 1)})
		}
		return saves.Write(w, record)
	}
	// The subquery sorts the ids alone, so that the records need not all be in memory.
	// Within one second it follows the order in which the games were rated.
	err := a.db.reader.forEach(writeGame, `
		WITH finished AS MATERIALIZED (
			SELECT games.id FROM games JOIN rooms ON rooms.id = room_id
			LEFT JOIN results ON results.code = rooms.code AND results.round = games.round
			WHERE games.result <> 0 ORDER BY ended_at, results.id, games.id LIMIT -1)
		SELECT code, games.round, pgn FROM finished CROSS JOIN games USING (id) CROSS JOIN rooms ON rooms.id = room_id`)
	if err != nil {
		return err
	}
	return errors.Join(unreadable...)
}

// OnlyGame stands for the number of a game in [Admin.Strike] if its code has just one result.
const OnlyGame = 0

// Strike takes a result out of the scores, and recomputes the ratings without it.
// The game's record stays. The games under one code are numbered from 1. It returns
// a description of the result, such as "game 1: ann v ben, 1-0".
func (a *Admin) Strike(typedCode string, number int) (string, error) {
	code, err := parseCode(typedCode)
	if err != nil || len(code) != gameCodeLength {
		return "", errors.New("that is not a game's code, which has 8 letters and digits")
	}
	var struck string
	err = a.db.write(func(tx *querier) error {
		matching, err := describeResults(tx, code, number)
		switch {
		case err != nil:
			return err
		case len(matching) == 0 && number != OnlyGame:
			return fmt.Errorf("game %d of %s has no result that counts", number, code)
		case len(matching) == 0:
			return fmt.Errorf("no result counts under the code %s", code)
		case len(matching) > 1:
			return fmt.Errorf("%s has %d results, so choose one with --game N:\n%s", code, len(matching), strings.Join(matching, "\n"))
		}
		struck = matching[0]
		if err := tx.exec("DELETE FROM results "+whereCodeAndNumber, code, number); err != nil {
			return err
		}
		return recomputeRatings(tx)
	})
	return struck, err
}

// whereCodeAndNumber selects the results under a code: the game with a number, or with 0 all of them.
const whereCodeAndNumber = "WHERE code = ?1 AND ?2 IN (0, round + 1)"

func describeResults(q *querier, code Code, number int) ([]string, error) {
	describe := func(rows *sql.Rows) (string, error) {
		var round int
		var white, black string
		var result rules.Result
		err := rows.Scan(&round, &white, &black, &result)
		return fmt.Sprintf("game %d: %s v %s, %s", round+1, white, black, result), err
	}
	return queryAll(q, describe, `
		SELECT round, w.name, b.name, result FROM results
		JOIN players AS w ON w.player = white JOIN players AS b ON b.player = black `+
		whereCodeAndNumber+" ORDER BY round", code, number)
}
