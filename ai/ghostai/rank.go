package ghostai

import (
	"cmp"
	"math"
	"slices"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules/ghost"
)

// A rankedOption is an option's index and its expected utility over all the worlds.
type rankedOption struct {
	option  int
	utility utility
}

// A retryValue gives the utility, in a world, of moving again after a refusal or a block.
type retryValue func(*world) utility

// rank orders the options that stand in some world, the best first.
//
// Where an option is refused or blocked the player moves again, so there it is worth
// what the second attempt is. That takes two passes. The first assumes a second attempt
// a little below the world's best move, and only finds the likely second attempts. The
// second pass picks the best of those for each option.
func (p *payoffTable) rank(value valueFunc) []rankedOption {
	const secondBestGap, maxSecondAttempts = 0.03, 5
	assumed := func(w *world) utility { return w.best - secondBestGap }
	seconds := p.rankWith(value, func(int) retryValue { return assumed })
	seconds = slices.DeleteFunc(seconds, func(r rankedOption) bool { return p.needsGhost(r.option) })
	seconds = seconds[:min(len(seconds), maxSecondAttempts)]
	return p.rankWith(value, func(first int) retryValue { return p.bestRetry(first, seconds, value) })
}

// rankMoves ranks the options that are not probes.
func (p *payoffTable) rankMoves() []rankedOption {
	return slices.DeleteFunc(p.rank(cautiousValue), func(r rankedOption) bool { return p.options[r.option].isProbe })
}

// standsSomewhere reports whether an option stands in some world.
func (p *payoffTable) standsSomewhere(option int) bool {
	return slices.ContainsFunc(p.worlds, func(w *world) bool { return w.cells[option].stands() })
}

// needsGhost reports whether some world refuses an option because it finds no ghost to take.
func (p *payoffTable) needsGhost(option int) bool {
	return slices.ContainsFunc(p.worlds, func(w *world) bool { return w.cells[option].verdict == ghost.NoGhost })
}

// bestRetry picks, among seconds, the one that does best over the worlds in which the
// first option is refused or blocked, and returns its value by world.
func (p *payoffTable) bestRetry(first int, seconds []rankedOption, value valueFunc) retryValue {
	const thirdBestGap = 0.06
	valueOf := func(w *world, second int) utility {
		if second == noOption || w.cells[second].mayRetry() {
			return w.best - thirdBestGap
		}
		if w.cells[second].verdict == ghost.Loses {
			return 0
		}
		return value(w, &w.cells[second]) - p.options[second].cost
	}
	best := noOption
	bestSum := math.Inf(-1)
	for _, second := range seconds {
		var sum utility
		for _, w := range p.worlds {
			if w.cells[first].mayRetry() {
				sum += w.weight * valueOf(w, second.option)
			}
		}
		if second.option != first && sum > bestSum {
			best, bestSum = second.option, sum
		}
	}
	return func(w *world) utility { return valueOf(w, best) }
}

// rankWith is one pass of rank. RetryAfter gives the value of moving again after an option.
func (p *payoffTable) rankWith(value valueFunc, retryAfter func(option int) retryValue) []rankedOption {
	ranking := make([]rankedOption, 0, len(p.options))
	for i := range p.options {
		if p.standsSomewhere(i) {
			ranking = append(ranking, rankedOption{option: i, utility: p.expectedUtility(i, value, retryAfter)})
		}
	}
	slices.SortStableFunc(ranking, func(a, b rankedOption) int { return cmp.Compare(b.utility, a.utility) })
	return ranking
}

// expectedUtility averages an option over the worlds, and charges its risk and its cost.
func (p *payoffTable) expectedUtility(option int, value valueFunc, retryAfter func(int) retryValue) utility {
	var retry retryValue // found only if it is needed
	var mean average
	for _, w := range p.worlds {
		c := &w.cells[option]
		if c.mayRetry() && retry == nil {
			retry = retryAfter(option)
		}
		switch {
		case c.verdict == ghost.Loses:
			continue // The option's lossChance covers this world.
		case !c.stands():
			mean.add(retry(w), w.weight)
		case c.blockable: // The enemy chooses, and a block costs it the secret of a ghost.
			mean.add(min(value(w, c), retry(w)+revealCost), w.weight)
		default:
			mean.add(value(w, c), w.weight)
		}
	}
	o := &p.options[option]
	return (1-o.lossChance)*mean.value() + o.lossChance*utilityOf(-search.Mate) - o.cost
}

// decision returns the first option of a ranking. If nothing stands in any world, the
// worlds were wrong, and it takes the option that is least likely to lose at once.
func (p *payoffTable) decision(ranking []rankedOption) engine.Decision {
	if len(ranking) > 0 {
		return engine.Decision{Action: p.options[ranking[0].option].action, Score: scoreOf(ranking[0].utility)}
	}
	safest := slices.MinFunc(p.options, func(a, b option) int { return cmp.Compare(a.lossChance, b.lossChance) })
	return engine.Decision{Action: safest.action}
}
