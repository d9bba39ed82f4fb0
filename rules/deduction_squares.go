package rules

import (
	"slices"

	"errant/rules/board"
)

// relistBelow is the number of placements below which a tracker that has only squares
// lists them again. It is far below maxPlacements, or the list would soon overflow.
const relistBelow = 20_000

// applyToSquares is the cheap form of a deduction step. It returns an approximate
// tracker that lists no placements, and has only the number of enemy ghosts and the
// squares on which they can be.
func (s *deductionStep) applyToSquares(t *Tracker) *Tracker {
	heard := s.announcement
	next := &Tracker{squares: t.squares, ghosts: t.ghosts, approximate: true}
	switch {
	case !heard.EndsTurn():
		// Nothing moved.
	case heard.By != s.enemy:
		next.squares &^= heard.GhostsTaken
		next.ghosts -= heard.GhostsTaken.Count()
	case heard.Move.Promotion == Ghost:
		next.squares |= heard.Move.To.Set()
		next.ghosts++
	case heard.Kind == GhostMoved && heard.Move.To != NoSquare:
		next.squares |= heard.Move.To.Set()
	case heard.Kind == GhostMoved:
		next.squares |= board.AllKnightAttacks(t.squares)
	}
	if !heard.provisional {
		next.squares &^= s.after.NonGhosts()
	}
	return next
}

// listPlacementsIfFew gives a tracker that has only squares a list of placements again,
// if the hidden ghosts can stand on those squares in few enough ways.
func (s *deductionStep) listPlacementsIfFew(t *Tracker) *Tracker {
	revealed := s.after.Revealed[s.enemy]
	free := t.squares &^ revealed
	hidden := t.ghosts - revealed.Count()
	if s.announcement.provisional || combinations(free.Count(), hidden) >= relistBelow {
		return t
	}
	placements := s.appendCombinations(nil, revealed, free, hidden)
	slices.Sort(placements)
	return newTracker(newPlacementList(placements...), true)
}

// combinations returns n choose k. It stops early once the count reaches relistBelow.
func combinations(n, k int) int {
	count := 1
	for i := 1; i <= k && count < relistBelow; i++ {
		count = count * (n - k + i) / i
	}
	return count
}

// appendCombinations appends each valid placement that has the placed ghosts, and count
// more on the free squares.
func (s *deductionStep) appendCombinations(placements []Squares, placed, free Squares, count int) []Squares {
	if count == 0 {
		position := s.after.With(placed)
		if position.CheckGhosts() == nil {
			placements = append(placements, placed)
		}
		return placements
	}
	for free.Count() >= count {
		square := free.First()
		free = free.Without(square)
		placements = s.appendCombinations(placements, placed.With(square), free, count-1)
	}
	return placements
}
