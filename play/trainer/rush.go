package trainer

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"errant/puzzles"
	"errant/rules"
)

const (
	rushTime   = 3 * time.Minute
	rushMisses = 3
)

// A rush sets harder and harder puzzles without a pause, until its time or its misses are
// used up. The player can then go back through them, or start again. It is not rated,
// since a hurried answer says little about a player.
type rush struct {
	*Trainer
	variant        rules.Variant
	clock          clock
	first          int // the index of its first exercise
	solved, missed int
	lastVerdict    puzzles.Feedback
	over           bool
}

func (t *Trainer) rush(variant rules.Variant) Mode {
	r := &rush{Trainer: t, variant: variant}
	explanationsFrom := func() (int, bool) { return r.first, r.over }
	return Mode{exercise: r.exercise, check: r.check, clock: &r.clock, explanationsFrom: explanationsFrom}
}

func (r *rush) exercise(n int) *Exercise {
	if n == 0 || r.over {
		*r = rush{Trainer: r.Trainer, variant: r.variant, clock: clock{left: rushTime}, first: n}
	}
	puzzle := r.progress().NextInStreak(r.variant, r.solved)
	e := r.puzzleExercise("Rush", puzzle)
	e.Heading = r.describe()
	e.Previous = r.lastVerdict
	e.score = func(result puzzles.Result) {
		r.count(puzzle, result)
		e.Previous = puzzles.Feedback{}
		if r.over {
			e.NextLabel = "New rush"
			e.Score = r.describe()
			e.Heading = e.Score
			return
		}
		e.leaveAtOnce = true
		e.Heading = fmt.Sprintf("Puzzle %d of the rush: %s", n-r.first+1, strings.ToLower(r.lastVerdict.Text))
		e.Start = finished(puzzle, e.answers)
	}
	return e
}

// count adds a puzzle's result, and ends the rush if it was the last.
func (r *rush) count(puzzle puzzles.Puzzle, result puzzles.Result) {
	timeIsUp := r.clock.remaining() == 0
	if result == puzzles.Solved {
		r.solved++
		r.lastVerdict = puzzles.Feedback{Right: true, Text: "Solved"}
	} else if !timeIsUp {
		r.missed++
		r.lastVerdict = puzzles.Feedback{Text: "Missed"}
	}
	r.warning = r.progress().RecordRush(puzzle, r.solved)
	r.over = r.missed == rushMisses || timeIsUp
	if r.over {
		r.clock.stop()
	}
}

// finished returns a function that starts a puzzle, gives the player's answers again and
// plays the rest of the solution.
func finished(puzzle puzzles.Puzzle, answers []rules.Action) func(context.Context, rules.Letters) (*puzzles.Session, error) {
	return func(ctx context.Context, letters rules.Letters) (*puzzles.Session, error) {
		session, err := puzzle.Start(ctx, letters)
		if err != nil {
			return nil, err
		}
		for _, action := range answers {
			_, _ = session.Answer(ctx, action) // One that fails changes nothing, as in the rush.
		}
		return session, session.Solve(ctx)
	}
}

func (r *rush) describe() string {
	best := r.progress().Standing(r.variant).BestRush
	if r.over {
		return fmt.Sprintf("The rush ends at %d (best %d)", r.solved, best)
	}
	return fmt.Sprintf("Solved %d (best %d), missed %d of %d", r.solved, best, r.missed, rushMisses)
}

// check refuses hints, skips and going back, until the rush is over.
func (r *rush) check(wanted request) error {
	switch {
	case r.over:
		return nil
	case wanted == previousRequest:
		return errors.New("a rush only goes forward")
	case wanted == hintRequest:
		return errors.New("there are no hints in a rush")
	default:
		return errors.New("a rush has no skips: solution gives this one up, as a miss")
	}
}
