// Package study is how every front end looks at a record. A [Replay] shows what anyone
// may know of a game. Only a game with nothing left to hide becomes [Disclosed], which
// can show everything. A [Study] steps through either kind, and on a disclosed game it
// also edits variations, analyses and reviews.
package study

import (
	"slices"
	"strings"

	"errant/play/matchup"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// A Replay is a record that a front end may hold. While the game has secrets,
// nothing that it gives depends on them.
type Replay struct {
	// Path is the file that holds just this game, if one does.
	Path string
	// ReadOnly says that another running copy is playing the game.
	ReadOnly bool
	// Notes say what the reader of the record dropped or assumed.
	Notes []string
	// AskedSeat, if not nil, is the player's seat that the user asked to see a game with
	// secrets from. It is shown in place of the public view.
	AskedSeat *rules.Seat

	record       *saves.Record
	secret       bool
	isSavedStudy bool // it is a study in the library, at Path
}

// NewReplay returns the replay of a record, which the caller must no longer change.
func NewReplay(record *saves.Record) *Replay {
	return &Replay{record: record, secret: record.HasSecrets()}
}

// Explore returns the replay of a game that nobody is playing any more, such as a solved
// puzzle's. It has no secrets, although it may be unfinished.
func Explore(game *rules.Game) *Replay { return &Replay{record: saves.NewRecord(game)} }

// SavedStudy returns the replay of a study that the library has saved at path. It has no
// secrets, because a game with secrets is never saved as a study.
func SavedStudy(record *saves.Record, path string) *Replay {
	return &Replay{record: record, Path: path, isSavedStudy: true}
}

// SetUp is [Explore] for a position. It fails if the position is not valid.
func SetUp(setup rules.Setup) (*Replay, error) {
	game, err := rules.NewGame(setup)
	if err != nil {
		return nil, err
	}
	return Explore(game), nil
}

// seat returns the seat from which a game with secrets is browsed.
func (r *Replay) seat() rules.Seat {
	if r.AskedSeat == nil {
		return rules.Public
	}
	return *r.AskedSeat
}

// Secret reports whether the game holds what a player may not yet know.
func (r *Replay) Secret() bool { return r.secret }

// Summary says which game it is and how it stands.
func (r *Replay) Summary() saves.Summary { return r.record.Summary() }

// Position returns the last position, as anyone may know it.
func (r *Replay) Position() rules.Setup { return r.record.Game.View(rules.Public).Setup() }

// Details returns the parts of the record's header that its summary leaves out. While
// there are secrets it gives only the date and the clock, since another tag could hold one.
func (r *Replay) Details() (details []saves.Tag) {
	if !r.record.Date.IsZero() {
		details = append(details, saves.Tag{Name: "Date", Value: r.record.Date.Format("2 January 2006")})
	}
	if r.record.Control.Timed() {
		details = append(details, saves.Tag{Name: "Clock", Value: r.record.Control.String()})
	}
	if r.secret {
		return details
	}
	return append(details, slices.DeleteFunc(slices.Clone(r.record.Tags), terms.IsTag)...)
}

// PGN returns the game as text or, if it has secrets, what both players have heard.
func (r *Replay) PGN(letters rules.Letters) string {
	var pgn strings.Builder
	if !r.secret && r.record.HasSecrets() {
		// Export would hide the moves of an unfinished game that nobody is playing.
		_ = saves.Write(&pgn, r.record) // a Builder never fails
	} else {
		_ = saves.Export(&pgn, r.record, letters)
	}
	return pgn.String()
}

// Match returns a copy of the game, for its own players to go on with.
func (r *Replay) Match() matchup.Match { return matchup.MatchOf(r.record.Clone(), nil) }

// Player returns the person's side in a game between a person and the computer. For any
// other game it returns White and false.
func (r *Replay) Player() (rules.Color, bool) {
	whiteIsComputer := r.record.Players[rules.White].IsComputer()
	blackIsComputer := r.record.Players[rules.Black].IsComputer()
	if whiteIsComputer && !blackIsComputer {
		return rules.Black, true
	}
	return rules.White, blackIsComputer && !whiteIsComputer
}
