package saves

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"errant/rules/text"
	"errant/saves/pgn"
	"errant/saves/safefile"
)

// A File is where one game or study is saved. From its first Save until Close, no
// other running copy of errant writes it.
//
// A File never overwrites what it has not read. If another program has changed it,
// as one that syncs folders may, the File moves to a new name and both versions
// are kept. Whoever saves must therefore show [File.Notice] when that changes.
type File struct {
	store *Store
	path  string
	lock  *safefile.Lock // nil until it is needed
	// isStudy means that nobody is playing the game, so its hidden moves are not sealed.
	isStudy bool

	content []byte // what the file held when it was last read or written
	written bool   // content was written by this File
	// protection, if not empty, is the reason why the file at path must not be
	// replaced. The next Save goes to a new name.
	protection string
	notice     string
	closed     bool
}

// The reasons why a File moves to a new name. Each follows "the file".
const (
	changedOnDisk  = "changed on disk while it was open"
	lockedByOther  = "is open in another running copy"
	hasSkippedText = "has text that saving would lose"
)

// copySuffix comes between a file's original name and the random letters of its copy.
const copySuffix = "-copy-"

// Path returns the file's place, though it may not exist yet. Save and Close may change it.
func (f *File) Path() string { return f.path }

// Notice says in two sentences why the File has moved to a new name. It is empty
// if that has not happened.
func (f *File) Notice() string { return f.notice }

// Save replaces the file with the record, and returns once that is on the disk.
// After a failure the file is as it was, and Save may be tried again.
func (f *File) Save(r *Record) error { return f.SaveChapters([]*Record{r}) }

// SaveChapters is Save for the games of a study.
func (f *File) SaveChapters(chapters []*Record) error {
	if f.closed {
		return inFile(f.path, fs.ErrClosed)
	}
	var content []byte
	for _, chapter := range chapters {
		content = append(content, chapter.fileContent(f.isStudy)...)
	}
	err := f.write(content)
	if cause := errors.Unwrap(err); cause != nil {
		return fmt.Errorf("%w: %s", cause, filepath.Dir(f.path)) // the player has never seen the file's name
	}
	return err
}

// write saves data at the file's path or, if that would lose something, under a new name.
func (f *File) write(data []byte) error {
	if f.protection == "" {
		err := f.writeInPlace(data)
		switch {
		case errors.Is(err, safefile.ErrChanged):
			f.protection = changedOnDisk
		case errors.Is(err, safefile.ErrLocked):
			f.protection = lockedByOther
		default:
			return err
		}
	}
	return f.moveToCopy(data)
}

func (f *File) writeInPlace(data []byte) error {
	if f.lock == nil {
		lock, err := safefile.TryLock(f.path)
		if err != nil {
			return err
		}
		f.lock = lock
	}
	if err := f.lock.Replace(f.content, data); err != nil {
		return err
	}
	f.content = data
	f.written = true
	return nil
}

// moveToCopy saves data under a new name, which becomes the File's path.
func (f *File) moveToCopy(data []byte) error {
	name := filepath.Base(f.path)
	stem, _, _ := strings.Cut(strings.TrimSuffix(name, filepath.Ext(name)), copySuffix)
	moved := f.store.newFile(stem + copySuffix + randomLetters())
	if err := moved.writeInPlace(data); err != nil {
		moved.unlock()
		return err
	}
	moved.notice = fmt.Sprintf("The file %s, so both versions are kept. This one is now %s.", f.protection, text.Line(filepath.Base(moved.path)))
	moved.isStudy = f.isStudy
	f.unlock()
	*f = *moved
	return nil
}

// Remove deletes what Save has written, unless another program has changed it
// since. A later Save creates the file again.
func (f *File) Remove() error {
	if !f.written || f.closed {
		return nil
	}
	if err := f.lock.Remove(f.content); err != nil && !errors.Is(err, safefile.ErrChanged) {
		return err
	}
	f.content = nil
	f.written = false
	return nil
}

// Close lets other programs have the file. If one of them has overwritten the last
// Save, Close first saves that version again under a new name.
func (f *File) Close() {
	if f.closed {
		return
	}
	if f.lastSaveIsLost() {
		f.protection = changedOnDisk
		if err := f.moveToCopy(f.content); err != nil {
			f.notice = fmt.Sprintf("The file %s, and this version could not be kept: %v.", changedOnDisk, err)
		}
	}
	f.unlock()
	f.closed = true
}

// lastSaveIsLost reports whether another program has replaced the last Save with
// something that lacks a part of it. A game that was merely continued on another
// machine has lost nothing, and a file that was deleted is meant to be gone.
func (f *File) lastSaveIsLost() bool {
	if !f.written {
		return false
	}
	current, err := safefile.Read(f.path)
	if err == nil && (current == nil || slices.Equal(current, f.content)) {
		return false
	}
	if f.isStudy {
		return !studyIncludes(current, f.content)
	}
	ours, err := ReadAsReferee(f.content)
	if err != nil {
		return true
	}
	theirs, err := ReadAsReferee(current)
	return err != nil || !theirs.includes(ours)
}

// studyIncludes reports whether one version of a study has all that another has, chapter
// by chapter, with the names and tags.
func studyIncludes(version, other []byte) bool {
	theirs, _, _ := readChapters(Read(bytes.NewReader(version), studyOptions)) // what cannot be read counts as missing
	ours, _, err := readChapters(Read(bytes.NewReader(other), studyOptions))
	if err != nil || len(theirs) < len(ours) {
		return false
	}
	return slices.EqualFunc(theirs[:len(ours)], ours, func(their, our *Record) bool {
		lacksTag := slices.ContainsFunc(our.Tags, func(tag Tag) bool { return !slices.Contains(their.Tags, tag) })
		return !lacksTag && their.Players == our.Players && their.includes(our)
	})
}

// includes reports whether r has every move and comment of other, and its result if it has one.
func (r *Record) includes(other *Record) bool {
	if outcome := other.Game.Outcome(); outcome.Over() && outcome != r.Game.Outcome() {
		return false
	}
	return r.Game.Start() == other.Game.Start() && r.Tree().Root().includes(other.Tree().Root())
}

// includes reports whether the subtree at n has every move and comment of the subtree at other.
func (n *Node) includes(other *Node) bool {
	if !strings.Contains(n.Intro, other.Intro) ||
		!strings.Contains(n.Note.Comment, other.Note.Comment) ||
		!strings.Contains(n.Note.Glyphs, other.Note.Glyphs) {
		return false
	}
	for _, wanted := range other.children {
		matches := func(child *Node) bool { return child.action == wanted.action && child.includes(wanted) }
		if !slices.ContainsFunc(n.children, matches) {
			return false
		}
	}
	return true
}

func (f *File) unlock() {
	if f.lock != nil {
		f.lock.Release()
	}
}

// Create returns a new file for a record. Nothing is written until Save.
func (s *Store) Create(r *Record) *File {
	// The random letters separate games that begin in the same second.
	return s.newFile(fmt.Sprintf("%s-%s-%s", time.Now().Format("2006-01-02-150405"), r.Game.Variant(), randomLetters()))
}

// CreateNamed is Create for a study whose name, without its extension, the caller
// chooses. If Save finds the name taken, it uses a longer one that begins with it.
func (s *Store) CreateNamed(name string) *File {
	file := s.newFile(name)
	file.isStudy = true
	if content, err := safefile.Read(file.path); err != nil || content != nil {
		file.path = s.newFile(name + copySuffix + randomLetters()).path
	}
	return file
}

func (s *Store) newFile(name string) *File {
	return &File{store: s, path: filepath.Join(s.dir, name+".pgn")}
}

func randomLetters() string {
	const count = 6
	return strings.ToLower(rand.Text()[:count])
}

// Resume reads a game to go on with it, and returns the file to save it in.
// For a game that errant saved in this store, that is the file at path. Any
// other is left alone, and play goes on in a new file.
//
// If another running copy has the game, the error is ErrInUse, and the record
// is returned with it, to be shown but not played.
func (s *Store) Resume(path string) (*Record, *File, error) {
	record, file, err := s.Reopen(path)
	if record == nil || !record.Game.Outcome().Over() {
		return record, file, err
	}
	if file != nil {
		file.Close()
	}
	return nil, nil, inFile(path, ErrFinished)
}

// Reopen is Resume for a game that may be over.
func (s *Store) Reopen(path string) (*Record, *File, error) {
	if !s.Holds(path) {
		record, err := readSingleGame(path, ReadOptions{})
		if err != nil {
			return nil, nil, inFile(path, err)
		}
		return record, s.Create(record), nil
	}

	lock, lockErr := safefile.TryLock(path) // before reading, so that no last move is missed
	file := &File{store: s, path: path, lock: lock}
	record, err := file.read()
	if err == nil && lockErr == nil && record.Reading.Saved {
		return record, file, nil
	}
	file.Close()
	switch {
	case err != nil:
		return nil, nil, inFile(path, err)
	case errors.Is(lockErr, safefile.ErrLocked):
		return record, nil, ErrInUse
	}
	return record, s.Create(record), nil
}

// Edit reads the chapters of one of the store's studies, and returns the file to save
// changes in. The notes say what was dropped or left out; the file is then never replaced.
// Unlike Reopen it takes no lock until the first Save, so that several running copies can
// look at one study.
func (s *Store) Edit(path string) (chapters []*Record, file *File, notes []string, err error) {
	// The content is read first, as in File.read.
	content, contentErr := safefile.Read(path)
	chapters, notes, err = ReadStudy(path)
	if err := cmp.Or(err, inFile(path, contentErr)); err != nil {
		return nil, nil, nil, err
	}
	file = &File{store: s, path: path, isStudy: true, content: content}
	if len(notes) > 0 {
		file.protection = hasSkippedText
	}
	return chapters, file, notes, nil
}

var studyOptions = ReadOptions{stored: true, study: true}

// ReadStudy reads the chapters of a file in the folder of studies. The notes say what was
// dropped or left out. It fails only if no chapter can be read.
func ReadStudy(path string) (chapters []*Record, notes []string, err error) {
	return readChapters(interpretAll(scanFile(path, ""), studyOptions, path))
}

func readChapters(games iter.Seq2[*Record, error]) (chapters []*Record, notes []string, firstErr error) {
	number := 0
	for record, err := range games {
		number++
		if number > MaxChapters {
			notes = append(notes, fmt.Sprintf("a study has at most %d chapters, so the later ones are left out", MaxChapters))
			break
		}
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			notes = append(notes, fmt.Sprintf("chapter %d cannot be read, and is left out: %v", number, err))
			continue
		}
		chapters = append(chapters, record)
		notes = append(notes, record.Reading.Warnings...)
	}
	if len(chapters) == 0 {
		return nil, nil, firstErr
	}
	return chapters, notes, nil
}

// read returns the file's only game, and remembers the file's content.
func (f *File) read() (*Record, error) {
	// The content is read first. If the file changes before the game is read, the
	// next Save sees a change and keeps both versions.
	content, contentErr := safefile.Read(f.path)
	f.content = content
	record, err := readSingleGame(f.path, ReadOptions{stored: true})
	switch {
	case err != nil:
		return nil, err
	case contentErr != nil:
		return nil, contentErr
	case len(record.Reading.Warnings) > 0:
		f.protection = hasSkippedText
	}
	return record, nil
}

// readSingleGame reads a file that must hold exactly one game.
func readSingleGame(path string, options ReadOptions) (*Record, error) {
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
