package puzzles

import (
	"cmp"
	"slices"

	"errant/rules"
)

// Example returns the simplest of a game's puzzles with the theme, which must be
// one of its [Themes]. No example is set as a rated puzzle.
func (t Theme) Example(v rules.Variant) Puzzle { return examples(filedUnder(v))[t] }

var examples = oncePerGame(func(v rules.Variant) map[Theme]Puzzle {
	// Each further theme distracts from the one that is being shown.
	const pointsPerTheme = 100
	complexity := func(p Puzzle) int { return p.Rating + pointsPerTheme*len(p.Themes) }
	puzzles := activePuzzles(v)
	slices.SortStableFunc(puzzles, func(a, b Puzzle) int { return cmp.Compare(complexity(a), complexity(b)) })
	simplest := map[Theme]Puzzle{}
	for _, puzzle := range slices.Backward(puzzles) { // A simpler one overwrites.
		for _, theme := range puzzle.Themes {
			simplest[theme] = puzzle
		}
	}
	return simplest
})

// isChoosable reports whether the trainer may choose a puzzle of the collection: it
// is neither retired nor a theme's example.
func (p Puzzle) isChoosable() bool {
	isExample := slices.ContainsFunc(p.Themes, func(theme Theme) bool { return examples(p.Variant)[theme].ID == p.ID })
	return !p.Retired && !isExample
}

// choosablePuzzles returns the puzzles that the trainer chooses from, the easiest first.
func choosablePuzzles(v rules.Variant) []Puzzle {
	return slices.DeleteFunc(All(v), func(p Puzzle) bool { return !p.isChoosable() })
}
