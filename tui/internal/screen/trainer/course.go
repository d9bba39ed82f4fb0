package trainer

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"errant/internal/sys/text"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/internal/ui"
)

// A course is a supply of exercises.
type course interface {
	// next returns the next exercise. At the end it returns nil, and has opened
	// whatever follows.
	next() *exercise
	// forbid says why the player may not have something now, or grants it.
	forbid(request) error
}

// A request is something that not every course allows.
type request int

const (
	wantHint request = iota
	wantSkip
	wantPrevious
)

// An exercise is a puzzle, lesson or drill, as the board screen presents it.
type exercise struct {
	title         string // beside the game's name
	heading, text string // in the panel
	facts         string // in the panel once it is done, since they give things away
	score         string // what it did to the player's rating or streak
	onward        string // the label of the button that leads on
	lesson        bool

	start func(context.Context, rules.Letters) (*puzzles.Session, error)
	// settle, if not nil, is called once: at the first failure, or else at the end.
	settle func(puzzles.Result)
	// finish, if not nil, is called on reaching the end.
	finish func()
}

// puzzleExercise presents a puzzle, and records how it goes.
func puzzleExercise(env *ui.Env, title string, puzzle puzzles.Puzzle) *exercise {
	progress := env.Progress()
	e := &exercise{title: title, onward: "Next puzzle", start: puzzle.Start}
	if puzzle.Rating > 0 {
		var themes []string
		for _, theme := range puzzle.Themes {
			themes = append(themes, theme.Title())
		}
		e.heading = fmt.Sprint("Your rating: ", progress.Standing(puzzle.Variant).Rating)
		e.facts = fmt.Sprintf("Puzzle %s, rated %d. %s.", puzzle.ID, puzzle.Rating, strings.Join(themes, " · "))
	}
	e.settle = func(result puzzles.Result) {
		var change int
		if change, env.ProgressWarning = progress.Record(puzzle, result); change != 0 {
			e.score = fmt.Sprintf("Your rating: %d (%+d)", progress.Standing(puzzle.Variant).Rating, change)
			e.heading = e.score
		}
	}
	return e
}

// rated is the endless course of puzzles near the player's rating.
type rated struct {
	env     *ui.Env
	variant rules.Variant
	theme   puzzles.Theme // or "" for any
}

func (r *rated) next() *exercise {
	puzzle, note := r.env.Progress().Next(r.variant, r.theme)
	e := puzzleExercise(r.env, "Puzzles", puzzle)
	if e.text = note; r.theme != "" {
		e.title = r.theme.Title()
	}
	return e
}

func (*rated) forbid(request) error { return nil }

// listed is some given puzzles, in order.
type listed struct {
	env     *ui.Env
	title   string
	puzzles []puzzles.Puzzle
	at      int
}

// NewPractice returns the board for some puzzles, of which there must be one.
func NewPractice(env *ui.Env, title string, list []puzzles.Puzzle) ui.Screen {
	return newBoard(env, &listed{env: env, title: text.Line(title), puzzles: list})
}

func (l *listed) next() *exercise {
	if l.at == len(l.puzzles) {
		l.env.Pop()
		return nil
	}
	e := puzzleExercise(l.env, l.title, l.puzzles[l.at])
	if l.at++; len(l.puzzles) > 1 {
		e.title += fmt.Sprintf(", %d of %d", l.at, len(l.puzzles))
	}
	if l.at == len(l.puzzles) {
		e.onward = "Finish"
	}
	return e
}

func (*listed) forbid(request) error { return nil }

// streak is ever harder puzzles, until one is missed. Then it starts again.
type streak struct {
	env             *ui.Env
	variant         rules.Variant
	length          int
	skipped, broken bool
}

func (s *streak) next() *exercise {
	if s.broken {
		s.length, s.skipped, s.broken = 0, false, false
	}
	progress := s.env.Progress()
	e := puzzleExercise(s.env, "Streak", progress.NextInStreak(s.variant, s.length))
	describe := func() string {
		return fmt.Sprintf("Streak: %d (best %d)", s.length, progress.Standing(s.variant).BestStreak)
	}
	record := e.settle
	e.heading = describe()
	e.settle = func(result puzzles.Result) {
		record(result)
		if s.broken = result == puzzles.Failed; s.broken {
			e.score, e.onward = fmt.Sprint("The streak ends at ", s.length), "New streak"
		} else {
			s.length++
			s.env.ProgressWarning = progress.RecordStreak(s.variant, s.length)
			e.score = describe()
		}
		e.heading = e.score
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

// drilled is one ending, from ever new positions.
type drilled struct{ drill puzzles.Drill }

func (d drilled) next() *exercise {
	seed := rand.Uint64()
	return &exercise{
		title: "Endgame drill", heading: d.drill.Title, onward: "Next position",
		text: "The defence is perfect. Any move that keeps the win is allowed.",
		start: func(_ context.Context, letters rules.Letters) (*puzzles.Session, error) {
			return d.drill.Start(seed, letters)
		},
	}
}

func (drilled) forbid(request) error { return nil }
