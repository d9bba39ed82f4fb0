package saves

import (
	"fmt"
	"slices"
	"time"

	"errant/rules"
)

// A Record is a game and all that is known about it. Game and Notes are its main
// line, and [Record.Tree] has the variations too.
type Record struct {
	Game    *rules.Game
	Players [2]Player // by colour
	Date    time.Time // the day on which the game began, or zero
	Seed    uint64    // for the computer's choices

	Control   TimeControl
	Remaining [2]time.Duration // on the clocks when the game was last saved

	Intro string // the title, and any comment before the first move
	Notes []Note // by action; it may be shorter than the game
	Tags  []Tag  // those that no other field stands for

	Reading Reading

	variations variations // see Tree
}

// A Reading says how a record was read. It is not saved.
type Reading struct {
	Saved     bool     // errant wrote the file, so ReadOptions.Letters was not needed
	Ambiguous bool     // the inventor's letters are legal too, and give another game
	Warnings  []string // what was dropped or assumed, for the user to see

	running bool // errant is refereeing the game, and it has secrets
}

func (r *Record) warn(format string, args ...any) {
	r.Reading.Warnings = append(r.Reading.Warnings, fmt.Sprintf(format, args...))
}

// A Player is a person, or the computer at some level.
type Player struct {
	Name  string
	Level int // 0 for a person
}

// IsComputer reports whether the computer plays this side.
func (p Player) IsComputer() bool { return p.Level > 0 }

// A Note is what a record says about one action.
type Note struct {
	Clock   time.Duration // what the player had left after it
	Timed   bool          // Clock is known
	Comment string        // as PGN has it: see ParseComment
	Glyphs  string        // annotations in PGN's form, such as "$5 $14"
}

// A Tag is a line of a record's header, such as [Event "NOST 1992"].
type Tag struct{ Name, Value string }

// NewRecord returns the record of a game that begins today.
func NewRecord(game *rules.Game) *Record {
	return &Record{Game: game, Date: time.Now()}
}

// Note returns the note on the game's i-th action.
func (r *Record) Note(i int) Note {
	if i < len(r.Notes) {
		return r.Notes[i]
	}
	return Note{}
}

// SetClock notes the time that the player had left after the i-th action.
func (r *Record) SetClock(i int, left time.Duration) {
	note := r.editNote(i)
	note.Clock = left
	note.Timed = true
}

// editNote returns the note on the i-th action for editing, and adds it if need be.
func (r *Record) editNote(i int) *Note {
	for len(r.Notes) <= i {
		r.Notes = append(r.Notes, Note{})
	}
	return &r.Notes[i]
}

// Clone returns a copy that shares nothing with r.
func (r *Record) Clone() *Record {
	clone := r.copyUpTo(r.Game.Len())
	if outcome := r.Game.Outcome(); outcome != clone.Game.Outcome() {
		_ = clone.Game.ReplayOutcome(outcome) // it cannot fail, since r.Game has this outcome
	}
	return clone
}

// Prefix returns a copy of the record as it stood after n actions, with the
// clocks as they were then, and without a resignation or the like.
func (r *Record) Prefix(n int) *Record {
	prefix := r.copyUpTo(n)
	prefix.forgetEnding()
	return prefix
}

// forgetEnding drops the tags and clock readings that were true only of the game's old end.
func (r *Record) forgetEnding() {
	r.Tags = slices.DeleteFunc(r.Tags, func(t Tag) bool { return t.Name == tagTermination || t.Name == "PlyCount" })
	r.resetClocks()
}

// copyUpTo returns a copy of the record with only its first n actions.
func (r *Record) copyUpTo(n int) *Record {
	cut := *r
	cut.Game = r.Game.Prefix(n)
	cut.Notes = slices.Clone(r.Notes[:min(n, len(r.Notes))])
	cut.Tags = slices.Clone(r.Tags)
	cut.Reading.Warnings = slices.Clone(r.Reading.Warnings)
	cut.variations.length = min(cut.Game.Len(), r.variations.length)
	return &cut
}

// resetClocks sets each clock to its last reading in the notes.
func (r *Record) resetClocks() {
	r.Remaining = [2]time.Duration{r.Control.Base, r.Control.Base}
	for i, note := range r.Notes {
		if note.Timed && r.Control.Timed() {
			r.Remaining[r.Game.Entry(i).By] = note.Clock
		}
	}
}

// HasSecrets reports whether the record holds what a player may not yet know,
// as that of an unfinished Ghostrider game does.
func (r *Record) HasSecrets() bool {
	return r.Game.Variant().Hidden() && !r.Game.Outcome().Over()
}
