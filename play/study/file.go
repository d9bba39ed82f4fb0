package study

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"errant/saves"
	"errant/saves/safefile"
)

// A file is where the work on one game is saved, among the library's studies. It
// is named for the game as that was opened, which so finds its study again.
type file struct {
	isNew   bool
	problem error // with the last save; for the study's own goroutine

	unsaved atomic.Pointer[version]

	mu    sync.Mutex // held while writing
	path  string
	found []byte // what the path held when it was read
	lock  *safefile.Lock
}

// A version is what the file should hold: a record or, for nil, nothing at all.
type version struct{ record *saves.Record }

// openFile returns the file for a game's study, and the record to work on: the
// one in the file if there is any. The file is nil where studies are not kept.
func openFile(studies *saves.Store, replay *Replay) (*file, *saves.Record) {
	if studies == nil {
		return nil, replay.record
	}
	f := &file{path: replay.Path}
	if !replay.kept {
		sum := sha256.New()
		_ = saves.Write(sum, replay.record) // a hash never fails
		f.path = filepath.Join(studies.Dir(), fmt.Sprintf("%s-%.6x.pgn", replay.record.Game.Variant(), sum.Sum(nil)))
	}
	content, err := os.ReadFile(f.path)
	if f.isNew = errors.Is(err, fs.ErrNotExist); err == nil {
		for record, err := range saves.Read(bytes.NewReader(content), saves.ReadOptions{}) {
			if err == nil {
				if f.found = content; replay.kept {
					return f, replay.record
				}
				return f, record
			}
		}
	}
	return f, replay.record
}

// save has the work written in the background. A new study that has been wholly
// undone leaves no file.
func (s *Study) save() {
	f := s.file
	if f == nil {
		return
	}
	latest := &version{}
	if len(s.edits) > 0 || !f.isNew {
		latest.record = s.whole.tree.Record()
	}
	f.unsaved.Store(latest)
	s.spawn(func(_ context.Context, report func(func())) {
		err := f.flush()
		report(func() { f.problem = err })
	})
}

// Saved reports whether there is work in the library, or why the latest is not.
func (s *Study) Saved() (bool, error) {
	if s.file == nil {
		return false, nil
	}
	return len(s.edits) > 0 || s.file.found != nil, s.file.problem
}

// flush writes the newest version, if nothing has yet. After a failure it may be tried again.
func (f *file) flush() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	latest := f.unsaved.Load()
	if latest == nil {
		return nil
	}
	err := f.claim()
	if err == nil && latest.record != nil {
		var pgn bytes.Buffer
		_ = saves.Write(&pgn, latest.record) // a Buffer never fails
		err = f.lock.Write(pgn.Bytes())
	} else if err == nil {
		_ = os.Remove(f.path) // it may never have been written
	}
	if err == nil {
		f.unsaved.CompareAndSwap(latest, nil)
	}
	return err
}

// claim takes the right to write. If another running copy has the study or has
// changed it, or it cannot be read, this work goes to a file of its own.
func (f *file) claim() (err error) {
	if f.lock != nil {
		return nil
	}
	if f.lock, err = safefile.TryLock(f.path); err == nil {
		if now, _ := os.ReadFile(f.path); bytes.Equal(now, f.found) {
			return nil
		}
		f.lock.Release()
	} else if !errors.Is(err, safefile.ErrLocked) {
		return err
	}
	f.path = strings.TrimSuffix(f.path, ".pgn") + "-" + strings.ToLower(rand.Text()[:4]) + ".pgn"
	f.lock, err = safefile.TryLock(f.path)
	return err
}

func (f *file) close() {
	_ = f.flush() // a failure has been on the screen since the change
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.unsaved.Store(nil); f.lock != nil {
		f.lock.Release()
	}
}
