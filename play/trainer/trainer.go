// Package trainer runs puzzles, lessons and drills for every front end. It has the
// menus, the order of exercises in each mode, the commands and all scoring.
//
// A [Trainer] gives menus, whose choices lead to a [Mode]. A [Runner] plays one.
// The judging of answers is in package puzzles.
package trainer

import (
	"fmt"
	"slices"
	"strings"

	"errant/play/profile"
	"errant/puzzles"
	"errant/rules"
)

// A Trainer is one player's training. It is not safe for concurrent use.
type Trainer struct {
	path     string
	settings *profile.Settings // nil if the puzzles start with the easiest
	loaded   *puzzles.Progress
	warning  error
}

// NewTrainer returns the trainer whose progress is stored at path, or with "" nowhere.
func NewTrainer(path string) *Trainer { return &Trainer{path: path} }

// ForUser returns a user's trainer, whose puzzles start where their experience says.
func ForUser(user *profile.Profile) *Trainer {
	return &Trainer{path: user.ProgressPath, settings: user.Settings}
}

// progress reads the progress on first use, since most runs never need it.
func (t *Trainer) progress() *puzzles.Progress {
	if t.loaded == nil {
		t.loaded, t.warning = puzzles.OpenProgress(t.path)
	}
	if t.settings != nil {
		t.loaded.StartRating = t.settings.StatedExperience().PuzzleRating
	}
	return t.loaded
}

// Warning says why progress is not being saved, if it is not.
func (t *Trainer) Warning() error { return t.warning }

// Keep stores a puzzle that was made from one of the player's games, to be set later.
func (t *Trainer) Keep(puzzle puzzles.Puzzle) error { return t.progress().AddOwn(puzzle) }

// A Report is the progress in one game.
type Report struct {
	Title, Headline, Totals string
	// Weak names the themes that are set more often, in a sentence.
	Weak string
	// Ratings is the rating at the start, and after each rated puzzle.
	Ratings []int
	Themes  []ThemeResult
}

// A ThemeResult counts the puzzles of a theme that were tried, and solved at the first try.
type ThemeResult struct {
	Title         string
	Solved, Tried int
}

// Counts gives the two numbers, as in "3 of 5".
func (t ThemeResult) Counts() string {
	if t.Tried == 0 {
		return "not tried"
	}
	return fmt.Sprintf("%d of %d", t.Solved, t.Tried)
}

func (t *Trainer) report(variant rules.Variant) Report {
	standing := t.progress().Standing(variant)
	solved, tried, all := t.progress().CountPuzzles(variant, "")
	report := Report{
		Title: variant.Title() + " · progress", Ratings: standing.Ratings,
		Headline: fmt.Sprintf("Rating %d, highest %d, best streak %d, best rush %d", standing.Rating, slices.Max(standing.Ratings), standing.BestStreak, standing.BestRush),
		Totals:   fmt.Sprintf("Tried %d of %d. Solved at the first try: %d. To come back: %d.", tried, all, solved, len(standing.Missed)),
	}
	report.Weak = "No theme stands out as weak."
	if weak := themeTitles(t.progress().WeakThemes(variant)); len(weak) > 0 {
		report.Weak = "Weakest, and so set more often: " + strings.Join(weak, "; ") + "."
	}
	for _, theme := range puzzles.Themes(variant) {
		solved, tried, _ := t.progress().CountPuzzles(variant, theme)
		report.Themes = append(report.Themes, ThemeResult{Title: theme.Title(), Solved: solved, Tried: tried})
	}
	return report
}
