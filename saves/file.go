package saves

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"errant/saves/pgn"
	"errant/saves/safefile"
)

// A File is where one game is saved. From its first Save until Close, no other
// program writes it.
type File struct {
	path   string
	lock   *safefile.Lock
	closed bool
}

// Path returns the file's place, though it may not exist yet.
func (f *File) Path() string { return f.path }

// Save replaces the file with the record, and returns once that is on the disk.
// After a failure the file is as it was, and Save may be tried again.
func (f *File) Save(r *Record) error {
	if f.closed {
		return inFile(f.path, fs.ErrClosed)
	}
	var err error
	if f.lock == nil {
		f.lock, err = safefile.TryLock(f.path)
	}
	if err == nil {
		err = f.lock.Write(r.format())
	}
	if cause := errors.Unwrap(err); cause != nil {
		return fmt.Errorf("%w: %s", cause, filepath.Dir(f.path)) // the player has never seen the file's name
	}
	return err
}

// Close lets other programs have the file.
func (f *File) Close() {
	if f.closed = true; f.lock != nil {
		f.lock.Release()
	}
}

// Create returns a new file for a record. Nothing is written until Save.
func (s *Store) Create(r *Record) *File {
	const randomLetters = 6 // for games begun in the same second
	name := fmt.Sprintf("%s-%s-%s.pgn", time.Now().Format("2006-01-02-150405"), r.Game.Variant(), strings.ToLower(rand.Text()[:randomLetters]))
	return &File{path: filepath.Join(s.dir, name)}
}

// Resume reads a game to go on with it, and returns the file to save it in.
// For a game that errant saved in this store, that is the file at path. Any
// other is left alone, and play goes on in a new file.
//
// If another running copy has the game, the error is ErrInUse, and the record
// is returned with it, to be shown but not played.
func (s *Store) Resume(path string) (*Record, *File, error) { return s.open(path, false) }

// Reopen is Resume for a game that may be over.
func (s *Store) Reopen(path string) (*Record, *File, error) { return s.open(path, true) }

func (s *Store) open(path string, evenIfOver bool) (*Record, *File, error) {
	var lock *safefile.Lock
	var lockErr error
	stored := s.Holds(path)
	if stored {
		lock, lockErr = safefile.TryLock(path) // before reading, so that no last move is missed
	}
	record, err := readOne(path, ReadOptions{stored: stored})
	if err == nil && !evenIfOver && record.Game.Outcome().Over() {
		err = ErrFinished
	}
	if lock != nil && err == nil && record.Reading.Saved {
		return record, &File{path: path, lock: lock}, nil
	}
	if lock != nil {
		lock.Release()
	}
	switch {
	case err != nil:
		return nil, nil, inFile(path, err)
	case errors.Is(lockErr, safefile.ErrLocked):
		return record, nil, ErrInUse
	}
	return record, s.Create(record), nil
}

// readOne reads a file of one game.
func readOne(path string, options ReadOptions) (*Record, error) {
	var written *pgn.Game
	for next, err := range scanFile(path, options.Encoding) {
		switch {
		case written != nil:
			return nil, ErrSeveralGames
		case err != nil:
			return nil, err
		}
		written = next
	}
	return interpret(written, options)
}
