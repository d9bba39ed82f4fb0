// Package career is a player's record: the games that they have finished, and
// what follows from them. That is a rating and a ladder in each variant against the
// computer, and a score between each two people who share the keyboard.
//
// Only the list of games is stored, and everything else is computed from it. So the
// records of two running copies, or of two machines, merge by joining their lists.
package career

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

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
	user     *profile.Profile
	analysed *AnalysisLog

	// scanLock is held while the library is scanned, and guards scanned. It is a
	// channel so that waiting for it can be cancelled.
	scanLock chan struct{}
	scanned  bool

	mu        sync.Mutex // guards the rest
	file      *jsonfile.File[recordFile]
	loaded    bool
	warning   error
	standings map[rules.Variant]*Standing // a cache, cleared by every change
	justEnded map[string]bool             // ids that MarkEnded has seen and Count has not
}

// New returns a user's record, and reads nothing yet.
func New(user *profile.Profile) *Career {
	return &Career{
		user:      user,
		analysed:  NewAnalysisLog(user),
		scanLock:  make(chan struct{}, 1),
		file:      format.At(user.RecordPath),
		justEnded: map[string]bool{},
	}
}

// Load reads the record again, with what other running copies have added.
func (c *Career) Load() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.load()
}

// load is Load with c.mu held.
func (c *Career) load() {
	if err := c.file.Load(); err != nil {
		c.warning = err
	}
	c.loaded = true
	c.standings = nil
}

// Loaded reports whether the record has been read.
func (c *Career) Loaded() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.loaded
}

// Warning says why the record is not being saved, or is nil.
func (c *Career) Warning() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.warning
}

// add saves games and the names of their files in the record. c.mu must be held.
func (c *Career) add(games []countedGame, fileNames []string) {
	c.warning = c.file.Change(func(f *recordFile) {
		f.add(games, fileNames)
		f.upgraded = false
	})
	c.loaded = true
	c.standings = nil
}

// CatchUp is Load, and once in a run it also counts the library's games that the
// record lacks: those that came from another machine, or ended just before a crash.
// The first time it reads the whole library, so a screen calls it in the background.
func (c *Career) CatchUp(ctx context.Context) {
	c.Load()
	select {
	case c.scanLock <- struct{}{}:
		defer func() { <-c.scanLock }()
	case <-ctx.Done():
		return
	}
	if c.scanned || c.user.Games == nil {
		return
	}

	var games []countedGame
	var finishedFiles []string
	for stored, err := range c.user.Games.Scan(c.isUnseen) {
		if ctx.Err() != nil {
			return
		}
		// A running game may have ended once, before a turn was undone. Only its tags are used.
		stored.Record, err = saves.AsReferee(stored.Record, err)
		if err != nil {
			continue // the library's own screen reports damaged files
		}
		if stored.Record.Game.Outcome().Over() {
			finishedFiles = append(finishedFiles, filepath.Base(stored.Path))
		}
		if g, counts := c.entryOfFile(stored); counts {
			games = append(games, g)
		}
	}
	c.scanned = true

	c.mu.Lock()
	defer c.mu.Unlock()
	// A record in format 1 has no snapshot yet, so it is saved even with nothing new.
	if len(games) > 0 || len(finishedFiles) > 0 || c.file.Value.upgraded {
		c.add(games, finishedFiles)
	}
}

// isUnseen reports whether a file of the library is not yet known to hold a finished game.
func (c *Career) isUnseen(listing saves.Listing) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, seen := slices.BinarySearch(c.file.Value.Seen, filepath.Base(listing.Path))
	return !seen
}

// entryOfFile returns the entry of a game in the library. It returns false if the
// game has never ended, or has no place in the record.
func (c *Career) entryOfFile(stored saves.StoredGame) (countedGame, bool) {
	record := stored.Record
	ending := terms.Of(record).FirstEnding
	if ending.IsZero() {
		if !record.Game.Outcome().Over() {
			return countedGame{}, false
		}
		// Earlier releases did not note the ending. The file was last written then.
		c.applyRatingRules(record)
		ending = endingOf(record, stored.Modified)
	}
	g, counts := entryOf(record, ending)
	if g.Computer != "" {
		return g, counts
	}
	// A game between two people was not played here if it went by post, or errant did not save it.
	_, byPost := letters.Of(record)
	return g, counts && record.Reading.Saved && !byPost
}

// applyRatingRules makes a game that has just ended unrated, if it was analysed
// while it ran, or ended before both sides had moved.
func (c *Career) applyRatingRules(record *saves.Record) {
	if c.analysed.has(terms.Of(record).ID) {
		terms.Unrate(record, terms.Analysed)
	}
	if !bothSidesMoved(record.Game) {
		terms.Unrate(record, terms.EndedEarly)
	}
}

// MarkEnded writes into the tags of a game that has just ended all that is needed to
// rate it. It is called before the game's last save, so that the file is enough if
// the program is killed before [Career.Count]. It leaves a game that ended before as it is.
func (c *Career) MarkEnded(record *saves.Record) {
	if t := terms.Of(record); t.ID == "" || !t.FirstEnding.IsZero() {
		return
	}
	c.applyRatingRules(record)

	c.mu.Lock()
	defer c.mu.Unlock()
	ended := time.Now()
	// The game comes after all that are known, even if a clock has been wrong.
	if games := c.file.Value.Games; len(games) > 0 && !ended.After(games[len(games)-1].Ended) {
		ended = games[len(games)-1].Ended.Add(time.Millisecond)
	}
	t := terms.Of(record)
	t.FirstEnding = endingOf(record, ended)
	t.Write(record)
	c.justEnded[t.ID] = true
}

// Count adds a game that has just ended at this keyboard, and says what that did to
// the record. If the game has ended before, its first result stands. Count returns
// nil for a game that has no id, or no place in the record.
func (c *Career) Count(record *saves.Record) *Result {
	c.MarkEnded(record) // unless the caller has done so
	ending := terms.Of(record).FirstEnding
	g, counts := entryOf(record, ending)
	if ending.IsZero() || !counts {
		return nil
	}
	c.analysed.forget(g.ID) // the game's tags have it now

	c.mu.Lock()
	defer c.mu.Unlock()
	c.load() // so that the result is right even if the change cannot be saved
	c.add([]countedGame{g}, nil)
	file := c.file.Value
	isFirstEnding := c.justEnded[g.ID] && file.Games[file.index(g.ID)].Ended.Equal(g.Ended)
	delete(c.justEnded, g.ID)
	return resultOf(g, file.Games, c.user.Settings.StatedExperience(), isFirstEnding)
}

// Counted reports whether the game with these terms has been counted.
func (c *Career) Counted(t terms.Terms) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !t.FirstEnding.IsZero() || c.file.Value.index(t.ID) >= 0
}

// Standing returns the record against the computer in a variant. It must not be changed.
func (c *Career) Standing(variant rules.Variant) *Standing {
	variant = variant.Game()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.standings == nil {
		c.standings = map[rules.Variant]*Standing{}
	}
	experience := c.user.Settings.StatedExperience()
	if c.standings[variant] == nil || c.standings[variant].experience != experience {
		c.standings[variant] = standingOf(variant, experience, c.file.Value.Games)
	}
	return c.standings[variant]
}
