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

// An Analysis is the best actions from one seat's view. Its scores are for that seat.
type Analysis struct {
	Belief     []Hypothesis // about the enemy's ghosts, the likeliest first
	Candidates []Candidate  // the best first
	Depth      int          // in the likeliest world
	Nodes      int
}

// A Candidate is an action, with its average score over the worlds and its worst case.
type Candidate struct {
	engine.Decision
	Worst      Hypothesis // the placement in which it scores least
	WorstScore search.Score
	Gamble     Gamble
}

// Analyse reports on the best few actions again and again, each time with three times the
// nodes, until ctx ends or more nodes would tell nothing new. It uses one thread.
func Analyse(ctx context.Context, v *rules.View, lines int, report func(Analysis)) error {
	const firstNodes, maxNodes = 20_000, 1 << 29
	if !mustAct(v) {
		return errNotToAct
	}
	p := NewPlayer(engine.Settings{})
	totalNodes := 0
	for nodes := firstNodes; nodes < maxNodes && ctx.Err() == nil; nodes *= 3 {
		t := p.newTask(ctx, v, search.Limits{Nodes: nodes})
		t.lines = lines
		s := t.searchers[0]
		s.orthodox.SetHandicap(search.Handicap{}) // Analysis needs no noise to vary its openings.
		p.beliefs = nil                           // More nodes make a better belief too.
		analysis, complete := p.analyse(t, p.updateBelief(t))
		totalNodes += s.nodesUsed
		analysis.Nodes = totalNodes
		if ctx.Err() == nil {
			report(analysis)
		}
		if complete {
			break
		}
	}
	return nil
}

// analyse spends the task's budget. Complete is true if the search ended before the
// budget did, so that a larger one would add nothing.
func (p *Player) analyse(t *task, b belief) (a Analysis, complete bool) {
	s := t.searchers[0]
	nodes := s.nodesLeft()
	if t.view.Phase() == rules.BlockOffer {
		worlds := min(1+nodes/nodesPerWorld/4, maxWorlds)
		a.Candidates, a.Depth = s.compareBlock(t.view, b.sample(worlds, t.random))
		a.Candidates = a.Candidates[:min(len(a.Candidates), t.lines)]
		complete = a.Depth == 0 || a.Depth >= maxDepth
	} else {
		table := t.fillPayoffs(b, nil)
		complete = !s.exhausted()
		s.nodes = nodes / 2 // The worst cases get a budget of their own.
		a.Candidates, a.Depth = table.candidates(s, p.rankForAdvice(t, table), new(sightOf(t.view)), b)
	}
	for i, c := range a.Candidates {
		// A world's weight is its share of the sample. Report its weight in the belief.
		if weight := b.weightOf(c.Worst.Placement); weight > 0 {
			a.Candidates[i].Worst.Weight = weight
		}
	}
	a.Belief = b
	t.proveMates(a.Candidates, nodes)
	return a, complete
}

// proveMates gives a mate's score to the candidates that force one wherever the ghosts are,
// and sorts the candidates again. An average over the worlds cannot show such a mate,
// because each world's search knows where the ghosts are.
func (t *task) proveMates(candidates []Candidate, nodes int) {
	const maxTurns = 4
	budget := solver.NewBudget(t.searchers[0].ctx, 10*nodes) // Its positions are far cheaper than the search's.
	certainWin := scoreOf(1)
	for turns := 1; turns <= maxTurns; turns++ {
		for i := range candidates {
			c := &candidates[i]
			if c.Score == certainWin && solver.MatesInEveryPlacement(budget, t.view, c.Action, turns) {
				c.Score = search.Mate - search.Score(2*turns-1)
				c.WorstScore = c.Score
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
}

// A worstCase is the placement with the least utility so far. The zero value has seen none.
type worstCase struct {
	Hypothesis
	utility utility
}

func (w *worstCase) add(h Hypothesis, u utility) {
	if w.Weight == 0 || u < w.utility {
		*w = worstCase{Hypothesis: h, utility: u}
	}
}

// newCandidate never reports a worst case above the mean. The mean can lie below every
// case in which the action stands, since it also counts the moves that would follow a refusal.
func newCandidate(action rules.Action, mean utility, worst worstCase) Candidate {
	return Candidate{
		Decision:   engine.Decision{Action: action, Score: scoreOf(mean)},
		Worst:      worst.Hypothesis,
		WorstScore: scoreOf(min(worst.utility, mean)),
	}
}

// candidates returns the leading options, and the depth of the likeliest world. An option's
// worst case is one of the worlds, or else a placement that was too unlikely to be sampled.
func (p *payoffTable) candidates(s *searcher, ranking []rankedOption, sight *ghost.Sight, b belief) (candidates []Candidate, depth int) {
	if len(ranking) == 0 {
		decision := p.decision(ranking)
		return []Candidate{{Decision: decision, Worst: b[0], WorstScore: decision.Score}}, 0
	}
	ranking = ranking[:min(len(ranking), p.lines)]
	nodesEach := s.nodesLeft() / len(ranking)
	for _, r := range ranking {
		var worst worstCase
		for _, w := range p.worlds {
			if c := &w.cells[r.option]; c.stands() {
				worst.add(Hypothesis{Placement: w.placement, Weight: w.weight}, cautiousValue(w, c))
			}
		}
		o := &p.options[r.option]
		if found := s.findWorstCase(sight, b, o.attempt, nodesEach); found.Weight > 0 {
			worst.add(found.Hypothesis, found.utility)
		}
		candidate := newCandidate(o.action, r.utility, worst)
		candidate.Gamble = o.gamble
		candidates = append(candidates, candidate)
	}
	return candidates, p.worlds[0].depth
}

// findWorstCase searches an attempt shallowly in as many placements as half the nodes allow,
// the likeliest first. It spends the other half on the placement that looks worst.
func (s *searcher) findWorstCase(sight *ghost.Sight, b belief, a ghost.Attempt, nodes int) (worst worstCase) {
	const shallowDepth = 2
	nodeLimit := s.nodesUsed + nodes/2
	for _, h := range b {
		position := sight.With(h.Placement)
		switch position.Judge(a) {
		case ghost.Loses:
			return worstCase{Hypothesis: h, utility: utilityOf(-search.Mate)}
		case ghost.Stands:
			if s.nodesUsed < nodeLimit && s.ctx.Err() == nil {
				worst.add(h, utilityOf(s.scoreAttempt(&position, a, shallowDepth)))
			}
		}
	}
	if worst.Weight == 0 {
		return worst
	}
	position := sight.With(worst.Placement)
	nodeLimit = s.nodesUsed + nodes/4 // The last depth may take as much again.
	for depth := shallowDepth + 1; s.nodesUsed < nodeLimit && depth <= maxDepth && !s.exhausted(); depth++ {
		worst.utility = utilityOf(s.scoreAttempt(&position, a, depth))
	}
	return worst
}
