package ghostai

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"errant/ai/ghostai/model"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// A task is the work of choosing, or analysing, one action.
type task struct {
	view        *rules.View
	searchers   []*searcher // one for each thread, all on one budget
	random      *rand.Rand
	handicapped bool        // the player is below full strength
	strategy    *Strategy   // nil if the player does not plan
	enemy       *enemyModel // set once a player that plans has updated it
	inOpening   bool        // at full strength, the game has just begun
	hasLapses   bool        // it is so weak that it overlooks captures
	raids       []Raid      // that the player expects
	probeCost   utility     // of a probe that misses
	lines       int         // for analysis, how many options need a deep score; otherwise 0
}

// newTask starts the budget for one action, and prepares the player's searchers for it.
func (p *Player) newTask(ctx context.Context, v *rules.View, limits search.Limits) *task {
	// Each thread has a transposition table of its own.
	const totalMegabytes, minMegabytes = 8, 2

	// All randomness comes from the seed and from what the seat has heard, so that a
	// choice cannot depend on the enemy's secrets.
	random := rand.New(rand.NewPCG(p.settings.Seed, uint64(len(v.Log()))))
	handicap := p.settings.Handicap(v, random.Uint64())
	t := &task{view: v, random: random, handicapped: !p.settings.SkillIn(v).IsFull(), raids: p.raids, probeCost: defaultProbeCost}
	t.hasLapses = handicap.Lapse > 0
	config := search.Config{Rules: board.Orthodox}
	threads := 1
	if !t.handicapped {
		config = search.Strongest(board.Orthodox)
		if limits.Nodes == 0 {
			threads = max(p.settings.Threads, 1)
		}
		config.Megabytes = max(totalMegabytes/threads, minMegabytes)
		if p.strategy != nil {
			t.strategy = p.strategy
			t.inOpening = handicap.Noise > 0
			t.probeCost = p.strategy.ProbeCost
			config.ExtraTerms = model.Fitted().Terms().Evaluate
		}
	}
	budget := newBudget(ctx, limits) // It starts now, since making a searcher takes time too.
	for len(p.searchers) < threads {
		p.searchers = append(p.searchers, search.New(config))
	}
	for _, orthodox := range p.searchers[:threads] {
		if t.handicapped {
			orthodox.Reset(handicap) // Its table holds the errors of its last action.
		} else {
			orthodox.SetHandicap(handicap)
		}
		t.searchers = append(t.searchers, &searcher{budget: budget, orthodox: orthodox})
	}
	return t
}

const (
	nodesPerWorld = 2500 // of the budget, for a player that does not plan
	maxWorlds     = 24
)

// choosePlacements picks the placements that become worlds, with the worlds' weights.
func (t *task) choosePlacements(b belief) belief {
	nodes := t.searchers[0].nodesLeft()
	if t.enemy != nil {
		// A player that plans corrects for the ghosts that its worlds miss. So it needs
		// fewer worlds, and their number grows only with the square root of the nodes.
		const nodesForSecondWorld = 800
		count := 1 + int(math.Sqrt(float64(nodes)/nodesForSecondWorld))
		return b.sampleDistinct(min(count, maxWorlds), t.random)
	}
	extra := min(nodes/nodesPerWorld, maxWorlds-1)
	if !t.handicapped {
		return b.sample(1+extra, t.random)
	}
	// A handicapped player gets two extra worlds for each doubling of its nodes.
	const nodesForNoExtra, maxExtra = 50, 10
	doublings := math.Log2(max(float64(nodes)/nodesForNoExtra, 1))
	extra = max(extra, min(int(2*doublings), maxExtra))
	if t.view.Threat().GhostCheck {
		const minWorlds = 4 // so that each square of the check is likely to have one
		return b.sample(max(1+extra, minWorlds), t.random)
	}
	return obviousAndSampled(b, extra, t.random)
}

// obviousAndSampled returns the placement that has only the very likely ghosts, with the
// weight of three samples, and count samples besides. A player with these worlds answers
// a visible attack, and walks into an ambush as people do.
func obviousAndSampled(b belief, count int, random *rand.Rand) belief {
	const obviousWeight = 3
	chosen := belief{{Placement: b.likelySquares(), Weight: obviousWeight}}
	if count > 0 {
		for _, h := range b.sample(count, random) {
			h.Weight *= float64(count)
			if h.Placement == chosen[0].Placement {
				chosen[0].Weight += h.Weight
			} else {
				chosen = append(chosen, h)
			}
		}
	}
	return chosen.normalised()
}

// fillPayoffs spends the rest of the budget on scoring the options in some worlds. If
// required is not nil, that action is the last option, and is searched however bad it looks.
func (t *task) fillPayoffs(b belief, required *rules.Action) *payoffTable {
	isJudging := required != nil || t.lines > 0
	history := recentSights(t.view, isJudging)
	sight := &history[len(history)-1]
	table := &payoffTable{options: listOptions(t.view, sight, b), lines: t.lines}
	if required != nil {
		o := newOption(*required, sight, b)
		o.required = true
		table.options = slices.DeleteFunc(table.options, func(other option) bool { return other.action == o.action })
		table.options = append(table.options, o)
	}
	for _, h := range t.choosePlacements(b) {
		if w := newWorld(h, history, table.options); w != nil {
			w.missing = search.Score((b[0].Placement.Count() - h.Placement.Count()) * model.PieceValues[board.Knight])
			table.worlds = append(table.worlds, w)
		}
	}
	if len(table.worlds) == 0 {
		return table
	}
	s := t.searchers[0]
	nodesBefore := s.nodes
	table.scoreAll(s)
	if t.handicapped {
		s.nodes = nodesBefore // The first pass is free, or a small budget would go no deeper.
	}
	if len(table.options) <= 1 || s.exhausted() {
		return table
	}
	if !sight.GhostCheck { // In one, a miss by a probe loses the game.
		table.defence = t.newDefence(table, sight, b)
	}
	var unseen *rules.Squares
	if t.enemy == nil { // Planning has its own model of ambushes.
		unseen = new(unseenGhosts(t.view))
	}
	table.correctForGhosts(s, unseen)
	t.correctForSmotheredKing(table, sight, b)
	if t.enemy != nil {
		t.plan(table, b)
	}
	if table.defence != nil {
		table.defence.deepen(t.searchers)
	} else {
		table.deepen(t.searchers, 0)
	}
	return table
}

// recentSights lists the player's sight at each turn whose position could be repeated,
// ending with the present.
//
// A world puts the enemy's ghosts on the same squares in all of them, so it can find a
// repetition that is not one. A player does well to fear those. One who judges a move
// must be sure, and with onlyCertain the list stops at the last move of an enemy ghost.
func recentSights(v *rules.View, onlyCertain bool) []ghost.Sight {
	now := sightOf(v)
	sights := []ghost.Sight{now}
	for v.Earlier() != nil && len(sights) <= now.HalfMoves {
		last, _ := v.Last()
		if onlyCertain && last.Kind == rules.GhostMoved && last.By != now.Player {
			break
		}
		v = v.Earlier()
		if last.EndsTurn() {
			sights = append(sights, sightOf(v))
		}
	}
	slices.Reverse(sights)
	return sights
}
