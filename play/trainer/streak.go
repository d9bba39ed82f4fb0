package trainer

import (
	"errors"
	"fmt"

	"errant/puzzles"
	"errant/rules"
)

// A streak sets harder and harder puzzles, until one is missed. Then it starts again.
type streak struct {
	*Trainer
	variant  rules.Variant
	length   int
	usedSkip bool
	over     bool
}

func (t *Trainer) streak(variant rules.Variant) Mode {
	s := &streak{Trainer: t, variant: variant}
	return Mode{exercise: s.exercise, check: s.check}
}

func (s *streak) exercise(n int) *Exercise {
	if n == 0 || s.over {
		*s = streak{Trainer: s.Trainer, variant: s.variant}
	}
	e := s.puzzleExercise("Streak", s.progress().NextInStreak(s.variant, s.length))
	e.Heading = s.describe()
	rate := e.score
	e.score = func(result puzzles.Result) {
		rate(result)
		s.over = result == puzzles.Failed
		if s.over {
			e.Score = fmt.Sprint("The streak ends at ", s.length)
			e.NextLabel = "New streak"
		} else {
			s.length++
			s.warning = s.progress().RecordStreak(s.variant, s.length)
			e.Score = s.describe()
		}
		e.Heading = e.Score
	}
	return e
}

func (s *streak) describe() string {
	return fmt.Sprintf("Streak: %d (best %d)", s.length, s.progress().Standing(s.variant).BestStreak)
}

// check refuses hints and a second skip while the streak lasts, and going back at any
// time. Granting a skip uses it up.
func (s *streak) check(wanted request) error {
	switch {
	case wanted == previousRequest:
		return errors.New("a streak only goes forward")
	case s.over:
		return nil
	case wanted == hintRequest:
		return errors.New("there are no hints in a streak")
	case s.usedSkip:
		return errors.New("you have used this streak's skip")
	default:
		s.usedSkip = true
		return nil
	}
}
