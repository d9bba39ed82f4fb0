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

// rush is ever harder puzzles, until the time or the misses are used up. Then it
// starts again. It is not rated, since haste is no measure of what a player can see.
type rush struct {
	*Trainer
	variant        rules.Variant
	clock          clock
	solved, missed int
	over           bool
}

func (t *Trainer) rush(variant rules.Variant) Mode {
	r := &rush{Trainer: t, variant: variant}
	return Mode{exercise: r.exercise, forbid: r.forbid, clock: &r.clock}
}

func (r *rush) exercise(n int) *Exercise {
	if n == 0 || r.over {
		r.clock, r.solved, r.missed, r.over = clock{left: rushTime}, 0, 0, false
	}
	e := r.puzzle("Rush", r.progress().NextInStreak(r.variant, r.solved))
	e.Heading = r.describe()
	e.score = func(result puzzles.Result) {
		switch r.clock.stop(); {
		case result == puzzles.Solved:
			r.solved++
			r.warning = r.progress().RecordRush(r.variant, r.solved)
		case r.clock.left > 0:
			r.missed++
		}
		if r.over = r.missed == rushMisses || r.clock.left == 0; r.over {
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

func (r *rush) forbid(wanted request) error {
	switch {
	case wanted == wantPrevious:
		return errors.New("a rush only goes forward")
	case !r.clock.running():
		return nil
	case wanted == wantHint:
		return errors.New("there are no hints in a rush")
	default:
		return errors.New("a rush has no skips: solution gives this one up, as a miss")
	}
}

// A clock runs only while a puzzle waits for its answer, so that reading the last
// one's point costs nothing. A nil clock never runs.
type clock struct {
	left  time.Duration // when it was last stopped
	since time.Time     // zero while it is stopped
}

func (c *clock) running() bool { return c != nil && !c.since.IsZero() }

func (c *clock) out() bool { return c.running() && c.remaining() == 0 }

func (c *clock) remaining() time.Duration {
	if !c.running() {
		return c.left
	}
	return max(c.left-time.Since(c.since), 0)
}

func (c *clock) start() {
	if c != nil && !c.running() {
		c.since = time.Now()
	}
}

func (c *clock) stop() { c.left, c.since = c.remaining(), time.Time{} }

// A Timer is how the clock of a timed mode stands.
type Timer struct {
	Left    time.Duration
	Running bool
}

// Timer returns the clock, if the mode has one.
func (c *Runner) Timer() (Timer, bool) {
	if c.mode.clock == nil {
		return Timer{}, false
	}
	return Timer{c.mode.clock.remaining(), c.mode.clock.running()}, true
}

// Seconds is the time left, rounded up.
func (t Timer) Seconds() int { return int((t.Left + time.Second - 1) / time.Second) }

// Tick ends a timed mode whose time is up, and shows the solution. A front end
// calls it when its [Timer] runs out, or oftener. An answer that is being judged
// was in time, so then it does nothing.
func (c *Runner) Tick() error {
	if !c.mode.clock.out() || c.Working() || c.Loading() {
		return nil
	}
	c.Exercise().settle(puzzles.Failed)
	return c.solve("Time is up.")
}
