package library

import (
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
	IsStudy bool

	seat       *rules.Seat // that the user asked for, or nil
	searchText string      // what a filter searches, in lower case
	pgn        []byte      // a source's game, kept as text because that is far smaller than a record
}

// Read returns a copy of the game with its summary filled in from its file.
func (g Item) Read() Item {
	g.Summary, g.Err = g.Summarize()
	return g.withSearchText()
}

// withSearchText returns a copy of a game that has just been read, ready for [Filter].
func (g Item) withSearchText() Item {
	words := []string{filepath.Base(g.Path), g.Modified.Format("2006-01-02 2 January Monday")}
	if g.Err != nil {
		words = append(words, "damaged")
	} else {
		words = append(words, g.playersLabel(), Progress(g.Summary), Sentence(g.Summary), g.Variant.String())
	}
	g.Known = true
	g.searchText = strings.ToLower(strings.Join(words, " "))
	return g
}

// Name returns the game's players or, if it has not been read, its file's name.
func (g *Item) Name() string {
	if !g.Known || g.Err != nil {
		return text.Line(filepath.Base(g.Path))
	}
	return g.playersLabel()
}

func (g *Item) playersLabel() string {
	if g.IsStudy {
		return "Study: " + Players(g.Players)
	}
	return Players(g.Players)
}

// Orientation returns the side to show at the bottom of the game's board.
func (g *Item) Orientation() rules.Color {
	if g.Players[rules.White].IsComputer() && !g.Players[rules.Black].IsComputer() {
		return rules.Black
	}
	return rules.White
}

// CanResume reports whether the game is undamaged, unfinished and not a study.
func (g *Item) CanResume() bool { return g.Err == nil && !g.IsStudy && !g.Outcome.Over() }

// Open reads the game to be shown.
func (g *Item) Open() (*study.Replay, error) {
	if g.Err != nil {
		return nil, g.Err
	}
	source := Source{Path: g.Path, Text: g.pgn}
	record, err := saves.First(source.records())
	if err == nil && g.IsStudy {
		return study.SavedStudy(record, g.Path), nil
	}
	record, err = saves.AsReferee(record, err) // a Replay shows only the public view
	if err != nil {
		return nil, err
	}
	replay := study.NewReplay(record)
	replay.Notes = g.Reading.Warnings
	replay.AskedSeat = g.seat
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
