package ghostai

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"errant/internal/board"
	"errant/internal/ghost"
	"errant/internal/search"
)

// A deliberation is a table of options by worlds, filled in ever more deeply.
// It can give its best option at any time after the survey.
type deliberation struct {
	mu      sync.Mutex
	options []option
	worlds  []*world
}

// survey takes a first look at every option in every world.
func (d *deliberation) survey(t *thinker) {
	for _, w := range d.worlds {
		var standing []int
		for i := range w.cells {
			if w.cells[i].verdict == ghost.Stands {
				standing = append(standing, i)
			}
		}
		before := t.used
		findings := t.examine(w, d.options, standing, 1)
		w.depth, w.best, w.nodes = 1, worthOf(-search.Mate), t.used-before
		for _, f := range findings {
			if w.cells[f.option].move != board.NoMove || sharing(&w.position) {
				w.best = max(w.best, f.worth)
			}
		}
		for _, f := range findings {
			w.note(f)
		}
	}
}

// deepen shares the worlds among the thinkers, and has each search the one that
// has had least for its weight, until the budget is spent.
func (d *deliberation) deepen(thinkers []*thinker) {
	var running sync.WaitGroup
	for i, t := range thinkers[:min(len(thinkers), len(d.worlds))] {
		var share []*world
		for j := i; j < len(d.worlds); j += len(thinkers) {
			share = append(share, d.worlds[j])
		}
		if i == 0 {
			defer d.deepenShare(t, share, &running)
			continue
		}
		running.Go(func() { d.deepenShare(t, share, nil) })
	}
}

func (d *deliberation) deepenShare(t *thinker, worlds []*world, then *sync.WaitGroup) {
	for !t.spent() {
		w := slices.MinFunc(worlds, func(a, b *world) int { return cmp.Compare(a.fill(), b.fill()) })
		if w.depth >= maxDepth {
			break
		}
		before := t.used
		d.deepenWorld(t, w)
		w.nodes += t.used - before
	}
	if then != nil {
		then.Wait()
	}
}

const maxDepth = 30

func (w *world) fill() float64 {
	if w.depth >= maxDepth {
		return math.Inf(1)
	}
	return float64(w.nodes) / w.weight
}

// deepenWorld finds the world's own best move one turn deeper, and scores
// against it the options that lead across all the worlds.
func (d *deliberation) deepenWorld(t *thinker, w *world) {
	depth := w.depth + 1
	result := t.search(w.game, search.Limits{Depth: depth})
	if result.Depth < w.depth && t.spent() {
		return
	}
	favourite := -1
	if len(result.Line) > 0 {
		favourite = d.optionFor(w, result.Line[0])
	}
	best := worthOf(result.Score)
	findings := t.examine(w, d.options, d.rivals(w, favourite), depth)
	if t.spent() {
		// What is unfinished cannot be compared, but a lone world needs only its best.
		if findings = nil; len(d.worlds) > 1 || favourite < 0 || w.cells[favourite].depth == w.depth {
			return
		}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	w.depth, w.best = depth, best
	if favourite >= 0 {
		d.options[favourite].proposed = true
		w.note(finding{favourite, best})
	}
	for _, f := range findings {
		w.note(f)
		d.shareFinding(w, f)
	}
	if favourite >= 0 {
		d.shareFinding(w, finding{favourite, best})
	}
}

// shareFinding spares a search for the same move with or without a wrong claim.
func (d *deliberation) shareFinding(w *world, f finding) {
	if move := w.cells[f.option].move; move != board.NoMove {
		for i := range w.cells {
			if w.cells[i].move == move {
				w.note(finding{i, f.worth})
			}
		}
	}
}

func (d *deliberation) optionFor(w *world, move board.Move) int {
	for i := range w.cells {
		if w.cells[i].move == move {
			return i
		}
	}
	return -1
}

// rivals picks the options worth a deeper search in a world: the leaders, and
// the most hopeful of those that other worlds have proposed.
func (d *deliberation) rivals(w *world, favourite int) []int {
	d.mu.Lock()
	defer d.mu.Unlock()
	var rivals []int
	var moves []board.Move
	if favourite >= 0 {
		moves = append(moves, w.cells[favourite].move)
	}
	// take adds the first few that qualify, counting those searched anyway.
	take := func(ranking []ranked, count int, qualifies func(int) bool) {
		for _, r := range ranking {
			c := &w.cells[r.option]
			if count == 0 || c.verdict != ghost.Stands || !qualifies(r.option) {
				continue
			}
			count--
			if !slices.Contains(rivals, r.option) && (c.move == board.NoMove || !slices.Contains(moves, c.move)) {
				rivals, moves = append(rivals, r.option), append(moves, c.move)
			}
		}
	}
	leaders := d.rank((*world).trust)
	take(leaders, len(leaders), func(i int) bool { return d.options[i].required })
	if len(d.worlds) == 1 {
		// The search has beaten all the orthodox moves, unless a ghost favours one.
		take(d.rank((*world).hope), 1, func(i int) bool {
			c := &w.cells[i]
			return w.hope(c) >= w.best && (c.move == board.NoMove || c.haunt > 0) || favourite < 0 || w.cells[favourite].haunt < 0 && i != favourite
		})
		return rivals
	}
	take(leaders, 2, func(int) bool { return true })
	take(d.rank((*world).hope), 1, func(i int) bool {
		return d.options[i].proposed && i != favourite && !slices.Contains(rivals, i)
	})
	return rivals
}

// ranked is an option and its expected worth.
type ranked struct {
	option int
	worth  worth
}

// rank orders the options that stand in some world, the best first. An attempt
// that is refused or blocked costs nothing, as the player moves again.
func (d *deliberation) rank(value func(*world, *cell) worth) []ranked {
	// A first guess at the worth of moving again finds the likely second moves.
	const secondBest, fallbacks = 0.03, 5
	ranking := d.rankBy(value, func(int) func(*world) worth {
		return func(w *world) worth { return w.best - secondBest }
	})
	seconds := slices.DeleteFunc(slices.Clone(ranking), func(r ranked) bool { return d.probes(r.option) })
	seconds = seconds[:min(len(seconds), fallbacks)]
	return d.rankBy(value, func(first int) func(*world) worth {
		return d.retry(first, seconds, value)
	})
}

func (d *deliberation) probes(option int) bool {
	return slices.ContainsFunc(d.worlds, func(w *world) bool { return w.cells[option].verdict == ghost.NoGhost })
}

func (c *cell) undone() bool {
	return c.blockable || c.verdict != ghost.Stands && c.verdict != ghost.Loses
}

// retry returns the worth, by world, of the second move that does best in the
// worlds where the first is refused or blocked.
func (d *deliberation) retry(first int, seconds []ranked, value func(*world, *cell) worth) func(*world) worth {
	const thirdBest = 0.06
	again := func(w *world, second int) worth {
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
		var sum worth
		for _, w := range d.worlds {
			if w.cells[first].undone() {
				sum += w.weight * again(w, second.option)
			}
		}
		if second.option != first && sum > most {
			choice, most = second.option, sum
		}
	}
	return func(w *world) worth { return again(w, choice) }
}

func (d *deliberation) rankBy(value func(*world, *cell) worth, retryAfter func(option int) func(*world) worth) []ranked {
	ranking := make([]ranked, 0, len(d.options))
	for i := range d.options {
		if expected, stands := d.expect(i, value, retryAfter); stands {
			ranking = append(ranking, ranked{i, expected})
		}
	}
	slices.SortStableFunc(ranking, func(a, b ranked) int { return cmp.Compare(b.worth, a.worth) })
	return ranking
}

// expect averages an option over the worlds, and reports if it stands in any.
func (d *deliberation) expect(option int, value func(*world, *cell) worth, retryAfter func(int) func(*world) worth) (worth, bool) {
	if !slices.ContainsFunc(d.worlds, func(w *world) bool { return w.cells[option].verdict == ghost.Stands }) {
		return 0, false
	}
	var retry func(*world) worth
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
	return (1-o.risk)*mean.value() + o.risk*worthOf(-search.Mate) - o.cost, true
}
