package saves

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"errant/internal/safefile"
	"errant/rules"
	"errant/saves/internal/pgn"
)

// ErrInUse means that another running copy is playing a game.
var ErrInUse = errors.New("another running copy of errant is playing this game")

// GamesDir returns the folder of the user's saved games.
func GamesDir() string { return filepath.Join(DataDir(), "games") }

// A Store is a folder of games, one to a file. Several programs may share it.
type Store struct{ dir string }

// NewStore returns the store in a folder, which is made when it is first needed.
func NewStore(dir string) *Store { return &Store{dir: dir} }

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.dir }

// A Listing names a file of the store.
type Listing struct {
	Path     string
	Modified time.Time
}

// List returns the store's files, the last played first, without reading them.
func (s *Store) List() ([]Listing, error) {
	entries, err := os.ReadDir(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	listings := make([]Listing, 0, len(entries))
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || name[0] == '.' || !strings.EqualFold(filepath.Ext(name), ".pgn") {
			continue
		}
		if info, err := entry.Info(); err == nil { // else it has just been deleted
			listings = append(listings, Listing{Path: filepath.Join(s.dir, name), Modified: info.ModTime()})
		}
	}
	slices.SortFunc(listings, func(a, b Listing) int {
		if order := b.Modified.Compare(a.Modified); order != 0 {
			return order
		}
		return cmp.Compare(b.Path, a.Path)
	})
	return listings, inFile(s.dir, err)
}

// A Summary is what anyone may know about a saved game.
type Summary struct {
	Listing
	Variant    rules.Variant
	Players    [2]Player
	Outcome    rules.Outcome
	MoveNumber int
}

// Summary returns the record's summary, with no Listing.
func (r *Record) Summary() Summary {
	view := r.Game.View(rules.Public)
	return Summary{Variant: view.Variant(), Players: r.Players, Outcome: view.Outcome(), MoveNumber: view.MoveNumber()}
}

// Summarize reads the file's first game. With an error, only the Listing is set.
func (l Listing) Summarize() (Summary, error) {
	for record, err := range ReadFile(l.Path, ReadOptions{}) {
		if err != nil {
			return Summary{Listing: l}, err
		}
		summary := record.Summary()
		summary.Listing = l
		return summary, nil
	}
	panic("ReadFile gives a record or an error")
}

// Newest returns the unfinished game that was played last.
func (s *Store) Newest() (Summary, bool) {
	summary, found, _ := s.Search()
	return summary, found
}

// Search is Newest, and also names the damaged files that it had to pass over.
func (s *Store) Search() (newest Summary, found bool, damaged []error) {
	listings, err := s.List()
	if err != nil {
		damaged = append(damaged, err)
	}
	for _, listing := range listings {
		if written, _, _ := firstGame(listing.Path); written != nil && written.Ending.Result != rules.Unfinished {
			continue // no need to play through it
		}
		summary, err := listing.Summarize()
		if err != nil {
			damaged = append(damaged, err)
		} else if !summary.Outcome.Over() {
			return summary, true, damaged
		}
	}
	return Summary{}, false, damaged
}

// firstGame scans a file's first game, and reports whether anything follows it.
func firstGame(path string) (first *pgn.Game, more bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	for written, err := range scan(file) {
		if first != nil {
			return first, true, nil
		}
		if err != nil {
			return nil, false, err
		}
		first = written
	}
	return first, false, nil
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
func (s *Store) Resume(path string) (*Record, *File, error) {
	var lock *safefile.Lock
	var lockErr error
	if s.Holds(path) {
		lock, lockErr = safefile.TryLock(path) // before reading, so that no last move is missed
	}
	record, ours, err := readOne(path)
	if lock != nil && err == nil && ours {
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

// ErrSeveralGames means that a file holds more than the one game that was wanted.
var ErrSeveralGames = errors.New("the file holds several games; open it to choose one")

// readOne reads a file of one game, and reports whether errant wrote it.
func readOne(path string) (record *Record, ours bool, err error) {
	written, more, err := firstGame(path)
	if err != nil {
		return nil, false, err
	}
	if record, err = interpret(written, ReadOptions{}); err == nil && more {
		err = ErrSeveralGames
	}
	_, ours = written.Tag(tagFormat)
	return record, ours, err
}

// Holds reports whether path names a file in the store's folder, by any route.
func (s *Store) Holds(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder, err := os.Stat(filepath.Dir(path))
	own, ownErr := os.Stat(s.dir)
	return err == nil && ownErr == nil && os.SameFile(folder, own)
}

// Delete removes a game from the store, unless it is being played.
func (s *Store) Delete(l Listing) error {
	lock, err := safefile.TryLock(l.Path)
	if errors.Is(err, safefile.ErrLocked) {
		return ErrInUse
	}
	if err == nil { // a full disk has no room for a lock, and is a good reason to delete
		defer lock.Release()
	}
	return inFile(l.Path, os.Remove(l.Path))
}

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
	if f.lock == nil {
		lock, err := safefile.TryLock(f.path)
		if err != nil {
			return err
		}
		f.lock = lock
	}
	return f.lock.Write(r.format())
}

// Close lets other programs have the file.
func (f *File) Close() {
	if f.closed = true; f.lock != nil {
		f.lock.Release()
	}
}
