package puzzles

import (
	"cmp"
	"slices"
)

// merge adds the progress that was made on another machine. Merging the same
// progress twice changes nothing.
func (f *progressFile) merge(other *progressFile) {
	for name, theirs := range other.Games {
		if ours := f.Games[name]; ours != nil {
			ours.merge(theirs)
		} else {
			f.Games[name] = theirs
		}
	}
}

func (h *gameHistory) merge(other *gameHistory) {
	// The file does not say which puzzle changed the rating when, so two histories
	// cannot be interleaved. The one that rests on more puzzles is kept.
	if cmp.Or(cmp.Compare(len(other.Ratings), len(h.Ratings)), slices.Compare(other.Ratings, h.Ratings)) > 0 {
		h.Rating = other.Rating
		h.Ratings = other.Ratings
		h.Difficulty = other.Difficulty
	}
	if h.Tries == nil {
		h.Tries = map[string]tryHistory{}
	}
	for id, theirs := range other.Tries {
		h.Tries[id] = mergeTries(h.Tries[id], theirs)
	}
	h.BestStreak = max(h.BestStreak, other.BestStreak)
	h.BestRush = max(h.BestRush, other.BestRush)
	h.LessonsOffered = h.LessonsOffered || other.LessonsOffered
	h.Introduced = appendMissing(h.Introduced, other.Introduced, func(theme Theme) string { return string(theme) })
	h.LessonsDone = appendMissing(h.LessonsDone, other.LessonsDone, func(id string) string { return id })
	h.Rushed = appendMissing(h.Rushed, other.Rushed, func(id string) string { return id })
	h.Own = appendMissing(h.Own, other.Own, func(puzzle Puzzle) string { return puzzle.ID })
}

// mergeTries takes a puzzle's schedule from its later try.
func mergeTries(a, b tryHistory) tryHistory {
	merged := a
	if cmp.Or(b.Last.Compare(a.Last), cmp.Compare(b.Count, a.Count)) > 0 {
		merged = b
	}
	merged.Count = max(a.Count, b.Count)
	merged.Solved = a.Solved || b.Solved
	return merged
}

// appendMissing appends to list those of others whose key it lacks.
func appendMissing[T any](list, others []T, key func(T) string) []T {
	has := map[string]bool{}
	for _, item := range list {
		has[key(item)] = true
	}
	for _, item := range others {
		if !has[key(item)] {
			list = append(list, item)
		}
	}
	return list
}
