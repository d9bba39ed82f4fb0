package puzzles

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"errant/rules"
)

const mateInOne Theme = "mate-in-1"

// A mixture is the latest puzzles that were set in one game, the newest last.
type mixture struct{ latest []Puzzle }

// mixtureLength is how many puzzles a mixture remembers.
const mixtureLength = 12

// mixture returns a game's. A run goes on from the puzzles that were last tried.
func (p *Progress) mixture(v rules.Variant) *mixture {
	if v = gameOf(v); p.mixtures[v] == nil {
		m, all := new(mixture), All(v)
		for _, id := range p.game(v).Latest {
			if i := slices.IndexFunc(all, func(puzzle Puzzle) bool { return puzzle.ID == id }); i >= 0 {
				m.add(all[i])
			}
		}
		p.mixtures[v] = m
	}
	return p.mixtures[v]
}

func (m *mixture) add(puzzle Puzzle) { m.latest = last(append(m.latest, puzzle), mixtureLength) }

func last[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }

// count returns how many of the last n puzzles have a theme.
func (m *mixture) count(theme Theme, n int) int {
	return len(withTheme(slices.Clone(last(m.latest, n)), theme))
}

// allowed leaves out the puzzles that would set a theme for the third time
// running, unless those are all that there are.
func (m *mixture) allowed(puzzles []Puzzle) []Puzzle {
	var twice []Theme
	if n := len(m.latest); n > 0 {
		twice = slices.DeleteFunc(slices.Clone(m.latest[n-1].Themes), func(theme Theme) bool { return m.count(theme, 2) < 2 })
	}
	rest := slices.DeleteFunc(slices.Clone(puzzles), func(puzzle Puzzle) bool {
		return slices.ContainsFunc(puzzle.Themes, func(theme Theme) bool { return slices.Contains(twice, theme) })
	})
	if len(rest) == 0 {
		return puzzles
	}
	return rest
}

// theme chooses which of some puzzles' themes comes next. The costs are in points
// of rating: how far from the target one would go for the sake of variety. That
// of repeating grows with the square, so that no theme is cheap for long.
func (m *mixture) theme(puzzles []Puzzle, target int, weak []Theme, random *rand.Rand) (next Theme) {
	const forRepeating, forRepeatingAWeakOne, forAWeakOne, atRandom = 50, 12, -150, 80
	nearest := map[Theme]int{}
	for _, puzzle := range puzzles {
		for _, theme := range puzzle.Themes {
			if distance, ok := nearest[theme]; !ok || puzzle.distance(target) < distance {
				nearest[theme] = puzzle.distance(target)
			}
		}
	}
	var least int
	for _, theme := range slices.Sorted(maps.Keys(nearest)) {
		cost, repeats := nearest[theme]+random.IntN(atRandom), m.count(theme, mixtureLength)
		if slices.Contains(weak, theme) {
			cost += forAWeakOne + repeats*repeats*forRepeatingAWeakOne
		} else {
			cost += repeats * repeats * forRepeating
		}
		if next == "" || cost < least {
			next, least = theme, cost
		}
	}
	return next
}

// WeakThemes returns up to three themes, the weakest first. A theme is weak if it
// has been tried a few times, and the share solved at the first try is well under
// the player's share in all.
func (p *Progress) WeakThemes(v rules.Variant) []Theme {
	const leastTried, mostWeak, margin = 3, 3, 0.1
	solved, tried, tries := map[Theme]float64{}, map[Theme]float64{}, p.game(v).Tries
	for _, puzzle := range All(v) {
		if t, ok := tries[puzzle.ID]; ok {
			for _, theme := range append([]Theme{""}, puzzle.Themes...) {
				if tried[theme]++; t.Solved {
					solved[theme]++
				}
			}
		}
	}
	usual := solved[""] / max(tried[""], 1)
	weak := slices.DeleteFunc(Themes(v), func(t Theme) bool { return tried[t] < leastTried || solved[t]/tried[t] >= usual-margin })
	// With two more tries of the usual kind, a few misses count for less than many.
	share := func(t Theme) float64 { return (solved[t] + 2*usual) / (tried[t] + 2) }
	slices.SortStableFunc(weak, func(a, b Theme) int { return cmp.Compare(share(a), share(b)) })
	return weak[:min(len(weak), mostWeak)]
}
