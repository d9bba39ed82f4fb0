package puzzles

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"errant/rules"
	"errant/saves"
)

// progressVersion is the newest format of the progress file.
const progressVersion = 1

// progressFile is the stored form of a player's progress.
type progressFile struct {
	Version int                     `json:"version"`
	Games   map[string]*gameHistory `json:"games"`
}

// gameHistory is the progress in one game.
type gameHistory struct {
	Rating rating `json:"rating"`
	// Ratings holds the rating after each rated puzzle.
	Ratings        []int          `json:"ratings,omitempty"`
	Tries          map[string]try `json:"tries,omitempty"`
	BestStreak     int            `json:"best_streak,omitempty"`
	LessonsOffered bool           `json:"lessons_offered,omitempty"`
	LessonsDone    []string       `json:"lessons_done,omitempty"`
	Kept           []Puzzle       `json:"kept,omitempty"`
}

// try is what is known about one puzzle that the player has met.
type try struct {
	Count int       `json:"count"`
	Last  time.Time `json:"last"`
	// Solved tells whether the first try succeeded without help.
	Solved bool `json:"solved,omitempty"`
	// Due is when a failed puzzle comes back, and Passes how often it has been
	// solved since it was failed.
	Due    time.Time `json:"due,omitzero"`
	Passes int       `json:"passes,omitempty"`
}

func newProgressFile() *progressFile {
	return &progressFile{Version: progressVersion, Games: map[string]*gameHistory{}}
}

// game returns a game's history, which it adds if need be.
func (f *progressFile) game(v rules.Variant) *gameHistory {
	name := gameOf(v).String()
	if f.Games[name] == nil {
		f.Games[name] = &gameHistory{Rating: newRating()}
	}
	if f.Games[name].Tries == nil {
		f.Games[name].Tries = map[string]try{}
	}
	return f.Games[name]
}

// decodeProgress reads a progress file. Nil is a file that does not exist yet.
func decodeProgress(data []byte) (*progressFile, error) {
	f := newProgressFile()
	if data == nil {
		return f, nil
	}
	// The version is read alone, since a newer format may not fit the rest.
	var header struct{ Version int }
	switch err := json.Unmarshal(data, &header); {
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case header.Version < 1:
		return nil, errors.New("it is damaged: it has no format version")
	case header.Version > progressVersion:
		return nil, fmt.Errorf("%w (format %d; this one reads up to %d)", saves.ErrNewerFormat, header.Version, progressVersion)
	}
	if err := json.Unmarshal(data, f); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if f.Games == nil {
		return nil, errors.New("it is damaged: it has no games")
	}
	for name, game := range f.Games {
		if game == nil || !game.Rating.sound() || slices.ContainsFunc(game.Ratings, impossible) {
			return nil, fmt.Errorf("it is damaged: the rating for %q is impossible", name)
		}
	}
	return f, nil
}

func (f *progressFile) encode() ([]byte, error) {
	data, err := json.Marshal(f)
	return append(data, '\n'), err
}
