package ghostai

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"errant/ai/search"
	"errant/rules/board"
	"errant/rules/ghost"
)

// payoffs is a table of options by worlds, filled in ever more deeply. It can
// give its best option at any time after scoreAll.
type payoffs struct {
	mu      sync.Mutex
	options []option
	worlds  []*world
	lines   int // as in the task
	// contested says that a plan may favour any option over a world's own best.
	contested bool
}

// scoreAll takes a first look at every option in every world.
func (d *payoffs) scoreAll(t *worker) {
	for _, w := range d.worlds {
		var standing []int
		for i := range w.cells {
			if w.cells[i].verdict == ghost.Stands {
				standing = append(standing, i)
			}
		}
		before := t.used
		findings := t.examine(w, d.options, standing, 1)
		w.depth, w.best, w.nodes = 1, utilityOf(-search.Mate), t.used-before
		for _, f := range findings {
			if w.cells[f.option].move != board.NoMove || sharing(&w.position) {
				w.best = max(w.best, f.utility)
			}
		}
		for _, f := range findings {
			w.note(f)
		}
	}
}

// deepen shares the worlds among the workers, and has each search the one that
// has had least for its weight, until only reserve is left of the budget.
func (d *payoffs) deepen(workers []*worker, reserve int) {
	shares := make([][]*world, min(len(workers), len(d.worlds)))
	for i, w := range d.worlds {
		shares[i%len(shares)] = append(shares[i%len(shares)], w)
	}
	var helpers sync.WaitGroup
	for i, share := range shares[1:] {
		helpers.Go(func() { d.deepenShare(workers[i+1], share, reserve) })
	}
	d.deepenShare(workers[0], shares[0], reserve)
	helpers.Wait()
}

func (d *payoffs) deepenShare(t *worker, worlds []*world, reserve int) {
	for !t.spent() && t.size() >= reserve {
		if d.contested && d.catchUp(t, worlds) {
			continue
		}
		w := slices.MinFunc(worlds, func(a, b *world) int { return cmp.Compare(a.effort(), b.effort()) })
		if w.depth >= maxDepth {
			return
		}
		before := t.used
		d.deepenWorld(t, w)
		w.nodes += t.used - before
	}
}

// catchUp searches the leading option in a world where it has fallen behind, if
// there is one. A plan can lift an option that has had only a glance.
func (d *payoffs) catchUp(t *worker, worlds []*world) bool {
	d.mu.Lock()
	ranking := d.rank((*world).cautious)
	d.mu.Unlock()
	for _, w := range worlds {
		if len(ranking) == 0 {
			break
		}
		leader := ranking[0].option
		if c := &w.cells[leader]; c.verdict != ghost.Stands || c.depth == w.depth {
			continue
		}
		if found := t.examine(w, d.options, []int{leader}, w.depth)[0]; !t.spent() {
			d.mu.Lock()
			w.note(found)
			d.shareFinding(w, found)
			d.mu.Unlock()
		}
		return true
	}
	return false
}

const maxDepth = 30

func (w *world) effort() float64 {
	if w.depth >= maxDepth {
		return math.Inf(1)
	}
	return float64(w.nodes) / w.weight
}

// deepenWorld finds the world's own best move one turn deeper, and scores
// against it the options that lead across all the worlds.
func (d *payoffs) deepenWorld(t *worker, w *world) {
	depth := w.depth + 1
	result := t.search(w.game, search.Limits{Depth: depth})
	if result.Depth < w.depth && t.spent() {
		return
	}
	favourite := -1
	if len(result.Line) > 0 {
		favourite = slices.IndexFunc(w.cells, func(c cell) bool { return c.move == result.Line[0] })
	}
	best := utilityOf(result.Score)
	findings := t.examine(w, d.options, d.rivals(w, favourite), depth)
	var own finding
	if favourite >= 0 {
		own = t.finding(w, d.options, favourite, best, depth)
	}
	if t.spent() {
		// What is unfinished cannot be compared, but a lone world needs only its best.
		if findings = nil; len(d.worlds) > 1 || d.contested || favourite < 0 || w.cells[favourite].depth == w.depth {
			return
		}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	w.depth, w.best = depth, best
	if favourite >= 0 {
		d.options[favourite].proposed = true
		w.note(own)
	}
	for _, f := range findings {
		w.note(f)
		d.shareFinding(w, f)
	}
	if favourite >= 0 {
		d.shareFinding(w, own)
	}
}

// shareFinding spares a search for the same move with or without a wrong claim.
func (d *payoffs) shareFinding(w *world, f finding) {
	if move := w.cells[f.option].move; move != board.NoMove {
		for i := range w.cells {
			if w.cells[i].move == move {
				w.note(finding{i, f.utility, min(f.gain, w.cells[i].trap.gain)})
			}
		}
	}
}

// rivals picks the options worth a deeper search in a world: the leaders, and
// the most promising of those that other worlds have proposed.
func (d *payoffs) rivals(w *world, favourite int) []int {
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
	leaders := d.rank((*world).cautious)
	take(leaders, len(leaders), func(i int) bool { return d.options[i].required })
	if len(d.worlds) == 1 && d.lines <= 1 && !d.contested {
		// The search has beaten all the orthodox moves, unless a ghost favours one.
		doubted := favourite < 0 || w.cells[favourite].correction < 0
		take(d.rank((*world).optimistic), 1, func(i int) bool {
			c := &w.cells[i]
			favoured := w.optimistic(c) >= w.best && (c.move == board.NoMove || c.correction > 0)
			return favoured || doubted && i != favourite
		})
		return rivals
	}
	take(leaders, max(d.lines, 1)+1, func(int) bool { return true })
	take(d.rank((*world).optimistic), 1, func(i int) bool {
		return d.options[i].proposed && i != favourite && !slices.Contains(rivals, i)
	})
	return rivals
}
