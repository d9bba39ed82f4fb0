package ghostai

import (
	"cmp"
	"math"
	"slices"

	"errant/ai/search"
	"errant/rules/ghost"
)

// ranked is an option and its expected worth.
type ranked struct {
	option  int
	utility utility
}

// rank orders the options that stand in some world, the best first. An attempt
// that is refused or blocked costs nothing, as the player moves again.
func (d *payoffs) rank(value func(*world, *cell) utility) []ranked {
	// A first guess at the worth of moving again finds the likely second moves.
	const secondBest, fallbacks = 0.03, 5
	ranking := d.rankBy(value, func(int) func(*world) utility {
		return func(w *world) utility { return w.best - secondBest }
	})
	seconds := slices.DeleteFunc(slices.Clone(ranking), func(r ranked) bool { return d.probes(r.option) })
	seconds = seconds[:min(len(seconds), fallbacks)]
	return d.rankBy(value, func(first int) func(*world) utility {
		return d.retry(first, seconds, value)
	})
}

func (d *payoffs) probes(option int) bool {
	return slices.ContainsFunc(d.worlds, func(w *world) bool { return w.cells[option].verdict == ghost.NoGhost })
}

func (c *cell) undone() bool {
	return c.blockable || c.verdict != ghost.Stands && c.verdict != ghost.Loses
}

// retry returns the worth, by world, of the second move that does best in the
// worlds where the first is refused or blocked.
func (d *payoffs) retry(first int, seconds []ranked, value func(*world, *cell) utility) func(*world) utility {
	const thirdBest = 0.06
	again := func(w *world, second int) utility {
		if second < 0 || w.cells[second].undone() {
			return w.best - thirdBest
		}
		if w.cells[second].verdict == ghost.Loses {
			return 0
		}
		return value(w, &w.cells[second]) - d.options[second].cost
	}
	choice, most := -1, math.Inf(-1)
	for _, second := range seconds {
		var sum utility
		for _, w := range d.worlds {
			if w.cells[first].undone() {
				sum += w.weight * again(w, second.option)
			}
		}
		if second.option != first && sum > most {
			choice, most = second.option, sum
		}
	}
	return func(w *world) utility { return again(w, choice) }
}

func (d *payoffs) rankBy(value func(*world, *cell) utility, retryAfter func(option int) func(*world) utility) []ranked {
	ranking := make([]ranked, 0, len(d.options))
	for i := range d.options {
		if expected, stands := d.expect(i, value, retryAfter); stands {
			ranking = append(ranking, ranked{i, expected})
		}
	}
	slices.SortStableFunc(ranking, func(a, b ranked) int { return cmp.Compare(b.utility, a.utility) })
	return ranking
}

// expect averages an option over the worlds, and reports if it stands in any.
func (d *payoffs) expect(option int, value func(*world, *cell) utility, retryAfter func(int) func(*world) utility) (utility, bool) {
	if !slices.ContainsFunc(d.worlds, func(w *world) bool { return w.cells[option].verdict == ghost.Stands }) {
		return 0, false
	}
	var retry func(*world) utility
	var mean average
	for _, w := range d.worlds {
		c := &w.cells[option]
		if c.undone() && retry == nil {
			retry = retryAfter(option)
		}
		switch {
		case c.verdict == ghost.Loses: // The option's risk covers it.
		case c.verdict != ghost.Stands:
			mean.add(retry(w), w.weight)
		case c.blockable: // The enemy chooses, and a block shows a ghost.
			mean.add(min(value(w, c), retry(w)+revealCost), w.weight)
		default:
			mean.add(value(w, c), w.weight)
		}
	}
	o := &d.options[option]
	return (1-o.risk)*mean.value() + o.risk*utilityOf(-search.Mate) - o.cost, true
}
