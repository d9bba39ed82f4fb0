package ghostai

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"errant/ai/search"
	"errant/rules/board"
)

// maxDepth is the deepest search of a world, in turns.
const maxDepth = 30

// noOption is the index of no option.
const noOption = -1

// A payoffTable holds the result of each option in each world, and is filled in ever
// more deeply. After scoreAll it can rank the options at any time.
type payoffTable struct {
	mu      sync.Mutex // guards the options and the worlds' results while several threads deepen
	options []option
	worlds  []*world
	defence *defence // nil in a ghost check, or if there was no time for one
	lines   int      // for analysis, how many options need a deep score; otherwise 0
	// hasPlan is true if planning adjusts the options, so that any of them may come out
	// above a world's own best move.
	hasPlan bool
}

// scoreAll searches every option in every world where it stands, one turn deep.
func (p *payoffTable) scoreAll(s *searcher) {
	for _, w := range p.worlds {
		var standing []int
		for i := range w.cells {
			if w.cells[i].stands() {
				standing = append(standing, i)
			}
		}
		before := s.nodesUsed
		results := s.searchOptions(w, p.options, standing, 1)
		w.depth = 1
		w.nodes = s.nodesUsed - before
		// The best is that of the orthodox moves, as it will be in the deeper searches.
		// Where two ghosts share a square, no option counts as an orthodox move.
		w.best = utilityOf(-search.Mate)
		for _, r := range results {
			if w.cells[r.option].move != board.NoMove || ghostsShareSquare(&w.position) {
				w.best = max(w.best, r.utility)
			}
		}
		for _, r := range results {
			w.record(r)
			w.cells[r.option].shallow = r.utility
		}
	}
}

// deepen divides the worlds among the searchers, and deepens them in parallel until the
// budget has fewer than reserve nodes left.
func (p *payoffTable) deepen(searchers []*searcher, reserve int) {
	shares := make([][]*world, min(len(searchers), len(p.worlds)))
	for i, w := range p.worlds {
		shares[i%len(shares)] = append(shares[i%len(shares)], w)
	}
	var helpers sync.WaitGroup
	for i := 1; i < len(shares); i++ {
		helpers.Go(func() { p.deepenWorlds(searchers[i], shares[i], reserve) })
	}
	p.deepenWorlds(searchers[0], shares[0], reserve)
	helpers.Wait()
}

// deepenWorlds is one thread's part of deepen. It always takes the world that has had
// the fewest nodes for its weight.
func (p *payoffTable) deepenWorlds(s *searcher, worlds []*world, reserve int) {
	for !s.exhausted() && s.nodesLeft() >= reserve {
		if w, leader := p.findShallowLeader(worlds); w != nil {
			p.searchToWorldDepth(s, w, leader)
			continue
		}
		w := slices.MinFunc(worlds, func(a, b *world) int { return cmp.Compare(a.nodesPerWeight(), b.nodesPerWeight()) })
		if w.depth >= maxDepth {
			return
		}
		before := s.nodesUsed
		p.deepenWorld(s, w)
		w.nodes += s.nodesUsed - before
	}
}

// nodesPerWeight is infinite for a world that can go no deeper, so that it comes last.
func (w *world) nodesPerWeight() float64 {
	if w.depth >= maxDepth {
		return math.Inf(1)
	}
	return float64(w.nodes) / w.weight
}

// findShallowLeader returns a move that may be played, and a world in which it has been
// searched less deeply than the world's best move, or nil. Planning and the defence can
// favour a move that has had only a shallow search.
func (p *payoffTable) findShallowLeader(worlds []*world) (*world, int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.hasPlan && !slices.ContainsFunc(p.options, func(o option) bool { return o.inMixture }) {
		return nil, noOption
	}
	for place, r := range p.rankMoves() {
		mayBePlayed := p.options[r.option].inMixture || place == 0 && p.hasPlan
		if !mayBePlayed {
			continue
		}
		for _, w := range worlds {
			if c := &w.cells[r.option]; c.stands() && c.depth != w.depth {
				return w, r.option
			}
		}
	}
	return nil, noOption
}

// isShallow reports whether an option's searches lag, on average, over a turn behind its worlds'.
func (p *payoffTable) isShallow(option int) bool {
	var lag average
	for _, w := range p.worlds {
		if c := &w.cells[option]; c.stands() {
			lag.add(float64(w.depth-c.depth), w.weight)
		}
	}
	return lag.value() > 1
}

// searchToWorldDepth brings one option up to a world's depth, unless the budget runs out.
func (p *payoffTable) searchToWorldDepth(s *searcher, w *world, option int) {
	result := s.searchOptions(w, p.options, []int{option}, w.depth)[0]
	if s.exhausted() {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	w.record(result)
	w.copyToSameMove(result)
}

// deepenWorld finds the world's own best move one turn deeper, and searches to the same
// depth the options that lead across all the worlds.
func (p *payoffTable) deepenWorld(s *searcher, w *world) {
	depth := w.depth + 1
	found := s.search(w.game, search.Limits{Depth: depth})
	if found.Depth < w.depth && s.exhausted() {
		return
	}
	bestOption := noOption
	if len(found.Line) > 0 {
		bestOption = slices.IndexFunc(w.cells, func(c cell) bool { return c.move == found.Line[0] })
	}
	others := s.searchOptions(w, p.options, p.optionsToDeepen(w, bestOption), depth)
	var best optionResult
	if bestOption != noOption {
		best = s.resultWithTrap(w, p.options, bestOption, w.utilityOf(found.Score), depth)
	}
	if s.exhausted() {
		// Unfinished searches cannot be compared with each other. But with one world and no
		// plan only the best move matters, so a new best move is still worth recording.
		isNewBest := bestOption != noOption && w.cells[bestOption].depth != w.depth
		if len(p.worlds) > 1 || p.hasPlan || !isNewBest {
			return
		}
		others = nil
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	w.depth = depth
	w.best = w.utilityOf(found.Score)
	if bestOption != noOption {
		p.options[bestOption].wasBest = true
		w.record(best)
	}
	for _, r := range others {
		w.record(r)
		w.copyToSameMove(r)
	}
	if bestOption != noOption {
		w.copyToSameMove(best)
	}
}

// optionsToDeepen picks the options that deserve a deeper search in a world, besides its
// own best: any that is required, the leaders across all the worlds, and the most
// promising of those that were best in another world.
func (p *payoffTable) optionsToDeepen(w *world, bestOption int) []int {
	p.mu.Lock()
	defer p.mu.Unlock()
	var chosen []int
	var coveredMoves []board.Move
	if bestOption != noOption {
		coveredMoves = append(coveredMoves, w.cells[bestOption].move)
	}
	// choose takes the first count options of a ranking that stand here and qualify.
	// One whose move is searched anyway counts, but is not added again.
	choose := func(ranking []rankedOption, count int, qualifies func(option int) bool) {
		for _, r := range ranking {
			c := &w.cells[r.option]
			if count == 0 || !c.stands() || !qualifies(r.option) {
				continue
			}
			count--
			covered := slices.Contains(chosen, r.option) || c.move != board.NoMove && slices.Contains(coveredMoves, c.move)
			if !covered {
				chosen = append(chosen, r.option)
				coveredMoves = append(coveredMoves, c.move)
			}
		}
	}
	leaders := p.rank(cautiousValue)
	choose(leaders, len(leaders), func(i int) bool { return p.options[i].required || p.options[i].inMixture })
	if len(p.worlds) == 1 && p.lines <= 1 && !p.hasPlan {
		// The search has shown that no orthodox move is better. Another option can win only
		// if it is not an orthodox move, or through a correction to it or to the best.
		bestIsInDoubt := bestOption == noOption || w.cells[bestOption].correction < 0
		choose(p.rank(optimisticValue), 1, func(i int) bool {
			c := &w.cells[i]
			mayBeBetter := optimisticValue(w, c) >= w.best && (c.move == board.NoMove || c.correction > 0)
			return mayBeBetter || bestIsInDoubt && i != bestOption
		})
		return chosen
	}
	choose(leaders, max(p.lines, 1)+1, func(int) bool { return true })
	choose(p.rank(optimisticValue), 1, func(i int) bool {
		return p.options[i].wasBest && i != bestOption && !slices.Contains(chosen, i)
	})
	return chosen
}

// expectedScore is about the score that the player can expect: the mean of the worlds' best.
func (p *payoffTable) expectedScore() search.Score {
	var mean average
	for _, w := range p.worlds {
		mean.add(w.best, w.weight)
	}
	return scoreOf(mean.value())
}

// addCorrection changes an option's utility in every world.
func (p *payoffTable) addCorrection(option int, change utility) {
	for _, w := range p.worlds {
		w.cells[option].correction += change
	}
}
