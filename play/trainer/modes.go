package trainer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"errant/puzzles"
	"errant/rules"
	"errant/rules/text"
)

// A Mode is a sequence of exercises, and the rules for going through it. Only one
// [Runner] may use it at a time.
type Mode struct {
	// exercise returns the n-th exercise, counted from 0, or nil after the last.
	exercise func(n int) *Exercise
	// first is the index of the exercise to begin with. The player can go back to earlier ones.
	first int
	// clock is nil unless the mode is timed.
	clock *clock
	// leadsTo is where the last exercise leads, if anywhere.
	leadsTo Destination
	// check, if not nil, returns why a request is refused now, or nil to grant it.
	check func(request) error
	// changeDifficulty is nil unless the player may ask for easier or harder exercises.
	changeDifficulty func(puzzles.Direction) error
	// explanationsFrom, if not nil, returns the index of the first exercise whose explanation was
	// kept back. It reports false until they may be read.
	explanationsFrom func() (int, bool)
}

// permit returns why the mode refuses a request now, or nil.
func (m Mode) permit(r request) error {
	if m.check == nil {
		return nil
	}
	return m.check(r)
}

// A request is something that not every mode allows.
type request int

const (
	hintRequest request = iota
	skipRequest
	previousRequest
)

// An Exercise is a puzzle, lesson or drill, as it is presented.
type Exercise struct {
	Title         string // shown beside the game's name
	Heading, Text string
	Facts         string // shown only once it is done, since they hint at the solution
	Score         string // what it did to the player's rating or streak
	NextLabel     string // labels the button that goes on
	Lesson        bool
	Line          bool // it is a line of a study
	// Previous is the verdict on the exercise before, if that was left without a pause.
	Previous puzzles.Feedback

	// Start begins a new attempt at it.
	Start func(context.Context, rules.Letters) (*puzzles.Session, error)
	// score, if not nil, is called once: at the first hint or failure, or else on
	// reaching the end.
	score func(puzzles.Result)
	// finish, if not nil, is called on reaching the end.
	finish func()
	// leaveAtOnce says to go on without showing what came of an answer. score may set it.
	leaveAtOnce bool
	// answers are those that were judged since the exercise was last begun.
	answers []rules.Action
}

// puzzleExercise presents a puzzle, and records its result in the progress.
func (t *Trainer) puzzleExercise(title string, puzzle puzzles.Puzzle) *Exercise {
	e := &Exercise{Title: title, NextLabel: "Next puzzle", Start: puzzle.Start}
	if puzzle.FromFile {
		return e // It is neither rated nor set again.
	}
	rating := func() string { return fmt.Sprint("Your rating: ", t.progress().Standing(puzzle.Variant).Rating) }
	if puzzle.Rating > 0 {
		e.Heading = rating()
		e.Facts = fmt.Sprintf("Puzzle %s, rated %d. %s.", puzzle.ID, puzzle.Rating, strings.Join(themeTitles(puzzle.Themes), ", "))
	}
	e.score = func(result puzzles.Result) {
		var change int
		change, t.warning = t.progress().Record(puzzle, result)
		if change != 0 {
			e.Score = fmt.Sprintf("%s (%+d)", rating(), change)
			e.Heading = e.Score
		}
	}
	return e
}

func themeTitles(themes []puzzles.Theme) (titles []string) {
	for _, theme := range themes {
		titles = append(titles, theme.Title())
	}
	return titles
}

// Rated returns the mode of endless puzzles near the player's rating, of a theme or with "" of any.
func (t *Trainer) Rated(variant rules.Variant, theme puzzles.Theme) Mode {
	exercise := func(int) *Exercise {
		puzzle, note := t.progress().Next(variant, theme)
		title := cmp.Or(theme.Title(), "Rated puzzles")
		if difficulty := t.progress().Standing(variant).Difficulty; difficulty > 0 {
			title += fmt.Sprintf(", %d points harder", difficulty)
		} else if difficulty < 0 {
			title += fmt.Sprintf(", %d points easier", -difficulty)
		}
		e := t.puzzleExercise(title, puzzle)
		e.Text = note
		return e
	}
	changeDifficulty := func(d puzzles.Direction) error {
		if !t.progress().CanChangeDifficulty(variant, d) {
			return errors.New("the puzzles are already as far from your rating as they go")
		}
		t.warning = t.progress().ChangeDifficulty(variant, d)
		return nil
	}
	return Mode{exercise: exercise, changeDifficulty: changeDifficulty}
}

// theme returns the mode of a theme's introduction and example, and then its rated
// puzzles. A player who has finished the example starts after it.
func (t *Trainer) theme(variant rules.Variant, theme puzzles.Theme) Mode {
	rated := t.Rated(variant, theme)
	mode := Mode{changeDifficulty: rated.changeDifficulty, exercise: func(n int) *Exercise {
		if n > 0 {
			return rated.exercise(n - 1)
		}
		return &Exercise{
			Title: theme.Title() + ": an example, not rated", Heading: theme.Title(), Text: theme.Introduction(),
			NextLabel: "Start practising", Start: theme.Example(variant).Start,
			finish: func() { t.warning = t.progress().RecordIntroduction(variant, theme) },
		}
	}}
	if slices.Contains(t.progress().Standing(variant).Introduced, theme) {
		mode.first = 1
	}
	return mode
}

// List returns the mode that sets the given puzzles in order.
func (t *Trainer) List(title string, list []puzzles.Puzzle) Mode {
	return Mode{exercise: func(n int) *Exercise {
		if n == len(list) {
			return nil
		}
		e := t.puzzleExercise(text.Line(title), list[n])
		if len(list) > 1 {
			e.Title += fmt.Sprintf(", %d of %d", n+1, len(list))
		}
		if n+1 == len(list) {
			e.NextLabel = "Finish"
		}
		return e
	}}
}

// WithLeftOut returns the mode with a notice on its first exercise that some games
// of a file were left out. leftOut joins their errors, and may be nil.
func (m Mode) WithLeftOut(leftOut error) Mode {
	exercise := m.exercise
	m.exercise = func(n int) *Exercise {
		e := exercise(n)
		if n == 0 && e != nil && leftOut != nil {
			reasons := strings.Split(leftOut.Error(), "\n")
			e.Heading = "Left out: " + text.Count(len(reasons), "game")
			e.Text = text.Line(reasons[0])
		}
		return e
	}
	return m
}

// drillMode returns the mode of one ending, from a new position each time.
func drillMode(d puzzles.Drill) Mode {
	firstSeed := uint64(rand.Uint32())
	return Mode{exercise: func(n int) *Exercise {
		seed := firstSeed + uint64(n) // Consecutive seeds give different positions.
		return &Exercise{
			Title: "Endgame drill", Heading: d.Title, NextLabel: "Next position",
			Text: d.Advice,
			Start: func(_ context.Context, letters rules.Letters) (*puzzles.Session, error) {
				return d.Start(seed, letters)
			},
		}
	}}
}

// lessonSeries returns the lessons that lead up to a first game, or the further ones.
func lessonSeries(variant rules.Variant, further bool) []puzzles.Lesson {
	return slices.DeleteFunc(puzzles.Lessons(variant), func(l puzzles.Lesson) bool { return l.Further != further })
}

// lessonsFrom returns the mode of the lessons from one to the end of its series, which leads to a game.
func (t *Trainer) lessonsFrom(variant rules.Variant, from puzzles.Lesson, game Destination) Mode {
	lessons := lessonSeries(variant, from.Further)
	first := slices.Index(lessons, from)
	noun := "Lesson"
	if from.Further {
		noun = "Further lesson"
	}
	exercise := func(n int) *Exercise {
		n += first
		if n == len(lessons) {
			t.warning = t.progress().RecordOffer(variant)
			return nil
		}
		lesson := lessons[n]
		e := &Exercise{
			Title:   fmt.Sprintf("%s %d of %d", noun, n+1, len(lessons)),
			Heading: lesson.Title, Text: lesson.Text, NextLabel: "Next lesson", Lesson: true,
			Start:  func(_ context.Context, letters rules.Letters) (*puzzles.Session, error) { return lesson.Start(letters) },
			finish: func() { t.warning = t.progress().RecordLesson(lesson) },
		}
		if n+1 == len(lessons) {
			e.NextLabel = "Play a game"
		}
		return e
	}
	return Mode{exercise: exercise, leadsTo: game}
}
