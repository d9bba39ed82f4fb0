package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"errant/ai/search"
)

// A timeControl gives each side a period of time for each run of moves, as in "40/2s".
// The zero value means no clock. It is the value of the --clock flag.
type timeControl struct {
	moves  int
	period time.Duration
}

func (c *timeControl) isSet() bool { return c.moves > 0 }

// Type names the flag's value in the help.
func (c *timeControl) Type() string { return "moves/time" }

func (c *timeControl) String() string {
	if !c.isSet() {
		return ""
	}
	return fmt.Sprintf("%d/%v", c.moves, c.period)
}

// Set parses the flag.
func (c *timeControl) Set(text string) error {
	movesText, periodText, _ := strings.Cut(text, "/")
	moves, movesErr := strconv.Atoi(movesText)
	period, periodErr := time.ParseDuration(periodText)
	if movesErr != nil || periodErr != nil || moves <= 0 || period <= 0 {
		return fmt.Errorf("%q must be a number of moves and a time, as in 40/2s", text)
	}
	*c = timeControl{moves: moves, period: period}
	return nil
}

// newClock returns the clock of a side that has made some moves in the random opening.
func (c *timeControl) newClock(movesPlayed int) search.Clock {
	if !c.isSet() {
		return search.Clock{}
	}
	return search.Clock{Remaining: c.period, MovesToGo: c.moves - movesPlayed%c.moves}
}

// charge takes a move's time off a clock, and reports whether the flag fell.
// The game goes on even so: on a busy machine a fallen flag says little.
func (c *timeControl) charge(clock *search.Clock, spent time.Duration) (flagFell bool) {
	const leastRemaining = 10 * time.Millisecond
	if !c.isSet() {
		return false
	}
	flagFell = spent > clock.Remaining
	clock.Remaining = max(clock.Remaining-spent, leastRemaining)
	clock.MovesToGo--
	if clock.MovesToGo == 0 {
		clock.Remaining += c.period
		clock.MovesToGo = c.moves
	}
	return flagFell
}
