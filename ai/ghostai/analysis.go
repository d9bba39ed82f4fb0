package ghostai

import (
	"cmp"
	"context"
	"slices"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/ghost"
)

// An Analysis is what the player makes of its seat's view. Its scores are the seat's.
type Analysis struct {
	Belief     []Hypothesis // the likeliest first
	Candidates []Candidate  // the best first
	Depth      int          // in the likeliest world
	Nodes      int
}

// A Candidate is an action, its average over the worlds, and its worst case.
type Candidate struct {
	engine.Decision
	Worst      Hypothesis
	WorstScore search.Score
}

// Analyse reports on up to so many actions, with three times the nodes each time,
// until ctx ends or more would tell nothing new. It uses one thread.
func Analyse(ctx context.Context, v *rules.View, lines int, report func(Analysis)) error {
	const firstNodes, mostNodes = 20_000, 1 << 29
	if phase := v.Phase(); !v.Variant().Hidden() || phase != rules.OrdinaryMove && phase != rules.BlockOffer {
		return errNotToAct
	}
	p, used := NewPlayer(engine.Settings{}), 0
	for nodes := firstNodes; nodes < mostNodes && ctx.Err() == nil; nodes *= 3 {
		s := p.newTask(ctx, v, search.Limits{Nodes: nodes})
		t := s.workers[0]
		t.searcher.SetHandicap(search.Handicap{}) // Analysis has no openings to vary.
		p.believed = nil                          // More nodes make a better belief too.
		a, exhausted := s.analyse(p.believe(s), lines)
		used += t.used
		if a.Nodes = used; ctx.Err() == nil {
			report(a)
		}
		if exhausted {
			break
		}
	}
	return nil
}

// analyse also reports whether the search ended before its budget did.
func (s *task) analyse(b belief, lines int) (a Analysis, exhausted bool) {
	t, budget := s.workers[0], s.workers[0].size()
	if s.lines = lines; s.view.Phase() == rules.BlockOffer {
		a.Candidates, a.Depth = t.weighBlock(s.view, b.draw(min(1+budget/worldCost/4, maxWorlds), s.random))
		a.Candidates, exhausted = a.Candidates[:min(len(a.Candidates), lines)], a.Depth == 0 || a.Depth >= maxDepth
	} else {
		d := s.fillPayoffs(b, nil)
		exhausted, t.nodes = !t.spent(), budget/2
		a.Candidates, a.Depth = d.candidates(t, new(sightOf(s.view)), b)
	}
	for i, c := range a.Candidates { // A drawn world has the weight of its draws.
		if j := slices.IndexFunc(b, func(h Hypothesis) bool { return h.Placement == c.Worst.Placement }); j >= 0 {
			a.Candidates[i].Worst = b[j]
		}
	}
	a.Belief = b
	s.proveMates(a.Candidates, budget)
	return a, exhausted
}

// proveMates gives a mate's score to the candidates that force one wherever the
// ghosts are. No average can say that: its search sees the ghosts of each world.
func (s *task) proveMates(candidates []Candidate, nodes int) {
	const longest = 4
	budget := solver.NewBudget(s.workers[0].ctx, 10*nodes) // Its positions are far cheaper than the search's.
	for turns := 1; turns <= longest; turns++ {
		for i, c := range candidates {
			if c.Score == scoreOf(1) && solver.MatesAnywhere(budget, s.view, c.Action, turns) {
				mate := search.Mate - search.Score(2*turns-1)
				candidates[i].Score, candidates[i].WorstScore = mate, mate
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
}

// A worstCase is the least utility so far. The zero value has met none.
type worstCase struct {
	Hypothesis
	utility utility
}

func (w *worstCase) add(h Hypothesis, u utility) {
	if w.Weight == 0 || u < w.utility {
		*w = worstCase{h, u}
	}
}

// of completes a candidate. An average can lie below every case that stands,
// since it counts the moves that would follow a refusal.
func (w *worstCase) of(action rules.Action, mean utility) Candidate {
	return Candidate{engine.Decision{Action: action, Score: scoreOf(mean)}, w.Hypothesis, scoreOf(min(w.utility, mean))}
}

// candidates returns the leading options. Each one's worst case is among the
// worlds, or else a placement that was too unlikely to be drawn.
func (d *payoffs) candidates(t *worker, sight *ghost.Sight, b belief) (candidates []Candidate, depth int) {
	ranking := d.rank((*world).cautious)
	if len(ranking) == 0 {
		decision := d.decision(ranking)
		return []Candidate{{decision, b[0], decision.Score}}, 0
	}
	ranking, depth = ranking[:min(len(ranking), d.lines)], d.worlds[0].depth
	nodes := t.size() / len(ranking)
	for _, r := range ranking {
		var worst worstCase
		for _, w := range d.worlds {
			if c := &w.cells[r.option]; c.verdict == ghost.Stands {
				worst.add(Hypothesis{w.placement, w.weight}, w.cautious(c))
			}
		}
		if found := t.findWorst(sight, b, d.options[r.option].attempt, nodes); found.Weight > 0 {
			worst.add(found.Hypothesis, found.utility)
		}
		candidates = append(candidates, worst.of(d.options[r.option].action, r.utility))
	}
	return candidates, depth
}

// findWorst glances at an attempt in as many placements as half the nodes allow,
// the likeliest first, and spends the rest on the one that looks worst.
func (t *worker) findWorst(sight *ghost.Sight, b belief, a ghost.Attempt, nodes int) (worst worstCase) {
	const glance = 2
	until := t.used + nodes/2
	for _, h := range b {
		switch position := sight.With(h.Placement); position.Judge(a) {
		case ghost.Loses:
			return worstCase{h, utilityOf(-search.Mate)}
		case ghost.Stands:
			if t.used < until && t.ctx.Err() == nil {
				worst.add(h, utilityOf(t.scoreAttempt(&position, a, glance)))
			}
		}
	}
	if worst.Weight == 0 {
		return worst
	}
	position := sight.With(worst.Placement)
	until = t.used + nodes/4 // The last depth may take as much again.
	for depth := glance + 1; t.used < until && depth <= maxDepth && !t.spent(); depth++ {
		worst.utility = utilityOf(t.scoreAttempt(&position, a, depth))
	}
	return worst
}
