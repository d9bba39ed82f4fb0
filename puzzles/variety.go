package puzzles

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"errant/rules"
)

// recentCount is how many puzzles are remembered for the sake of variety.
const recentCount = 12

// recentPuzzles are the latest puzzles that were set in one game, the newest last.
type recentPuzzles struct{ latest []Puzzle }

// recentIn returns a game's recent puzzles. In a new run of the program they start as
// the last ones that were tried.
func (p *Progress) recentIn(v rules.Variant) *recentPuzzles {
	v = filedUnder(v)
	if p.recent[v] != nil {
		return p.recent[v]
	}
	recent := new(recentPuzzles)
	all := All(v)
	for _, id := range p.game(v).Latest {
		if i := slices.IndexFunc(all, func(puzzle Puzzle) bool { return puzzle.ID == id }); i >= 0 {
			recent.add(all[i])
		}
	}
	p.recent[v] = recent
	return recent
}

func (r *recentPuzzles) add(puzzle Puzzle) { r.latest = lastN(append(r.latest, puzzle), recentCount) }

func lastN[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }

// count returns how many of the last n puzzles have a theme.
func (r *recentPuzzles) count(theme Theme, n int) (count int) {
	for _, puzzle := range lastN(r.latest, n) {
		if slices.Contains(puzzle.Themes, theme) {
			count++
		}
	}
	return count
}

// withoutThirdInARow leaves out the puzzles that would set a theme for the third time
// in a row, unless that leaves none.
func (r *recentPuzzles) withoutThirdInARow(puzzles []Puzzle) []Puzzle {
	inLastTwo := func(theme Theme) bool { return r.count(theme, 2) == 2 }
	rest := slices.DeleteFunc(slices.Clone(puzzles), func(puzzle Puzzle) bool { return slices.ContainsFunc(puzzle.Themes, inLastTwo) })
	if len(rest) == 0 {
		return puzzles
	}
	return rest
}

// chooseTheme returns the theme of some puzzles that costs least. The cost is in
// rating points: the distance of the theme's nearest puzzle from the target, and more
// for a theme that came lately. That part grows with the square of the repeats, so that
// no theme stays cheap for long.
func (r *recentPuzzles) chooseTheme(puzzles []Puzzle, target int, weak []Theme, random *rand.Rand) (chosen Theme) {
	const (
		repeatCost     = 50
		weakRepeatCost = 12
		weakDiscount   = 150
		maxNoise       = 80
	)
	nearest := map[Theme]int{}
	for _, puzzle := range puzzles {
		for _, theme := range puzzle.Themes {
			if distance, ok := nearest[theme]; !ok || puzzle.distanceFrom(target) < distance {
				nearest[theme] = puzzle.distanceFrom(target)
			}
		}
	}
	var lowest int
	for _, theme := range slices.Sorted(maps.Keys(nearest)) {
		cost := nearest[theme] + random.IntN(maxNoise)
		repeats := r.count(theme, recentCount)
		if slices.Contains(weak, theme) {
			cost += repeats*repeats*weakRepeatCost - weakDiscount
		} else {
			cost += repeats * repeats * repeatCost
		}
		if chosen == "" || cost < lowest {
			chosen = theme
			lowest = cost
		}
	}
	return chosen
}

// WeakThemes returns up to three themes, the weakest first. A theme is weak if it
// has been tried a few times, and the share solved at the first try is well under
// the player's share in all.
func (p *Progress) WeakThemes(v rules.Variant) []Theme {
	const (
		minTried  = 3
		maxThemes = 3
		margin    = 0.1
		// Ranking adds this many tries of average success, so that a few misses count for less than many.
		priorTries = 2
	)
	tries := p.game(v).Tries
	solved, tried := map[Theme]float64{}, map[Theme]float64{}
	for _, puzzle := range All(v) {
		history, ok := tries[puzzle.ID]
		if !ok {
			continue
		}
		for _, theme := range append([]Theme{anyTheme}, puzzle.Themes...) {
			tried[theme]++
			if history.Solved {
				solved[theme]++
			}
		}
	}
	average := solved[anyTheme] / max(tried[anyTheme], 1)
	weak := slices.DeleteFunc(Themes(v), func(t Theme) bool { return tried[t] < minTried || solved[t]/tried[t] >= average-margin })
	share := func(t Theme) float64 { return (solved[t] + priorTries*average) / (tried[t] + priorTries) }
	slices.SortStableFunc(weak, func(a, b Theme) int { return cmp.Compare(share(a), share(b)) })
	return weak[:min(len(weak), maxThemes)]
}
