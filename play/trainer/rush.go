package trainer

import (
	"errors"
	"fmt"
	"time"

	"errant/puzzles"
	"errant/rules"
)

const (
	rushTime   = 3 * time.Minute
	rushMisses = 3
)

// A rush sets harder and harder puzzles, until its time or its misses are used up. Then
// it starts again. It is not rated, since a hurried answer says little about a player.
type rush struct {
	*Trainer
	variant        rules.Variant
	clock          clock
	solved, missed int
	over           bool
}

func (t *Trainer) rush(variant rules.Variant) Mode {
	r := &rush{Trainer: t, variant: variant}
	return Mode{exercise: r.exercise, check: r.check, clock: &r.clock}
}

func (r *rush) exercise(n int) *Exercise {
	if n == 0 || r.over {
		*r = rush{Trainer: r.Trainer, variant: r.variant, clock: clock{left: rushTime}}
	}
	e := r.puzzleExercise("Rush", r.progress().NextInStreak(r.variant, r.solved))
	e.Heading = r.describe()
	e.score = func(result puzzles.Result) {
		r.clock.stop()
		if result == puzzles.Solved {
			r.solved++
			r.warning = r.progress().RecordRush(r.variant, r.solved)
		} else if r.clock.left > 0 {
			r.missed++
		}
		r.over = r.missed == rushMisses || r.clock.left == 0
		if r.over {
			e.NextLabel = "New rush"
		}
		e.Score = r.describe()
		e.Heading = e.Score
	}
	return e
}

func (r *rush) describe() string {
	best := r.progress().Standing(r.variant).BestRush
	if r.over {
		return fmt.Sprintf("The rush ends at %d (best %d)", r.solved, best)
	}
	return fmt.Sprintf("Solved %d (best %d), missed %d of %d", r.solved, best, r.missed, rushMisses)
}

// check refuses hints and skips while the clock runs, and going back at any time.
func (r *rush) check(wanted request) error {
	switch {
	case wanted == previousRequest:
		return errors.New("a rush only goes forward")
	case !r.clock.running():
		return nil
	case wanted == hintRequest:
		return errors.New("there are no hints in a rush")
	default:
		return errors.New("a rush has no skips: solution gives this one up, as a miss")
	}
}
