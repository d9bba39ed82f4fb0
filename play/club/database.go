package club

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime/debug"
	"time"
)

// DatabaseFile is the name of the SQLite file in a server's folder.
const DatabaseFile = "errant.db"

const (
	// readConnections is how many queries can run at once, beside the writes.
	readConnections = 4
	// maxBatch is the most writes that share one transaction.
	maxBatch = 256
	// busyTimeout is how long a write waits for one by another process, such as a host's command.
	busyTimeout = 30 * time.Second
)

// A database is an open SQLite file. Any goroutine may read it. One goroutine
// makes all the writes, and commits those that are waiting together, so that they
// share one sync of the disk.
type database struct {
	pool *sql.DB
	// reader sees only what has been committed.
	reader *querier

	writeConn *sql.Conn
	writer    *querier
	writes    chan *pendingWrite
	closing   chan struct{} // closed to stop the writing goroutine
	stopped   chan struct{} // closed when it has stopped
}

type pendingWrite struct {
	change func(tx *querier) error
	err    error
	done   chan struct{}
}

// openDatabase opens a file that exists, though it may be empty.
func openDatabase(path string) (*database, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	options := url.Values{
		"mode": {"rw"},
		"_pragma": {
			fmt.Sprintf("busy_timeout(%d)", busyTimeout.Milliseconds()),
			"journal_mode(WAL)",
			"synchronous(FULL)",
			"fullfsync(ON)", // On macOS a plain fsync does not flush the disk's cache.
			"foreign_keys(ON)",
			"temp_store(MEMORY)",          // A commit must not depend on room in /tmp.
			"journal_size_limit(8388608)", // The log shrinks again after a large transaction.
		},
	}
	source := url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}
	pool, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(readConnections + 1)
	pool.SetMaxIdleConns(readConnections)
	writeConn, err := pool.Conn(context.Background())
	if err != nil {
		pool.Close()
		return nil, err
	}
	db := &database{
		pool:      pool,
		reader:    &querier{target: pool},
		writeConn: writeConn,
		writer:    &querier{target: writeConn},
		writes:    make(chan *pendingWrite),
		closing:   make(chan struct{}),
		stopped:   make(chan struct{}),
	}
	go db.runWrites()
	return db, nil
}

// close waits for the transaction in progress. Later writes fail with errClosed.
func (db *database) close() error {
	close(db.closing)
	<-db.stopped
	db.writer.closeStatements()
	db.writeConn.Close()
	return db.pool.Close()
}

// write makes a change as a whole or not at all, and returns once it is on the
// disk. If change returns an error, what it did is undone. The change holds up all
// other writes, so it must not wait for anything but its own statements.
func (db *database) write(change func(tx *querier) error) error {
	w := &pendingWrite{change: change, done: make(chan struct{})}
	select {
	case db.writes <- w:
		<-w.done
		return w.err
	case <-db.closing:
		return errClosed
	}
}

func (db *database) runWrites() {
	defer close(db.stopped)
	for {
		select {
		case <-db.closing:
			return
		case first := <-db.writes:
			batch := db.collectBatch(first)
			err := db.commitBatch(batch)
			for _, w := range batch {
				// This replaces a refusal too, which may have rested on a write that is now undone.
				if err != nil {
					w.err = err
				}
				close(w.done)
			}
		}
	}
}

// collectBatch adds to a write the others that are already waiting.
func (db *database) collectBatch(first *pendingWrite) []*pendingWrite {
	batch := []*pendingWrite{first}
	for len(batch) < maxBatch {
		select {
		case next := <-db.writes:
			batch = append(batch, next)
		default:
			return batch
		}
	}
	return batch
}

// commitBatch runs writes in one transaction. It returns an error only if the
// whole transaction has failed.
func (db *database) commitBatch(batch []*pendingWrite) (err error) {
	defer func() {
		if err != nil {
			_ = db.writer.exec("ROLLBACK") // This fails if SQLite has rolled back by itself.
		}
	}()
	if err := db.writer.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	for _, w := range batch {
		if err := db.runInSavepoint(w); err != nil {
			return err
		}
	}
	return db.writer.exec("COMMIT")
}

// runInSavepoint runs one write of a batch. If the write fails, this sets its error
// and undoes it alone. It returns an error only if the transaction is lost.
func (db *database) runInSavepoint(w *pendingWrite) error {
	if err := db.writer.exec("SAVEPOINT one_write"); err != nil {
		return err
	}
	w.err = runChange(w.change, db.writer)
	if w.err != nil {
		// After some errors, such as a full disk, SQLite ends the whole transaction.
		if err := db.writer.exec("ROLLBACK TO one_write"); err != nil {
			return errors.Join(w.err, err)
		}
	}
	return db.writer.exec("RELEASE one_write")
}

// runChange turns a panic into an error, so that one game cannot end the server.
func runChange(change func(tx *querier) error, tx *querier) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return change(tx)
}
