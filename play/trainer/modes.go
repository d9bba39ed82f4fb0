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

// A Mode is a supply of exercises, and its rules. It is for one [Runner].
type Mode struct {
	// exercise returns the one that follows so many others, or nil at the end.
	exercise func(n int) *Exercise
	// first is how many are passed over at the start. The player can go back to them.
	first int
	// clock is nil unless the mode is timed.
	clock *clock
	// leadsTo is where the last exercise leads, if anywhere.
	leadsTo Destination
	// forbid, if not nil, says why the player may not have something now, or grants it.
	forbid func(request) error
}

func (m Mode) allow(r request) error {
	if m.forbid == nil {
		return nil
	}
	return m.forbid(r)
}

// A request is something that not every mode allows.
type request int

const (
	wantHint request = iota
	wantSkip
	wantPrevious
)

// An Exercise is a puzzle, lesson or drill, as it is presented.
type Exercise struct {
	Title         string // beside the game's name
	Heading, Text string
	Facts         string // for when it is done, since they give things away
	Score         string // what it did to the player's rating or streak
	NextLabel     string // names what comes next
	Lesson        bool

	// Start sets it up afresh.
	Start func(context.Context, rules.Letters) (*puzzles.Session, error)
	// score, if not nil, is called once: at the first hint or failure, or else on
	// reaching the end.
	score func(puzzles.Result)
	// finish, if not nil, is called on reaching the end.
	finish func()
}

// puzzle presents a puzzle, and records how it goes.
func (t *Trainer) puzzle(title string, puzzle puzzles.Puzzle) *Exercise {
	e := &Exercise{Title: title, NextLabel: "Next puzzle", Start: puzzle.Start}
	if puzzle.FromFile {
		return e // It is from a file, and not the trainer's to bring back.
	}
	rating := func() string { return fmt.Sprint("Your rating: ", t.progress().Standing(puzzle.Variant).Rating) }
	if puzzle.Rating > 0 {
		e.Heading = rating()
		e.Facts = fmt.Sprintf("Puzzle %s, rated %d. %s.", puzzle.ID, puzzle.Rating, strings.Join(titles(puzzle.Themes), ", "))
	}
	e.score = func(result puzzles.Result) {
		var change int
		if change, t.warning = t.progress().Record(puzzle, result); change != 0 {
			e.Score = fmt.Sprintf("%s (%+d)", rating(), change)
			e.Heading = e.Score
		}
	}
	return e
}

func titles(themes []puzzles.Theme) (titles []string) {
	for _, theme := range themes {
		titles = append(titles, theme.Title())
	}
	return titles
}

// Rated is endless puzzles near the player's rating, of a theme or with "" of any.
func (t *Trainer) Rated(variant rules.Variant, theme puzzles.Theme) Mode {
	return Mode{exercise: func(int) *Exercise {
		puzzle, note := t.progress().Next(variant, theme)
		e := t.puzzle(cmp.Or(theme.Title(), "Rated puzzles"), puzzle)
		e.Text = note
		return e
	}}
}

// theme is a theme's introduction with its example, and then its rated puzzles. A
// player who has finished the example starts after it.
func (t *Trainer) theme(variant rules.Variant, theme puzzles.Theme) Mode {
	rated := t.Rated(variant, theme)
	mode := Mode{exercise: func(n int) *Exercise {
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

// List is the given puzzles, in order.
func (t *Trainer) List(title string, list []puzzles.Puzzle) Mode {
	return Mode{exercise: func(n int) *Exercise {
		if n == len(list) {
			return nil
		}
		e := t.puzzle(text.Line(title), list[n])
		if len(list) > 1 {
			e.Title += fmt.Sprintf(", %d of %d", n+1, len(list))
		}
		if n+1 == len(list) {
			e.NextLabel = "Finish"
		}
		return e
	}}
}

// WithLeftOut has the first exercise tell of records that were left out, given their
// joined errors, if any.
func (m Mode) WithLeftOut(leftOut error) Mode {
	exercise := m.exercise
	m.exercise = func(n int) *Exercise {
		e := exercise(n)
		if n == 0 && e != nil && leftOut != nil {
			reasons := strings.Split(leftOut.Error(), "\n")
			e.Heading, e.Text = "Left out: "+text.Count(len(reasons), "record"), text.Line(reasons[0])
		}
		return e
	}
	return m
}

// streak is ever harder puzzles, until one is missed. Then it starts again.
type streak struct {
	*Trainer
	variant         rules.Variant
	length          int
	skipped, broken bool
}

func (t *Trainer) streak(variant rules.Variant) Mode {
	s := &streak{Trainer: t, variant: variant}
	return Mode{exercise: s.exercise, forbid: s.forbid}
}

func (s *streak) exercise(n int) *Exercise {
	if n == 0 || s.broken {
		s.length, s.skipped, s.broken = 0, false, false
	}
	e := s.puzzle("Streak", s.progress().NextInStreak(s.variant, s.length))
	describe := func() string {
		return fmt.Sprintf("Streak: %d (best %d)", s.length, s.progress().Standing(s.variant).BestStreak)
	}
	record := e.score
	e.Heading = describe()
	e.score = func(result puzzles.Result) {
		record(result)
		if s.broken = result == puzzles.Failed; s.broken {
			e.Score, e.NextLabel = fmt.Sprint("The streak ends at ", s.length), "New streak"
		} else {
			s.length++
			s.warning = s.progress().RecordStreak(s.variant, s.length)
			e.Score = describe()
		}
		e.Heading = e.Score
	}
	return e
}

func (s *streak) forbid(r request) error {
	switch {
	case r == wantPrevious:
		return errors.New("a streak only goes forward")
	case s.broken:
		return nil
	case r == wantHint:
		return errors.New("there are no hints in a streak")
	case s.skipped:
		return errors.New("you have used this streak's skip")
	default:
		s.skipped = true
		return nil
	}
}

// drill is one ending, from ever new positions.
func drill(d puzzles.Drill) Mode {
	first := uint64(rand.Uint32())
	return Mode{exercise: func(n int) *Exercise {
		seed := first + uint64(n) // Seeds in a row give different positions.
		return &Exercise{
			Title: "Endgame drill", Heading: d.Title, NextLabel: "Next position",
			Text: d.Advice,
			Start: func(_ context.Context, letters rules.Letters) (*puzzles.Session, error) {
				return d.Start(seed, letters)
			},
		}
	}}
}

// lessonsFrom is a game's lessons, from one of them on. They lead to a game.
func (t *Trainer) lessonsFrom(variant rules.Variant, first int) Mode {
	lessons := puzzles.Lessons(variant)
	exercise := func(n int) *Exercise {
		if n += first; n == len(lessons) {
			t.warning = t.progress().RecordOffer(variant)
			return nil
		}
		lesson := lessons[n]
		e := &Exercise{
			Title:   fmt.Sprintf("Lesson %d of %d", n+1, len(lessons)),
			Heading: lesson.Title, Text: lesson.Text, NextLabel: "Next lesson", Lesson: true,
			Start:  func(_ context.Context, letters rules.Letters) (*puzzles.Session, error) { return lesson.Start(letters) },
			finish: func() { t.warning = t.progress().RecordLesson(lesson) },
		}
		if n+1 == len(lessons) {
			e.NextLabel = "Play a game"
		}
		return e
	}
	return Mode{exercise: exercise, leadsTo: NewGame{variant}}
}
