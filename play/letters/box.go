package letters

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"errant/play/profile"
	"errant/rules/text"
	"errant/saves"
	"errant/saves/safefile"
)

// A Box is one user's folder of games by post.
type Box struct{ user *profile.Profile }

// NewBox returns a user's box. It is empty for a user whose games are not saved.
func NewBox(user *profile.Profile) *Box { return &Box{user: user} }

// An Entry is a game in the list of a box.
type Entry struct {
	saves.Summary
	Status
	game Copy
}

// A problem is a file of the box that the user should know about.
type problem struct {
	id      string // of the file's game, if that is known
	damaged bool
	err     error
}

// contents is all that a box holds.
type contents struct {
	// games has the last changed first. An id has several entries only if its files conflict.
	games    []Entry
	problems []problem
}

// scan reads every file of the box.
func (b *Box) scan() contents {
	var found contents
	if b.user.Post == nil {
		return found
	}
	byID := map[string][]Entry{}
	var entries []Entry
	for stored, err := range b.user.Post.Scan(nil) {
		if err == nil {
			if game, ok := Of(stored.Record); ok {
				entry := Entry{Summary: stored.Summary(), Status: game.Status(), game: game}
				entries = append(entries, entry)
				byID[entry.ID] = append(byID[entry.ID], entry)
				continue
			}
			err = errNotByPost(stored.Path)
		}
		content, _ := safefile.Read(stored.Path) // an unreadable file has no known id
		found.problems = append(found.problems, problem{id: findID(string(content)), damaged: true, err: err})
	}
	for _, entry := range entries {
		found.add(entry, byID[entry.ID])
	}
	return found
}

func errNotByPost(path string) error {
	return fmt.Errorf("%s is not a game by post, or has lost its tags", text.Line(path))
}

// add lists an entry, unless another file has all of its game. sameID has the entries with
// its id, the last changed first. There can be several after a folder has been synced.
func (c *contents) add(entry Entry, sameID []Entry) {
	changedLater := true
	for _, other := range sameID {
		if other.Path == entry.Path {
			changedLater = false
			continue
		}
		goesFurther := !entry.game.includes(other.game)
		if other.game.includes(entry.game) && (changedLater || goesFurther) {
			if !other.Over {
				err := fmt.Errorf("game %s has an older copy, which is not used and can be deleted: %s", entry.ID, text.Line(entry.Path))
				c.problems = append(c.problems, problem{id: entry.ID, err: err})
			}
			return
		}
	}
	if len(sameID) > 1 {
		if rivals := c.withID(entry.ID); len(rivals) > 0 {
			c.problems = append(c.problems, problem{id: entry.ID, err: errConflict(rivals[0], entry)})
		}
	}
	c.games = append(c.games, entry)
}

func errConflict(a, b Entry) error {
	return fmt.Errorf("game %s has two copies that differ, %s and %s: delete the wrong one", a.ID, text.Line(a.Path), text.Line(filepath.Base(b.Path)))
}

// includes reports whether c is the same player's copy as other, and has all its turns and any result.
func (c Copy) includes(other Copy) bool {
	game, otherGame := c.record.Game, other.record.Game
	if c.mySide() != other.mySide() || game.Start() != otherGame.Start() {
		return false
	}
	if otherGame.Outcome().Over() {
		return sameGame(game, otherGame)
	}
	otherTurns := turnsOf(otherGame)
	return commonTurns(turnsOf(game), otherTurns) == len(otherTurns)
}

func (c *contents) withID(id string) []Entry {
	var entries []Entry
	for _, entry := range c.games {
		if entry.ID == id {
			entries = append(entries, entry)
		}
	}
	return entries
}

// findByID returns the game with an id, and reports whether there is one. It returns an
// error if the game's files conflict, or if its only file is damaged.
func (c *contents) findByID(id string) (Entry, bool, error) {
	entries := c.withID(id)
	switch {
	case len(entries) == 1:
		return entries[0], true, nil
	case len(entries) > 1:
		return Entry{}, false, errConflict(entries[0], entries[1])
	}
	for _, p := range c.problems {
		if p.damaged && p.id == id {
			return Entry{}, false, fmt.Errorf("your copy of game %s is damaged: %w. Repair that file, or move it away and open your friend's latest letter", id, p.err)
		}
	}
	return Entry{}, false, nil
}

// warningsFor returns the problems that concern a game: its own, and those whose game is unknown.
func (c *contents) warningsFor(id string) []error {
	var warnings []error
	for _, p := range c.problems {
		if p.id == id || p.id == "" {
			warnings = append(warnings, p.err)
		}
	}
	return warnings
}

// Current lists the games that are running or have a letter to send, first those that wait
// for us. The warnings name damaged files, and games that have more than one file.
func (b *Box) Current() (games []Entry, warnings []error) {
	found := b.scan()
	var due, waiting []Entry
	for _, entry := range found.games {
		if entry.Due() {
			due = append(due, entry)
		} else if !entry.Over {
			waiting = append(waiting, entry)
		}
	}
	for _, p := range found.problems {
		warnings = append(warnings, p.err)
	}
	return slices.Concat(due, waiting), warnings
}

// An OpenGame is a copy with its file. No other running errant can change the game
// until it is closed.
type OpenGame struct {
	Copy
	// Warnings name any damaged files and other copies that concern the game.
	Warnings []error

	file *saves.File
	// newIn is the box that a new game is joining. It is nil once the game has been saved.
	newIn *Box
	// words are those of the mail that came last. unclear is not nil if that was not taken.
	words   []string
	unclear *UnclearError
}

// Save writes the game to its file.
func (g *OpenGame) Save() error {
	if g.newIn == nil {
		return g.file.Save(g.record)
	}
	// Another running errant may be starting the same game from the same letter.
	lock, err := safefile.TryLock(filepath.Join(g.newIn.user.Post.Dir(), g.id()))
	if errors.Is(err, safefile.ErrLocked) {
		return saves.ErrInUse
	}
	if err == nil { // otherwise the folder cannot be written, as saving will say
		defer lock.Release()
	}
	found := g.newIn.scan()
	if len(found.withID(g.id())) > 0 {
		return saves.ErrInUse
	}
	if err := g.file.Save(g.record); err != nil {
		return err
	}
	g.newIn = nil
	return nil
}

// Close releases the game's file without saving.
func (g *OpenGame) Close() { g.file.Close() }

// Open opens the game in one of the box's files, even if it is over.
func (b *Box) Open(path string) (*OpenGame, error) {
	found := b.scan()
	return b.open(path, &found)
}

func (b *Box) open(path string, found *contents) (*OpenGame, error) {
	record, file, err := b.user.Post.Reopen(path)
	if err != nil {
		return nil, err
	}
	game, ok := Of(record)
	if !ok {
		file.Close()
		return nil, errNotByPost(path)
	}
	return &OpenGame{Copy: game, Warnings: found.warningsFor(game.id()), file: file}, nil
}

// openByID opens the game with an id that the user has typed.
func (b *Box) openByID(id string) (*OpenGame, error) {
	found := b.scan()
	entry, ok, err := found.findByID(strings.ToLower(id))
	switch {
	case err != nil:
		return nil, err
	case !ok:
		return nil, errors.Join(append(found.warningsFor(""), fmt.Errorf("you have no game by post with the id %.20q", id))...)
	}
	return b.open(entry.Path, &found)
}

// Claim returns the game by post that a record belongs to, or nil for any other record.
// If the box has that game, the box's copy is played in place of the record. Unless it
// returns nil and no error, Claim takes over the record's file, which may be nil.
func (b *Box) Claim(record *saves.Record, file *saves.File) (*OpenGame, error) {
	game, isOurCopy := Of(record)
	if game.id() == "" || b == nil || b.user.Post == nil {
		return nil, nil
	}
	found := b.scan()
	entry, inBox, err := found.findByID(game.id())
	if err == nil && !inBox && !isOurCopy {
		return nil, nil // a letter of other people's game
	}
	if file != nil {
		file.Close()
	}
	switch {
	case err != nil:
		return nil, err
	case inBox:
		return b.open(entry.Path, &found)
	}
	return b.create(game), nil
}

// create gives a new game a file in the box. Nothing is written until Save.
func (b *Box) create(game Copy) *OpenGame {
	return &OpenGame{Copy: game, file: b.user.Post.Create(game.record), newIn: b}
}
