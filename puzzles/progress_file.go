package puzzles

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"errant/ai/rating"
	"errant/rules"
	"errant/saves/jsonfile"
)

// progressVersion is the newest format of the progress file. Each only adds fields,
// which an older reader would drop when it saved.
const progressVersion = 3

var progressFormat = jsonfile.Format[progressFile]{
	Name: "progress", Version: progressVersion, New: newProgressFile,
	Check: (*progressFile).check, Merge: (*progressFile).merge,
}

const (
	firstRating = 1000
	// maxLoss is the most that a miss costs: about what a first miss costs on a
	// puzzle of the player's own rating. A newcomer is set far easier ones, and one slip there says little.
	maxLoss = 150
)

// newRating is a new player's. Each puzzle then counts as one game.
var newRating = rating.Rating{Value: firstRating, Deviation: 300}

// progressFile is the stored form of a player's progress.
type progressFile struct {
	Version int                     `json:"version"`
	Games   map[string]*gameHistory `json:"games"`
}

// gameHistory is the progress in one game.
type gameHistory struct {
	Rating rating.Rating `json:"rating"`
	// Ratings holds the rating after each rated puzzle.
	Ratings        []int                 `json:"ratings,omitempty"`
	Tries          map[string]tryHistory `json:"tries,omitempty"`
	BestStreak     int                   `json:"best_streak,omitempty"`
	BestRush       int                   `json:"best_rush,omitempty"`
	Introduced     []Theme               `json:"introduced,omitempty"`
	LessonsOffered bool                  `json:"lessons_offered,omitempty"`
	LessonsDone    []string              `json:"lessons_done,omitempty"`
	Own            []Puzzle              `json:"kept,omitempty"`
	// Latest are the last few puzzles that were tried, the newest last.
	Latest []string `json:"latest,omitempty"`
	// Difficulty is how far above the player's rating the puzzles are chosen.
	Difficulty int `json:"difficulty,omitempty"`
	// Rushed are the puzzles that were met in a rush, which does not count as a try.
	Rushed []string `json:"rushed,omitempty"`
}

// A tryHistory is what is known about one puzzle that the player has tried.
type tryHistory struct {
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

// game returns a game's history, and adds an empty one if there is none.
func (f *progressFile) game(v rules.Variant) *gameHistory {
	name := filedUnder(v).String()
	if f.Games[name] == nil {
		f.Games[name] = &gameHistory{Rating: newRating}
	}
	if f.Games[name].Tries == nil {
		f.Games[name].Tries = map[string]tryHistory{}
	}
	return f.Games[name]
}

func (f *progressFile) check() error {
	if f.Games == nil {
		return errors.New("it has no games")
	}
	for name, game := range f.Games {
		if game == nil || !game.Rating.CanFollow(newRating) || slices.ContainsFunc(game.Ratings, rating.Impossible) {
			return fmt.Errorf("the rating for %q is impossible", name)
		}
	}
	return nil
}
