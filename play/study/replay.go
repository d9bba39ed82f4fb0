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
	chapters     []*saves.Record // the games of its study, among them record; nil for a game by itself
	secret       bool
	isBlank      bool // it is a new study
	isSavedStudy bool // it is a study in the library, at Path
}

// NewReplay returns the replay of a record, which the caller must no longer change.
func NewReplay(record *saves.Record) *Replay {
	return &Replay{record: record, secret: record.HasSecrets()}
}

// Explore returns the replay of a game that nobody is playing any more, such as a solved
// puzzle's. It has no secrets, although it may be unfinished.
func Explore(game *rules.Game) *Replay { return &Replay{record: saves.NewRecord(game)} }

// OfChapters returns the replay of one of a study's chapters. It has no secrets, because
// nobody is playing them.
func OfChapters(chapters []*saves.Record, shown int) *Replay {
	return &Replay{record: chapters[shown], chapters: chapters}
}

// SavedStudy returns the replay of a study that the library has saved at path.
func SavedStudy(path string, chapters ...*saves.Record) *Replay {
	replay := OfChapters(chapters, 0)
	replay.Path = path
	replay.isSavedStudy = true
	return replay
}

// Blank returns the replay of a new study, with one empty chapter.
func Blank(variant rules.Variant) *Replay {
	game, _ := rules.NewGame(variant.Start()) // a variant's own start is valid
	replay := Explore(game)
	replay.record.SetChapter(saves.Chapter{Study: "New study", Name: defaultChapterName(0)})
	replay.isBlank = true
	return replay
}

// IsBlank reports whether the replay comes from [Blank].
func (r *Replay) IsBlank() bool { return r.isBlank }

// records returns the games of the replay's study.
func (r *Replay) records() []*saves.Record {
	if r.chapters == nil {
		return []*saves.Record{r.record}
	}
	return r.chapters
}

// Chapters returns a replay for each game of the study. A game by itself is the only one.
func (r *Replay) Chapters() (chapters []*Replay) {
	if r.chapters == nil {
		return []*Replay{r}
	}
	for _, record := range r.chapters {
		chapters = append(chapters, &Replay{record: record})
	}
	return chapters
}

// shownAmong returns the index of the replay's own chapter in a later version of its study,
// or 0 if it is no longer there.
func (r *Replay) shownAmong(records []*saves.Record) int {
	name := r.record.Chapter().Name
	hasName := func(record *saves.Record) bool { return record.Chapter().Name == name }
	if index := slices.Index(r.records(), r.record); index < len(records) && hasName(records[index]) {
		return index
	}
	return max(slices.IndexFunc(records, hasName), 0)
}

// Orientation returns the side to show at the bottom of a game's board: the one that its
// tags ask for, or the person's against the computer.
func Orientation(players [2]saves.Player, chapter saves.Chapter) rules.Color {
	if chapter.Name == "" && players[rules.White].IsComputer() && !players[rules.Black].IsComputer() {
		return rules.Black
	}
	return chapter.Orientation
}

// Orientation returns the side to show at the bottom of the board.
func (r *Replay) Orientation() rules.Color {
	if r.secret { // no tag is used, since one could hold a secret
		return Orientation(r.record.Players, saves.Chapter{})
	}
	return Orientation(r.record.Players, r.record.Chapter())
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

// Record returns the whole record, which must not be changed, or nil if the game has secrets.
func (r *Replay) Record() *saves.Record {
	if r.secret {
		return nil
	}
	return r.record
}

// PublicView returns what an onlooker knows of the game at its end.
func (r *Replay) PublicView() *rules.View { return r.record.Game.View(rules.Public) }

// Summary says which game it is and how it stands.
func (r *Replay) Summary() saves.Summary { return r.record.Summary() }

// Position returns the last position, as anyone may know it.
func (r *Replay) Position() rules.Setup { return r.PublicView().Setup() }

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

// StudyPGN is [Replay.PGN] for all the chapters.
func (r *Replay) StudyPGN(letters rules.Letters) string {
	var pgn strings.Builder
	for _, chapter := range r.Chapters() {
		pgn.WriteString(chapter.PGN(letters))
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
