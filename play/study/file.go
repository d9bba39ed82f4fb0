package study

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"errant/play/compose"
	"errant/rules/text"
	"errant/saves"
)

// A studyFile saves a study among the library's studies. The writing
// is done in the background, and only the latest version is written.
type studyFile struct {
	// These fields belong to the study's own goroutine.
	existed bool   // the study was read from the file
	lastErr error  // of the latest save
	notice  string // the latest notice of the file that has been shown

	unsaved atomic.Pointer[fileVersion]

	mu   sync.Mutex // guards file
	file *saves.File
}

// A fileVersion is what the file should hold. No chapters mean no file at all.
type fileVersion struct{ chapters []*saves.Record }

// openStudyFile returns the file for a study, and the chapters to work on: the saved
// study's if there is one, and otherwise the replay's. The notes tell the player what
// was found. The file is nil if studies is.
func openStudyFile(studies *saves.Store, replay *Replay) (f *studyFile, chapters []*saves.Record, notes []string) {
	if studies == nil {
		return nil, replay.records(), replay.Notes
	}
	if replay.isBlank {
		name := "study-" + time.Now().Format("2006-01-02-150405")
		return &studyFile{file: studies.CreateNamed(name)}, replay.records(), nil
	}
	name := studyName(replay.records())
	isSaved := replay.isSavedStudy || replay.Path != "" && studies.Holds(replay.Path)
	paths := []string{replay.Path}
	if !isSaved {
		paths = versionsOf(studies, name)
	}
	for i, path := range paths {
		chapters, file, fileNotes, err := studies.Edit(path)
		if err != nil {
			notes = append(notes, fmt.Sprintf("a study of this game cannot be read, and is left as it is: %v", err))
			continue
		}
		if isSaved {
			return &studyFile{file: file, existed: true}, chapters, fileNotes
		}
		notes = append(notes, "this is your own version, from Saved games")
		if older := len(paths) - i - 1; older > 0 {
			notes = append(notes, "that also has "+text.Count(older, "older version"))
		}
		return &studyFile{file: file, existed: true}, chapters, slices.Concat(notes, fileNotes, replay.Notes)
	}
	return &studyFile{file: studies.CreateNamed(name)}, replay.records(), append(notes, replay.Notes...)
}

// studyName returns the name of the study of some games: the first one's variant and a hash
// of them all. That is how they find their study again, wherever they were opened from.
func studyName(records []*saves.Record) string {
	hash := records[0].Digest()
	for _, record := range records[1:] {
		next := record.Digest()
		hash = sha256.Sum256(append(hash[:], next[:]...))
	}
	return fmt.Sprintf("%s-%x", records[0].Game.Variant(), hash[:6])
}

// versionsOf returns the paths of the studies whose names begin with name, the last
// changed first. There are several after a conflict, because both errant and the
// programs that sync folders name a copy by adding to the original's name.
func versionsOf(studies *saves.Store, name string) (paths []string) {
	listings, _ := studies.List() // if the folder cannot be read, the first save says so
	for _, listing := range listings {
		if strings.HasPrefix(filepath.Base(listing.Path), name) {
			paths = append(paths, listing.Path)
		}
	}
	return paths
}

// save writes the study in the background. A new study whose edits have all been
// undone leaves no file.
func (s *Study) save() {
	f := s.file
	if f == nil {
		return
	}
	latest := &fileVersion{}
	if len(s.edits) > 0 || f.existed {
		for _, chapter := range s.chapters {
			if chapter.saved == nil {
				chapter.saved = chapter.tree.Record()
			}
			latest.chapters = append(latest.chapters, chapter.saved)
		}
	}
	f.unsaved.Store(latest)
	s.Stream(s.ctx, func(_ context.Context, report func(func())) {
		notice, err := f.flush()
		report(func() {
			f.lastErr = err
			if notice != "" && notice != f.notice {
				f.notice = notice
				s.Say(compose.Warning, notice)
			}
		})
	})
}

// Saved reports whether the library has a study of the game, and why the latest
// change is not in it, if it is not.
func (s *Study) Saved() (bool, error) {
	if s.file == nil {
		return false, nil
	}
	return len(s.edits) > 0 || s.file.existed, s.file.lastErr
}

// flush writes the latest version, unless that is done already, and returns the
// file's [saves.File.Notice]. After a failure it may be tried again.
func (f *studyFile) flush() (notice string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	latest := f.unsaved.Load()
	switch {
	case latest == nil:
	case latest.chapters == nil:
		err = f.file.Remove()
	default:
		err = f.file.SaveChapters(latest.chapters)
	}
	if err == nil {
		f.unsaved.CompareAndSwap(latest, nil)
	}
	return f.file.Notice(), err
}

// close writes what is unsaved and releases the file. It returns a notice of the
// file that has not been shown yet, or "".
func (f *studyFile) close() (notice string) {
	_, _ = f.flush() // a failure has been on the screen since the change
	f.mu.Lock()
	defer f.mu.Unlock()
	f.unsaved.Store(nil)
	f.file.Close()
	if f.file.Notice() == f.notice {
		return ""
	}
	f.notice = f.file.Notice()
	return f.notice
}
