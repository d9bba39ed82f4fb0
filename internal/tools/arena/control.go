package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"errant/ai/search"
)

// A control gives each side some time for each run of moves, as in "40/2s".
// The zero control is no clock.
type control struct {
	moves int
	time  time.Duration
}

func (c *control) timed() bool { return c.moves > 0 }

func (c *control) Type() string { return "moves/time" }

func (c *control) String() string {
	if !c.timed() {
		return ""
	}
	return fmt.Sprintf("%d/%v", c.moves, c.time)
}

func (c *control) Set(text string) error {
	moves, period, _ := strings.Cut(text, "/")
	c.moves, _ = strconv.Atoi(moves)
	c.time, _ = time.ParseDuration(period)
	if c.moves <= 0 || c.time < time.Second || c.time%time.Second != 0 {
		return fmt.Errorf("%q must be moves and whole seconds, as in 40/2s", text)
	}
	return nil
}

// start counts the opening's moves as played, as XBoard engines do.
func (c *control) start(played int) search.Clock {
	if !c.timed() {
		return search.Clock{}
	}
	return search.Clock{Remaining: c.time, MovesToGo: c.moves - played%c.moves}
}

// charge takes a move's time off a clock, and reports whether the flag fell.
// The game goes on even so: on a busy machine a fallen flag says little.
func (c *control) charge(clock *search.Clock, spent time.Duration) (late bool) {
	if !c.timed() {
		return false
	}
	late = spent > clock.Remaining
	clock.Remaining = max(clock.Remaining-spent, 10*time.Millisecond)
	if clock.MovesToGo--; clock.MovesToGo == 0 {
		clock.Remaining += c.time
		clock.MovesToGo = c.moves
	}
	return late
}
