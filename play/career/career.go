// Package career is a player's record: the games that they have finished, and
// what follows from them. That is a rating and a ladder in each game against the
// computer, and a score between each two people who share the keyboard.
//
// Only the games are stored, each once. All else is worked out from them, which
// is why running copies can merge their records.
package career

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"errant/play/letters"
	"errant/play/profile"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
	"errant/saves/jsonfile"
)

// A Career is one user's record. It starts empty: see [Career.Load] and
// [Career.CatchUp]. It is safe for concurrent use.
type Career struct {
	user *profile.Profile
	// usual is the game to suggest until one has been played.
	usual rules.Variant

	catchingUp chan struct{} // a lock that need not be waited for to the end
	caughtUp   bool

	mu        sync.Mutex
	file      *jsonfile.File[recordFile]
	loaded    bool
	warning   error
	standings map[rules.Variant]*Standing // worked out since the last change
}

// New returns a user's record, and reads nothing yet.
func New(user *profile.Profile) *Career {
	usual, _ := rules.ParseVariant(user.Settings.Variant)
	return &Career{user: user, usual: usual.Game(), catchingUp: make(chan struct{}, 1), file: format.At(user.RecordPath)}
}

// Load reads the record afresh, with what other running copies have added.
func (c *Career) Load() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.load()
}

func (c *Career) load() {
	if err := c.file.Load(); err != nil {
		c.warning = err
	}
	c.loaded, c.standings = true, nil
}

// Loaded reports whether the record has been read.
func (c *Career) Loaded() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.loaded
}

// Warning says why the record is not being saved, if it is not.
func (c *Career) Warning() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.warning
}

// change is called with the lock held.
func (c *Career) change(edit func(*recordFile)) {
	c.warning, c.standings = c.file.Change(edit), nil
}

// CatchUp is Load, and once in a run it also counts the library's finished games
// that the record lacks. Those are not rated. The first time it reads the whole
// library, so a screen calls it in the background.
func (c *Career) CatchUp(ctx context.Context) {
	c.Load()
	select {
	case c.catchingUp <- struct{}{}:
		defer func() { <-c.catchingUp }()
	case <-ctx.Done():
		return
	}
	if c.caughtUp || c.user.Games == nil {
		return
	}
	var names []string
	var found []game
	for _, listing := range c.unseen() {
		if ctx.Err() != nil {
			return
		}
		if record := read(listing); record != nil && record.Game.Outcome().Over() {
			names = append(names, filepath.Base(listing.Path))
			// Two people's game was not played here if it came by post, or errant did not save it.
			_, byPost := letters.Of(record)
			if g, counts := gameOf(record); counts && (g.Computer != "" || record.Reading.Saved && !byPost) {
				g.Found = true
				found = append(found, g)
			}
		}
	}
	if c.caughtUp = true; len(names) > 0 {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.change(func(f *recordFile) { f.addFound(found, names) })
	}
}

// unseen lists the library's files that are not known to be finished, the oldest first.
func (c *Career) unseen() []saves.Listing {
	listings, _ := c.user.Games.List() // the library's own screen reports its faults
	slices.Reverse(listings)
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(listings, func(l saves.Listing) bool {
		_, seen := slices.BinarySearch(c.file.Value.Seen, filepath.Base(l.Path))
		return seen
	})
}

// read returns a file's first game, as the library does, or nil if it is damaged.
func read(listing saves.Listing) *saves.Record {
	for record, err := range saves.ReadFile(listing.Path, saves.ReadOptions{}) {
		if err == nil {
			return record
		}
		break
	}
	return nil
}

// Count adds a game that has just ended at this keyboard, unless it has ended
// before: its first result stands. It returns nil for a game that has no place in
// the record.
func (c *Career) Count(record *saves.Record) *Result {
	g, counts := gameOf(record)
	if !counts {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.load()
	var added bool
	c.change(func(f *recordFile) { added = f.add(g) })
	return resultOf(g, c.file.Value.Games, added)
}

// Counted reports whether the game on these terms is in the record.
func (c *Career) Counted(t terms.Terms) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.file.Value.index(t.ID) >= 0
}

// Standing returns the record against the computer in a game. It must not be changed.
func (c *Career) Standing(variant rules.Variant) *Standing {
	c.mu.Lock()
	defer c.mu.Unlock()
	if variant = variant.Game(); c.standings == nil {
		c.standings = map[rules.Variant]*Standing{}
	}
	if c.standings[variant] == nil {
		c.standings[variant] = standingOf(variant, c.file.Value.Games)
	}
	return c.standings[variant]
}
