package club

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"errant/saves"
)

// migrationFiles holds the steps that build the schema, in the order of their
// names. A released step never changes: add another. A database's user_version is
// the number of steps that it has had.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

func migrations() []string {
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql") // The pattern is valid.
	return names
}

// openOrCreateDatabase opens the database in a server's folder, and brings it up
// to date. A new database also receives the folder's files of the earlier formats.
func openOrCreateDatabase(dir string, log *slog.Logger) (*database, error) {
	path := filepath.Join(dir, DatabaseFile)
	// It holds codes and hidden moves. SQLite gives its other files the same mode.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	db, err := openDatabase(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := db.migrate(dir, log); err != nil {
		_ = db.close() // The first error says more.
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return db, nil
}

// migrate runs the missing steps and any import in one transaction, so that after
// a crash the next start simply begins again.
func (db *database) migrate(dir string, log *slog.Logger) error {
	steps := migrations()
	version, err := db.schemaVersion()
	if err != nil || version == len(steps) {
		return err
	}
	return db.write(func(tx *querier) error {
		for _, name := range steps[version:] {
			script, err := migrationFiles.ReadFile(name)
			if err != nil {
				return err
			}
			if _, err := db.writeConn.ExecContext(context.Background(), string(script)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		if version == 0 {
			if err := importFiles(tx, dir, log); err != nil {
				return fmt.Errorf("importing the earlier files: %w", err)
			}
		}
		return tx.exec(fmt.Sprintf("PRAGMA user_version = %d", len(steps))) // A pragma takes no parameters.
	})
}

// schemaVersion returns the number of migrations that the database has had. It
// fails if that is more than this program knows.
func (db *database) schemaVersion() (int, error) {
	version, err := queryValue[int](db.reader, "PRAGMA user_version")
	if err == nil && (version < 0 || version > len(migrations())) {
		err = saves.ErrNewerFormat
	}
	return version, err
}
