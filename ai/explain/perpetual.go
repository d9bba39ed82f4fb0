package explain

import (
	"slices"

	"errant/ai/convert"
	"errant/rules/board"
)

// A perpetualSearch looks for a check that can be kept up against every answer.
type perpetualSearch struct {
	path      []board.Hash
	turnsLeft int // of its budget
}

// isPerpetualCheck reports whether, in a position after a check, the checking side can go on
// checking until a position recurs or it mates. It reports false if that is too long to prove.
func isPerpetualCheck(p board.Position) bool {
	const maxChecks, budget = 6, 30_000
	s := perpetualSearch{turnsLeft: budget}
	for checks := 1; checks <= maxChecks && p.InCheck(); checks++ {
		if s.holds(p, checks) {
			return true
		}
	}
	return false
}

// holds reports whether every answer to a check allows another, of so many at most.
func (s *perpetualSearch) holds(p board.Position, checks int) bool {
	if slices.Contains(s.path, p.RepetitionHash()) {
		return true
	}
	s.path = append(s.path, p.RepetitionHash())
	defer func() { s.path = s.path[:len(s.path)-1] }()
	for answer := range convert.Turns(p) {
		if checks == 0 || !s.canCheck(answer.PlayedIn(p), checks-1) {
			return false
		}
	}
	return true
}

func (s *perpetualSearch) canCheck(p board.Position, checks int) bool {
	for turn := range convert.Turns(p) {
		s.turnsLeft--
		if s.turnsLeft < 0 {
			return false
		}
		if after := turn.PlayedIn(p); after.InCheck() && s.holds(after, checks) {
			return true
		}
	}
	return false
}
