package engine

import (
	"time"

	"errant/internal/search"
)

// A Level is a strength of play. All but the top one are set by nodes, so they
// play alike on any machine.
type Level struct {
	Name      string
	Nodes     int // 0 for the top level, which is set by time
	Noise     search.Score
	Oversight int
}

// Levels lists the levels from 1 to 8.
var Levels = [...]Level{
	{"Page", 70, 160, 72},
	{"Herald", 100, 95, 32},
	{"Squire", 300, 70, 12},
	{"Lancer", 880, 50, 3},
	{"Cavalier", 2600, 36, 0},
	{"Banneret", 8500, 22, 0},
	{"Champion", 30000, 12, 0},
	{"Paladin", 0, 0, 0},
}

// The top level's time for a move when there is no clock.
const (
	usualTime   = time.Second
	longestTime = 1700 * time.Millisecond
)

// IsTop reports whether this is the level of full strength.
func (l Level) IsTop() bool { return l.Nodes == 0 }

// Handicap returns the level's errors for a seed.
func (l Level) Handicap(seed uint64) search.Handicap {
	return search.Handicap{Seed: seed, Noise: l.Noise, Oversight: l.Oversight}
}

// Settings say how a player thinks.
type Settings struct {
	Level     Level
	Seed      uint64
	Nodes     int           // in place of the level's nodes or time
	MoveTime  time.Duration // the most for a move
	Threads   int           // for the top level
	Megabytes int           // in place of the top level's usual table
}

// Limits returns what one move may cost. The zero clock means that there is none.
func (s Settings) Limits(clock search.Clock) search.Limits {
	limits := search.Limits{Nodes: s.Level.Nodes, Time: s.MoveTime}
	if s.Nodes > 0 {
		limits.Nodes = s.Nodes
	}
	byDefault := limits.Nodes == 0 && limits.Time == 0
	if byDefault {
		limits.Aim, limits.Time = usualTime, longestTime
	}
	if clock == (search.Clock{}) {
		return limits
	}
	timed := clock.Limits()
	if byDefault {
		limits.Aim = min(limits.Aim, timed.Aim)
	} else {
		timed.Time = min(timed.Time, timed.Aim*3/2)
	}
	if limits.Time == 0 || timed.Time < limits.Time {
		limits.Time = timed.Time
	}
	return limits
}
