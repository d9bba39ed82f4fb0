package engine

import (
	"slices"

	"errant/ai/internal/search"
	"errant/internal/game/board"
	"errant/rules"
)

// A Skill is how well a level plays one game. The zero value is full strength,
// which is set by time. Any other is set by nodes, and plays alike on any machine.
//
// Most of a level's errors come from its hasty moves. Levels that differed only
// in nodes would lose steadily to the next one up, and eight of them could not
// reach from a novice to full strength in steps that leave the weaker a chance.
type Skill struct {
	Nodes int
	Noise search.Score
	// Haste is the share of moves, in percent, that are made at a glance.
	Haste int
	// Oversight and Inattention are those of a hasty move: see [search.Handicap].
	Oversight, Inattention int
}

// IsFull reports whether this is full strength.
func (s Skill) IsFull() bool { return s.Nodes == 0 }

// Handicap returns the errors of a careful move. Even full strength has a
// little noise at first, so that its openings vary.
func (s Skill) Handicap(v *rules.View, seed uint64) search.Handicap {
	const openingMoves, openingPieces, openingNoise = 4, 28, 12
	h := search.Handicap{Seed: seed, Noise: s.Noise}
	setup := v.Setup()
	pieces := len(slices.DeleteFunc(setup.Board[:], func(p rules.Piece) bool { return p.Role == rules.NoRole }))
	switch {
	case s.IsFull() && v.MoveNumber() <= openingMoves && pieces >= openingPieces:
		h.Noise = openingNoise
	case v.Peaceful():
		// A mate must get past the knights, and full noise would drown the way to it.
		h.Noise = h.Noise * search.Score(min(max(pieces-4, 2), 20)) / 20
	}
	return h
}

// Hurry turns a careful move into a hasty one, for some of the handicap's seeds.
func (s Skill) Hurry(v *rules.View, h search.Handicap, limits search.Limits) (search.Handicap, search.Limits) {
	if uint64(board.Scramble(^h.Seed))%100 >= uint64(s.Haste) {
		return h, limits
	}
	limits.Nodes, h.Oversight = 1, s.Oversight
	// No one forgets to look for a recapture.
	if last, heard := v.Last(); !heard || last.Captured == rules.NoRole && last.GhostsTaken == 0 {
		h.Inattention = s.Inattention
	}
	return h, limits
}
