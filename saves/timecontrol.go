package saves

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A TimeControl is the time that each player starts with, and gains with each
// turn. The zero value is a game with no clock.
type TimeControl struct{ Base, Increment time.Duration }

// ParseTimeControl reads minutes and an increment in seconds, as in "5+3",
// "0.5+1" or "10". "" and "none" mean no clock.
func ParseTimeControl(s string) (TimeControl, error) {
	s = strings.TrimSpace(s)
	if s == "" || strings.EqualFold(s, "none") {
		return TimeControl{}, nil
	}
	control, ok := parseControl(s, time.Minute)
	if !ok {
		return TimeControl{}, fmt.Errorf("%s is not a clock: give minutes (up to a day) plus seconds a move, such as 5+3", excerpt(s))
	}
	return control, nil
}

// Timed reports whether there is a clock.
func (c TimeControl) Timed() bool { return c.Base > 0 }

// String returns the form that ParseTimeControl reads, and "" for no clock.
func (c TimeControl) String() string {
	if !c.Timed() {
		return ""
	}
	return c.format(time.Minute)
}

// format writes "base+increment", with the base in the given unit: minutes for people, seconds in PGN.
func (c TimeControl) format(unit time.Duration) string {
	count := func(d, unit time.Duration) string {
		return strconv.FormatFloat(float64(d)/float64(unit), 'f', -1, 64)
	}
	return count(c.Base, unit) + "+" + count(c.Increment, time.Second)
}

// parseControl is the inverse of format. The increment may be left out.
func parseControl(s string, unit time.Duration) (TimeControl, bool) {
	base, increment, found := strings.Cut(s, "+")
	if !found {
		increment = "0"
	}
	baseTime, baseOK := parseDuration(base, unit)
	incrementTime, incrementOK := parseDuration(increment, time.Second)
	if !baseOK || !incrementOK || baseTime == 0 {
		return TimeControl{}, false
	}
	return TimeControl{Base: baseTime, Increment: incrementTime}, true
}

// parseDuration reads a decimal number of units, up to a day.
func parseDuration(s string, unit time.Duration) (time.Duration, bool) {
	const longest = 24 * time.Hour
	s = strings.TrimSpace(s)
	n, err := strconv.ParseFloat(s, 64)
	if err != nil || strings.Trim(s, "0123456789.") != "" || n*float64(unit) > float64(longest) {
		return 0, false
	}
	return time.Duration(n * float64(unit)).Round(time.Millisecond), true
}
