package engine

import (
	"cmp"
	"time"

	"errant/ai/opponents"
	"errant/ai/search"
)

// The top level's time for a move when there is no clock.
const (
	usualTime   = time.Second
	longestTime = 1700 * time.Millisecond
)

// Settings say how a player thinks.
type Settings struct {
	Level     int               // from 1; any other is full strength, with no opening book
	Member    *opponents.Member // in place of the level's own
	Seed      uint64
	Nodes     int           // in place of the level's nodes or time
	MoveTime  time.Duration // the most for a move
	Threads   int           // for the top level
	Megabytes int           // in place of the top level's usual table
	Frugal    bool          // no searcher is kept from one action to the next
}

// nobody plays at full strength, with no character.
var nobody opponents.Member

func (s Settings) member() *opponents.Member {
	if s.Member == nil && s.Level == 0 { // Analysis need not read the cast.
		return &nobody
	}
	return cmp.Or(s.Member, opponents.AtLevel(s.Level), &nobody)
}

// Limits returns what one move may cost. The zero clock means that there is none.
func (s Settings) Limits(skill Skill, clock search.Clock) search.Limits {
	limits := search.Limits{Nodes: skill.Nodes, Time: s.MoveTime}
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
