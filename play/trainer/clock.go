package trainer

import (
	"time"

	"errant/puzzles"
)

// A clock counts down the time of a timed mode. A nil clock never runs.
type clock struct {
	left  time.Duration // when it was last stopped
	since time.Time     // when it was started, or zero while it is stopped
}

func (c *clock) running() bool { return c != nil && !c.since.IsZero() }

func (c *clock) expired() bool { return c.running() && c.remaining() == 0 }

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

func (c *clock) stop() {
	c.left = c.remaining()
	c.since = time.Time{}
}

// A Timer is the state of the clock of a timed mode.
type Timer struct {
	Left    time.Duration
	Running bool
}

// Timer returns the clock, if the mode has one.
func (r *Runner) Timer() (Timer, bool) {
	if r.mode.clock == nil {
		return Timer{}, false
	}
	return Timer{Left: r.mode.clock.remaining(), Running: r.mode.clock.running()}, true
}

// Seconds is the time left, rounded up.
func (t Timer) Seconds() int { return int((t.Left + time.Second - 1) / time.Second) }

// Tick ends a timed mode whose time is up, and shows the solution. A front end
// calls it when its [Timer] runs out, or more often. An answer that is being judged
// was in time, so then it does nothing.
func (r *Runner) Tick() error {
	if !r.mode.clock.expired() || r.Working() || r.Loading() {
		return nil
	}
	r.Exercise().scoreOnce(puzzles.Failed)
	return r.solve("Time is up.")
}
