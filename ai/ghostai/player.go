package ghostai

import (
	"context"
	"errors"
	"slices"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// A Player plays one side of one game, on one goroutine at a time.
type Player struct {
	settings  engine.Settings
	searchers []*search.Searcher
	believed  memory
	allowed   *rules.View // the view in which it last let a move pass

	strategy *Strategy // nil if it does not plan
	mirrored memory    // of second-order beliefs
	wariness wariness
	expected search.Score // by its last full search
	probed   *rules.View  // the view in which it last tried a pawn's capture with little thought
}

// A memory holds the latest beliefs, newest last.
type memory []believed

type believed struct {
	view   *rules.View
	belief belief
}

func (m *memory) keep(v *rules.View, b belief) {
	const remembered = 6
	*m = append((*m)[max(len(*m)-remembered, 0):], believed{v, b})
}

// recall returns nil for a view that it has no belief for.
func (m *memory) recall(v *rules.View) belief {
	for _, known := range slices.Backward(*m) {
		if known.view == v {
			return known.belief
		}
	}
	return nil
}

// NewPlayer returns a player that does not plan. It is cheap until it thinks.
func NewPlayer(s engine.Settings) *Player { return NewPlanner(s, nil) }

// NewPlanner returns a player that, at full strength, plans with what each side
// does not know.
func NewPlanner(s engine.Settings, strategy *Strategy) *Player {
	return &Player{settings: s, strategy: strategy, wariness: usualWariness}
}

// Decide chooses an action for the seat whose view this is. If ctx ends first,
// it returns the best so far.
func (p *Player) Decide(ctx context.Context, v *rules.View, clock search.Clock) (engine.Decision, error) {
	return p.DecideAmong(ctx, v, clock, nil)
}

// DecideAmong is like Decide, but if given hypotheses it takes them on trust.
func (p *Player) DecideAmong(ctx context.Context, v *rules.View, clock search.Clock, hypotheses []Hypothesis) (engine.Decision, error) {
	if phase := v.Phase(); !v.HasTracker() || phase != rules.OrdinaryMove && phase != rules.BlockOffer {
		return engine.Decision{}, errNotToAct
	}
	if p.settings.Frugal {
		defer func() { p.searchers = nil }()
	}
	s := p.newTask(ctx, v, p.share(v, p.limits(v, clock)))
	b := belief(slices.Clone(hypotheses)).normalised()
	if len(b) == 0 {
		b = p.believe(s)
	}
	if v.Phase() == rules.BlockOffer {
		const blockWorlds = 5
		candidates, _ := s.workers[0].weighBlock(v, b.draw(blockWorlds, s.random))
		decision := candidates[0].Decision
		if decision.Action.Kind == rules.Allow {
			p.allowed = v.Earlier()
		}
		return decision, nil
	}
	if s.strategy != nil {
		s.planned = p.newPlan(s, b)
		if action, found := s.probe(b); found {
			p.probed = v
			return engine.Decision{Action: action, Score: p.expected}, nil
		}
	}
	d := s.fillPayoffs(b, nil)
	decision := d.decision(d.rank((*world).cautious))
	p.expected = decision.Score
	return decision, nil
}

// AcceptsDraw reports whether the player whose view this is should take a draw.
// It keeps no state, so it may be asked while a [Player] thinks.
func AcceptsDraw(ctx context.Context, v *rules.View) bool {
	const nodes, worlds = 60_000, 6
	if !v.HasTracker() || v.Outcome().Over() {
		return false
	}
	p := NewPlayer(engine.Settings{Nodes: nodes})
	s, sight := p.newTask(ctx, v, search.Limits{Nodes: nodes}), sightOf(v)
	var expected average
	for _, h := range p.believe(s).draw(worlds, s.random) {
		position := sight.With(h.Placement)
		if root, ok := orthodox(&position); ok {
			score := s.workers[0].search([]board.Position{root}, search.Limits{Nodes: nodes / worlds / 2}).Score
			if sight.Turn != sight.Player {
				score = -score
			}
			expected.add(utilityOf(score), h.Weight)
		}
	}
	tracker, _ := v.Deduce(ctx) // Even a rough one counts the ghosts.
	pieces := sight.Bodies().Count() + sight.Ghosts(sight.Player).Count() + tracker.Ghosts()
	return engine.DrawSuits(scoreOf(expected.value()), sight.MoveNumber, pieces)
}

var errNotToAct = errors.New("the view is not that of the Ghostrider player who must act")

// limits returns what a whole turn may cost.
func (p *Player) limits(v *rules.View, clock search.Clock) search.Limits {
	return p.settings.Limits(p.settings.SkillIn(v), clock)
}

// share gives one action its part of the turn's budget. A turn may hold a choice
// to block, and then several attempts. The first is the hard one, and each later
// one gets half as much as the last, so that no run of refusals makes a long turn.
func (p *Player) share(v *rules.View, limits search.Limits) search.Limits {
	const mostHalvings = 6
	switch failed := failedAttempts(v); {
	case v.Phase() == rules.BlockOffer:
		return limits.Share(1, 6)
	case failed == 1 && v.Earlier() == p.probed:
		return limits.Share(9, 10)
	case failed > 0:
		return limits.Share(1, 4<<min(failed-1, mostHalvings))
	case p.allowed != nil && v.Earlier() != nil && v.Earlier().Earlier() == p.allowed:
		return limits.Share(2, 3)
	default:
		return limits.Share(9, 10)
	}
}

// failedAttempts counts the seat's attempts in this turn that were refused or blocked.
func failedAttempts(v *rules.View) (count int) {
	for ; v.Earlier() != nil; v = v.Earlier() {
		switch last, _ := v.Last(); {
		case last.EndsTurn():
			return count
		case last.Kind == rules.MoveRefused || last.Kind == rules.MoveBlocked:
			count++
		}
	}
	return count
}
