package ghostai

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"errant/ai/engine"
	"errant/ai/eval"
	"errant/ai/ghostai/model"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// A task is the thinking for one action.
type task struct {
	view     *rules.View
	workers  []*worker
	random   *rand.Rand
	naive    bool      // it thinks first of the board that it sees
	strategy *Strategy // nil if it does not plan
	planned  *plan     // once it has made one
	lines    int       // the options that need a deep score, if more than the best
}

var fittedWeights = sync.OnceValue(func() *eval.Weights { return model.Fitted().Weights() })

func (p *Player) newTask(ctx context.Context, v *rules.View, limits search.Limits) *task {
	// All chance comes from the seed and from what the seat has heard.
	random := rand.New(rand.NewPCG(p.settings.Seed, uint64(len(v.Log()))))
	full, handicap := p.settings.SkillIn(v).IsFull(), p.settings.Handicap(v, random.Uint64())
	config, threads := search.Config{Rules: board.Orthodox}, 1
	if full {
		if limits.Nodes == 0 {
			threads = max(p.settings.Threads, 1)
		}
		config.Megabytes = max(8/threads, 2) // Each thread has a table of its own.
	}
	s := &task{view: v, random: random, naive: !full}
	if full && p.strategy != nil {
		s.strategy, config.Weights = p.strategy, fittedWeights()
	}
	budget := newBudget(ctx, limits) // Making a searcher takes time too.
	for len(p.searchers) < threads {
		p.searchers = append(p.searchers, search.New(config))
	}
	for _, searcher := range p.searchers[:threads] {
		if full {
			searcher.SetHandicap(handicap)
		} else {
			searcher.Reset(handicap) // Its table holds the errors of its last action.
		}
		s.workers = append(s.workers, &worker{budget: budget, searcher: searcher})
	}
	return s
}

// believe brings the belief up to date, with most care for the latest moves. It
// takes at most half the time, deduction included, and then settles for less.
func (p *Player) believe(s *task) belief {
	const share = 5
	t := s.workers[0]
	ctx, cancel := t.half()
	defer cancel()
	now, err := s.view.Deduce(ctx)
	if err != nil {
		return evenBelief(s.view, now, s.random)
	}
	steps := p.unweighed(ctx, s.view, now)
	b := p.believed.recall(steps[len(steps)-1].view)
	nodes := t.size() / share
	var habits *model.Model
	if s.strategy != nil {
		habits, nodes = s.strategy.Enemy, nodes/2
	}
	for age, step := range slices.Backward(steps) {
		switch {
		case age == len(steps)-1 && b != nil:
			continue
		case ctx.Err() != nil:
			return evenBelief(s.view, now, s.random)
		case b != nil:
			b = b.after(step.view, step.tracker, habits, t, nodes/(1+age*age/4))
		}
		if len(b) == 0 {
			b = evenBelief(step.view, step.tracker, s.random)
		}
		p.believed.keep(step.view, b)
	}
	return b
}

type tracked struct {
	view    *rules.View
	tracker *rules.Tracker
}

// unweighed lists the views to carry a belief through, newest first. The last
// gives the belief to start from: one that is remembered, or else an even one,
// as far back as is worth the work.
func (p *Player) unweighed(ctx context.Context, v *rules.View, tracker *rules.Tracker) []tracked {
	const (
		mostWeighed = 16 * maxHypotheses // past this, an even sample says more than the likeliest few
		freeSteps   = 4
		carryTime   = 8 * time.Microsecond // a generous price for carrying one hypothesis through one step
	)
	allowance := 64 * maxHypotheses
	if deadline, ok := ctx.Deadline(); ok {
		allowance = min(allowance, int(time.Until(deadline)/carryTime))
	}
	steps := []tracked{{v, tracker}}
	for p.believed.recall(v) == nil && v.Earlier() != nil && (allowance > 0 || len(steps) <= freeSteps) {
		if tracker.Count() == 0 || tracker.Count() > mostWeighed {
			break
		}
		var err error
		if tracker, err = v.Earlier().Deduce(ctx); err != nil {
			break
		}
		v, allowance = v.Earlier(), allowance-min(tracker.Count(), maxHypotheses)
		steps = append(steps, tracked{v, tracker})
	}
	return steps
}

// A world is drawn for every worldCost nodes of the budget.
const worldCost, maxWorlds = 2500, 24

// placements picks the worlds to think in. A naive player gives most thought to
// the one that is plain to see, and imagines as many others as its nodes allow.
// So it answers a visible attack, and walks into an ambush as people do.
func (s *task) placements(b belief) belief {
	const (
		plainWorlds  = 3  // what the plain one counts for
		fewestNodes  = 50 // to imagine any; each doubling adds two
		mostImagined = 10 // by doubling
	)
	nodes := s.workers[0].size()
	count := min(nodes/worldCost, maxWorlds-1)
	if s.planned != nil {
		// Its guard covers what few worlds miss, so they grow only with the root of the nodes.
		const nodesForSecond = 800
		return b.spread(min(1+int(math.Sqrt(float64(nodes)/nodesForSecond)), maxWorlds), s.random)
	}
	if s.naive {
		count = max(count, min(int(2*math.Log2(max(float64(nodes)/fewestNodes, 1))), mostImagined))
	}
	if !s.naive || s.view.Threat().GhostCheck {
		return b.draw(1+count, s.random)
	}
	chosen := belief{{b.evident(), plainWorlds}}
	if count > 0 {
		for _, h := range b.draw(count, s.random) {
			if h.Weight *= float64(count); h.Placement == chosen[0].Placement {
				chosen[0].Weight += h.Weight
			} else {
				chosen = append(chosen, h)
			}
		}
	}
	return chosen.normalised()
}

// fillPayoffs weighs the options, with one more that must be searched if required
// is not nil.
func (s *task) fillPayoffs(b belief, required *rules.Action) *payoffs {
	past, t := pastSights(s.view, required != nil || s.lines > 0), s.workers[0]
	sight := &past[len(past)-1]
	d := &payoffs{options: optionsOf(s.view, sight, b), lines: s.lines}
	if required != nil {
		o := newOption(*required, sight, b)
		o.required = true
		d.options = append(slices.DeleteFunc(d.options, func(other option) bool { return other.action == o.action }), o)
	}
	for _, h := range s.placements(b) {
		if w := newWorld(h, past, d.options); w != nil {
			d.worlds = append(d.worlds, w)
		}
	}
	if len(d.worlds) == 0 {
		return d
	}
	nodes := t.nodes
	if d.scoreAll(t); s.naive {
		t.nodes = nodes // The first look is free, or a small budget would go no deeper.
	}
	switch {
	case len(d.options) <= 1 || t.spent():
	case s.planned != nil:
		d.correct(t, 0, false)
		s.plan(d, b)
	default:
		d.correct(t, unseenGhosts(s.view), true)
		d.deepen(s.workers, 0)
	}
	return d
}

// pastSights lists the turns that could be repeated, ending with the present.
// A world has the enemy's ghosts on the same squares in all of them, which finds
// repetitions that may be none. A player does well to fear those, but one who
// judges must be sure, and so looks no further back than an enemy ghost's move.
func pastSights(v *rules.View, sure bool) []ghost.Sight {
	sights := []ghost.Sight{sightOf(v)}
	for v.Earlier() != nil && len(sights) <= sights[0].HalfMoves {
		news, _ := v.Last()
		if sure && news.Kind == rules.GhostMoved && news.By != sights[0].Player {
			break
		}
		if v = v.Earlier(); news.EndsTurn() {
			sights = append(sights, sightOf(v))
		}
	}
	slices.Reverse(sights)
	return sights
}

// decision returns the first of a ranking. If nothing stands in any world, the
// worlds were wrong, and it takes the option least likely to lose.
func (d *payoffs) decision(ranking []ranked) engine.Decision {
	if len(ranking) > 0 {
		return engine.Decision{Action: d.options[ranking[0].option].action, Score: scoreOf(ranking[0].utility)}
	}
	safest := slices.MinFunc(d.options, func(a, b option) int { return cmp.Compare(a.risk, b.risk) })
	return engine.Decision{Action: safest.action}
}
