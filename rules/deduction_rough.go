package rules

import (
	"slices"

	"errant/rules/board"
)

// relistBelow is how few a rough tracker's combinations must be before they are
// listed again. It is far below the limit, or they would soon overflow.
const relistBelow = 20_000

// roughly follows only the squares where a ghost can be.
func (s *step) roughly(t *Tracker) *Tracker {
	news := s.news
	next := &Tracker{squares: t.squares, ghosts: t.ghosts, approximate: true}
	switch {
	case !news.EndsTurn():
	case news.By != s.enemy:
		next.squares &^= news.GhostsTaken
		next.ghosts -= news.GhostsTaken.Count()
	case news.Move.Promotion == Ghost:
		next.squares |= news.Move.To.Set()
		next.ghosts++
	case news.Kind == GhostMoved && news.Move.To != NoSquare:
		next.squares |= news.Move.To.Set()
	case news.Kind == GhostMoved:
		for from := range t.squares.All() {
			next.squares |= board.KnightAttacks(from)
		}
	}
	if !news.unsettled {
		next.squares &^= s.after.NonGhosts()
	}
	return next
}

// relisted gives a rough tracker placements again, if they can only be few.
func (s *step) relisted(t *Tracker) *Tracker {
	revealed := s.after.Revealed[s.enemy]
	free, hidden := t.squares&^revealed, t.ghosts-revealed.Count()
	if s.news.unsettled || combinations(free.Count(), hidden) >= relistBelow {
		return t
	}
	placements := s.appendCombinations(nil, revealed, free, hidden)
	slices.Sort(placements)
	return trackerOf(listOf(placements...), true)
}

// combinations returns n choose k, or something past relistBelow.
func combinations(n, k int) int {
	count := 1
	for i := 1; i <= k && count < relistBelow; i++ {
		count = count * (n - k + i) / i
	}
	return count
}

// appendCombinations adds the valid placements that have count more ghosts on
// the free squares.
func (s *step) appendCombinations(placements []Squares, placed, free Squares, count int) []Squares {
	if count == 0 {
		if position := s.after.With(placed); position.CheckGhosts() == nil {
			placements = append(placements, placed)
		}
		return placements
	}
	for ; free.Count() >= count; free &= free - 1 {
		placements = s.appendCombinations(placements, placed.With(free.First()), free&(free-1), count-1)
	}
	return placements
}
