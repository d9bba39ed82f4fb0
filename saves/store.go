package saves

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"errant/rules"
	"errant/saves/safefile"
)

// The reasons why an undamaged file cannot be resumed.
var (
	ErrInUse        = errors.New("another running copy of errant is playing this game")
	ErrFinished     = errors.New("this game is over; open it to play on from an earlier move")
	ErrSeveralGames = errors.New("the file holds several games; open it to choose one")
)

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
func (s *Store) List() ([]Listing, error) { return s.Latest(math.MaxInt) }

// Latest is List for at most the n games that were begun last. It selects them by
// their names, which begin with the date, and so is quick in a folder of thousands.
func (s *Store) Latest(n int) ([]Listing, error) {
	names, err := s.fileNames()
	if len(names) > n {
		slices.Sort(names)
		names = names[len(names)-max(n, 0):]
	}
	listings := make([]Listing, 0, len(names))
	for _, name := range names {
		path := filepath.Join(s.dir, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			listings = append(listings, Listing{Path: path, Modified: info.ModTime()})
		}
	}
	slices.SortFunc(listings, func(a, b Listing) int {
		return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(b.Path, a.Path))
	})
	return listings, inFile(s.dir, err)
}

// fileNames lists the PGN files in the folder that are not hidden.
func (s *Store) fileNames() ([]string, error) {
	folder, err := os.Open(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	names, err := folder.Readdirnames(-1)
	return slices.DeleteFunc(names, func(name string) bool {
		return name[0] == '.' || !strings.EqualFold(filepath.Ext(name), ".pgn")
	}), err
}

// A Summary is what anyone may know about a saved game.
type Summary struct {
	Listing
	Variant    rules.Variant
	Players    [2]Player
	Outcome    rules.Outcome
	MoveNumber int
	Position   rules.Setup // the last, as anyone may know it
}

// Summary returns the record's summary, with no Listing.
func (r *Record) Summary() Summary {
	view := r.Game.View(rules.Public)
	return Summary{Variant: view.Variant(), Players: r.Players, Outcome: view.Outcome(), MoveNumber: view.MoveNumber(), Position: view.Setup()}
}

// Summarize reads the file's first game. With an error, only the Listing is set.
func (l Listing) Summarize() (Summary, error) {
	record, err := AsReferee(First(l.games())) // a Summary holds no secret
	if err != nil {
		return Summary{Listing: l}, err
	}
	return StoredGame{Listing: l, Record: record}.Summary(), nil
}

func (l Listing) games() iter.Seq2[*Record, error] {
	return ReadFile(l.Path, ReadOptions{stored: true})
}

// A StoredGame is a game of a store, with the file that it was read from.
type StoredGame struct {
	Listing
	Record *Record
}

// Summary returns the record's summary, with the Listing.
func (g StoredGame) Summary() Summary {
	summary := g.Record.Summary()
	summary.Listing = g.Listing
	return summary
}

// Scan reads the store's games, the last changed file first. If wanted is not nil,
// it reads only the files that wanted accepts.
//
// A damaged game gives an error that names its file, with only the Listing set, and
// the scan goes on. So does a folder that cannot be listed, with nothing set. A
// running game with secrets gives a [RunningGameError], as in [Read].
func (s *Store) Scan(wanted func(Listing) bool) iter.Seq2[StoredGame, error] {
	return func(yield func(StoredGame, error) bool) {
		listings, err := s.List()
		if err != nil && !yield(StoredGame{}, err) {
			return
		}
		for _, listing := range listings {
			if wanted != nil && !wanted(listing) {
				continue
			}
			for record, err := range listing.games() {
				if !yield(StoredGame{Listing: listing, Record: record}, err) {
					return
				}
			}
		}
	}
}

// Newest returns the unfinished game that was played last, and the errors of the
// damaged files that it had to skip.
func (s *Store) Newest() (newest Summary, found bool, damaged []error) {
	for game, err := range s.Scan(Listing.MayBeUnfinished) {
		game.Record, err = AsReferee(game.Record, err) // a Summary holds no secret
		if err != nil {
			damaged = append(damaged, err)
			continue
		}
		if summary := game.Summary(); !summary.Outcome.Over() {
			return summary, true, damaged
		}
	}
	return Summary{}, false, damaged
}

// MayBeUnfinished is false if the file's Result tag says that its game is over. It
// reads only the top of the file, since there may be thousands.
func (l Listing) MayBeUnfinished() bool {
	file, err := os.Open(l.Path)
	if err != nil {
		return true
	}
	defer file.Close()
	var top [512]byte
	n, _ := file.Read(top[:]) // a file that cannot be read is not known to be finished
	_, result, _ := bytes.Cut(top[:n], []byte("\n["+tagResult+` "`))
	return !bytes.HasPrefix(result, []byte("0")) && !bytes.HasPrefix(result, []byte("1"))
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
	// Any other failure to lock is ignored: a full disk has no room for a lock file,
	// and is a good reason to delete a game.
	if err == nil {
		defer lock.Release()
	}
	return inFile(l.Path, os.Remove(l.Path))
}
