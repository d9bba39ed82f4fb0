package terms

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"errant/ai/rating"
	"errant/rules"
)

// An Ending is what must be known about the end of a game in order to rate it.
type Ending struct {
	Time   time.Time
	Result rules.Result
	// ComputerRating is the computer's rating at that time, or 0 between two people.
	ComputerRating int
}

// IsZero reports whether the game has not ended.
func (e Ending) IsZero() bool { return e.Time.IsZero() }

// timeLayout is RFC 3339, in UTC only.
const timeLayout = "2006-01-02T15:04:05.999999999Z"

// tagValue gives the ending as in "2026-12-25T18:30:05.25Z 1-0 1200".
func (e Ending) tagValue() string {
	if e.IsZero() {
		return ""
	}
	return fmt.Sprintf("%s %s %d", e.Time.UTC().Format(timeLayout), e.Result, e.ComputerRating)
}

// parseEnding is the reverse of tagValue. A malformed tag gives the zero Ending.
func parseEnding(value string) Ending {
	fields := strings.Fields(value)
	if len(fields) != 3 {
		return Ending{}
	}
	ended, err := time.Parse(timeLayout, fields[0])
	if err != nil || ended.IsZero() {
		return Ending{}
	}
	points, err := strconv.Atoi(fields[2])
	if err != nil || points != 0 && rating.Impossible(points) {
		return Ending{}
	}
	for _, result := range []rules.Result{rules.WhiteWins, rules.Draw, rules.BlackWins} {
		if fields[1] == result.String() {
			return Ending{Time: ended, Result: result, ComputerRating: points}
		}
	}
	return Ending{}
}
