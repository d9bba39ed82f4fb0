package engine

import (
	"cmp"
	"time"

	"errant/ai/opponents"
	"errant/ai/search"
)

// The top level's soft and hard time for a move, when nothing else limits it.
const (
	defaultSoftTime = time.Second
	defaultHardTime = 1700 * time.Millisecond
)

// Settings say how a player searches. The zero value is full strength, with no opening book.
type Settings struct {
	Level     int                  // from 1; any other is full strength
	Character *opponents.Character // if not nil, it plays in place of the level's own
	Seed      uint64
	Nodes     int           // if not 0, in place of the level's nodes or time
	MoveTime  time.Duration // if not 0, the most for a move
	Threads   int           // at full strength
	Megabytes int           // if not 0, in place of DefaultMegabytes
	LowMemory bool          // no searcher is kept from one action to the next
}

// noCharacter plays at full strength, with no style and no book.
var noCharacter opponents.Character

func (s Settings) character() *opponents.Character {
	if s.Character == nil && s.Level == 0 { // Analysis need not load the opponents' files.
		return &noCharacter
	}
	return cmp.Or(s.Character, opponents.AtLevel(s.Level), &noCharacter)
}

// Limits returns the nodes and time for one move. The zero clock means that there is none.
// A clock can only shorten the move.
func (s Settings) Limits(skill Skill, clock search.Clock) search.Limits {
	limits := search.Limits{Nodes: skill.Nodes, Time: s.MoveTime}
	if s.Nodes > 0 {
		limits.Nodes = s.Nodes
	}
	usesDefaultTime := limits.Nodes == 0 && limits.Time == 0
	if usesDefaultTime {
		limits.SoftTime, limits.Time = defaultSoftTime, defaultHardTime
	}
	if clock == (search.Clock{}) {
		return limits
	}
	byClock := clock.Limits()
	if usesDefaultTime {
		limits.SoftTime = min(limits.SoftTime, byClock.SoftTime)
	} else { // With no soft limit, every move may run to the hard one, so that is kept low.
		byClock.Time = min(byClock.Time, byClock.SoftTime*3/2)
	}
	if limits.Time == 0 || byClock.Time < limits.Time {
		limits.Time = byClock.Time
	}
	return limits
}
