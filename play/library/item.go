package library

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"errant/play/study"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// An Item is a row of a list: a file of the library, or one game of a [Source].
type Item struct {
	saves.Summary
	// Known is set once the game has been read. Err is then why it could not be.
	Known bool
	Err   error
	// Number is its place in a source, from 1.
	Number int
	// Reading says what was dropped or assumed in reading it from a source.
	Reading saves.Reading
	// IsStudy is true for a file among the library's studies, whose Chapters are then counted.
	IsStudy  bool
	Chapters int
	// Chapter is the game's place in a study, or for a study that of its first game.
	Chapter saves.Chapter

	seat       *rules.Seat // that the user asked for, or nil
	title      string      // of a study
	searchText string      // what a filter searches, in lower case
	pgn        []byte      // a source's game, kept as text because that is far smaller than a record
}

// Read returns a copy of the game with its summary filled in from its file.
func (g Item) Read() Item {
	chapters, _ := g.readStudy() // the study screen shows the notes
	if chapters == nil {
		g.Summary, g.Err = g.Summarize()
		return g.withSearchText()
	}
	first := chapters[0]
	g.Summary = saves.StoredGame{Listing: g.Listing, Record: first}.Summary()
	g.Chapters = len(chapters)
	g.Chapter = first.Chapter()
	g.title = study.Title(first)
	return g.withSearchText()
}

// readStudy returns a study's chapters, or nil for any other item. A file among the studies
// that is damaged, or holds a running game, is left to be read as a game.
func (g *Item) readStudy() (chapters []*saves.Record, notes []string) {
	if !g.IsStudy {
		return nil, nil
	}
	chapters, notes, _ = saves.ReadStudy(g.Path)
	return chapters, notes
}

// withSearchText returns a copy of a game that has just been read, ready for [Filter].
func (g Item) withSearchText() Item {
	words := []string{filepath.Base(g.Path), g.Modified.Format("2006-01-02 2 January Monday")}
	if g.Err != nil {
		words = append(words, "damaged")
	} else {
		words = append(words, g.label(), g.Chapter.Study, Progress(g.Summary), Sentence(g.Summary), g.Variant.String())
	}
	g.Known = true
	g.searchText = strings.ToLower(strings.Join(words, " "))
	return g
}

// Name returns the name of a study or a chapter, or a game's players or, if it has not been read, its file's name.
func (g *Item) Name() string {
	if !g.Known || g.Err != nil {
		return text.Line(filepath.Base(g.Path))
	}
	return g.label()
}

func (g *Item) label() string {
	hasPlayers := g.Players != [2]saves.Player{}
	switch {
	case g.IsStudy && (g.title == "" || g.Chapter.Study+g.Chapter.Name == "" && hasPlayers):
		return "Study: " + Players(g.Players)
	case g.IsStudy:
		return "Study: " + g.title
	case g.Chapter.Name != "" && g.Chapter.Study != "":
		return g.Chapter.Study + ": " + g.Chapter.Name
	}
	return cmp.Or(g.Chapter.Name, Players(g.Players))
}

// Progress returns the number of a study's chapters if it has several, and otherwise how the game stands.
func (g *Item) Progress() string {
	if g.Chapters > 1 {
		return text.Count(g.Chapters, "chapter")
	}
	return Progress(g.Summary)
}

// Orientation returns the side to show at the bottom of the game's board.
func (g *Item) Orientation() rules.Color { return study.Orientation(g.Players, g.Chapter) }

// CanResume reports whether the game is undamaged, unfinished and not a study.
func (g *Item) CanResume() bool { return g.Err == nil && !g.IsStudy && !g.Outcome.Over() }

// Open reads the game to be shown.
func (g *Item) Open() (*study.Replay, error) {
	if g.Err != nil {
		return nil, g.Err
	}
	if chapters, notes := g.readStudy(); chapters != nil {
		replay := study.SavedStudy(g.Path, chapters...)
		replay.Notes = notes
		return replay, nil
	}
	record, err := saves.AsReferee(g.record()) // a Replay shows only the public view
	if err != nil {
		return nil, err
	}
	replay := study.NewReplay(record)
	replay.Notes = g.Reading.Warnings
	replay.AskedSeat = g.seat
	return replay, nil
}

func (g *Item) record() (*saves.Record, error) {
	return saves.First(Source{Path: g.Path, Text: g.pgn}.records())
}

// StudyOf returns the games of a source that are chapters of the same study as one of
// them. It returns nil if that is no chapter, or there are more than a study can have.
func StudyOf(games []*Item, one *Item) (chapters []*Item) {
	for _, g := range games {
		if g.Err == nil && g.Chapter.Name != "" && g.Chapter.Study == one.Chapter.Study {
			chapters = append(chapters, g)
		}
	}
	if len(chapters) > saves.MaxChapters || !slices.Contains(chapters, one) {
		return nil
	}
	return chapters
}

// OpenAmong is [Item.Open] for one of a source's games. A chapter is opened in its study.
func (g *Item) OpenAmong(games []*Item) (*study.Replay, error) {
	chapters := StudyOf(games, g)
	if chapters == nil {
		return g.Open()
	}
	var records []*saves.Record
	var notes []string
	for _, chapter := range chapters {
		record, err := chapter.record()
		if err != nil {
			return nil, err
		}
		records = append(records, record)
		for _, warning := range chapter.Reading.Warnings {
			notes = append(notes, "in "+chapter.Chapter.Name+": "+warning)
		}
	}
	if damaged := slices.IndexFunc(games, func(other *Item) bool { return other.Err != nil }); damaged >= 0 {
		notes = append(notes, fmt.Sprintf("game %d of the file cannot be read, so it is in no study", games[damaged].Number))
	}
	replay := study.OfChapters(records, slices.Index(chapters, g))
	replay.Notes = notes
	return replay, nil
}

// A Stage selects games by whether they are over, or else the studies.
type Stage int

// The stages.
const (
	AnyStage Stage = iota
	Unfinished
	Finished
	Studies
	Stages // how many there are
)

func (s Stage) String() string { return [...]string{"All", "Unfinished", "Finished", "Studies"}[s] }

// stage returns AnyStage for a game that has not been read, or cannot be.
func (g *Item) stage() Stage {
	switch {
	case g.IsStudy:
		return Studies
	case !g.Known || g.Err != nil:
		return AnyStage
	case g.Outcome.Over():
		return Finished
	}
	return Unfinished
}

// Filter returns the games of a stage that match every one of some typed words.
func Filter(games []*Item, stage Stage, typed string) []*Item {
	words := strings.Fields(strings.ToLower(typed))
	return slices.DeleteFunc(slices.Clone(games), func(g *Item) bool {
		otherStage := stage != AnyStage && g.stage() != stage
		lacksWord := slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(g.searchText, word) })
		return otherStage || lacksWord
	})
}
