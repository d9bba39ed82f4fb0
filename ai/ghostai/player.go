package ghostai

import (
	"context"
	"errors"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// A Player plays one side of one game, on one goroutine at a time.
type Player struct {
	settings  engine.Settings
	searchers []*search.Searcher // one for each thread, kept between actions
	beliefs   beliefCache        // about the enemy's ghosts
	raids     []Raid             // that it expects of the enemy
	// beforeAllowed is the view before the last move that it chose not to block.
	beforeAllowed *rules.View
	afterMiss     plannedMove

	// The rest is for planning.
	strategy     *Strategy   // nil if it does not plan
	enemyBeliefs beliefCache // what the enemy should believe of the player's ghosts
	wariness     wariness
}

// A plannedMove is what the player will play if the probe that it made in a view is refused.
type plannedMove struct {
	view     *rules.View
	decision engine.Decision
}

// NewPlayer returns a player that does not plan. It takes little memory until it searches.
func NewPlayer(s engine.Settings) *Player { return NewPlanner(s, nil) }

// NewPlanner returns a player that, at full strength, plans for what each side
// does not know.
func NewPlanner(s engine.Settings, strategy *Strategy) *Player {
	return &Player{settings: s, strategy: strategy, wariness: initialWariness}
}

var errNotToAct = errors.New("the view is not that of the Ghostrider player who must act")

// mustAct reports whether a view is that of a Ghostrider player who must make an
// attempt or decide on a block.
func mustAct(v *rules.View) bool {
	return v.HasTracker() && (v.Phase() == rules.OrdinaryMove || v.Phase() == rules.BlockOffer)
}

// Decide chooses an action for the seat whose view this is. If ctx ends first,
// it returns the best so far.
func (p *Player) Decide(ctx context.Context, v *rules.View, clock search.Clock) (engine.Decision, error) {
	if !mustAct(v) {
		return engine.Decision{}, errNotToAct
	}
	if p.probeMissed(v) {
		return p.afterMiss.decision, nil
	}
	if p.settings.LowMemory {
		defer func() { p.searchers = nil }()
	}
	turnLimits := p.settings.Limits(p.settings.SkillIn(v), clock)
	t := p.newTask(ctx, v, p.actionLimits(v, turnLimits))
	b := p.updateBelief(t)
	if v.Phase() == rules.BlockOffer {
		const blockWorlds = 5
		candidates, _ := t.searchers[0].compareBlock(v, b.sample(blockWorlds, t.random))
		decision := candidates[0].Decision
		if decision.Action.Kind == rules.Allow {
			p.beforeAllowed = v.Earlier()
		}
		return decision, nil
	}
	if t.strategy != nil {
		t.enemy = p.updateEnemyModel(t, b)
	}
	return p.choose(t, t.fillPayoffs(b, nil)), nil
}

// choose draws a plan from the defence's mixture, and returns its first attempt.
func (p *Player) choose(t *task, table *payoffTable) engine.Decision {
	// The worlds say little about the game after a likelier probe has missed.
	const maxChanceToPlanAhead = 0.5
	var plans []turnPlan
	if table.defence != nil {
		plans = table.defence.mixture()
	}
	isRandom := p.strategy == nil || p.strategy.Randomness > 0
	if len(plans) == 0 {
		ranking := table.avoidGuess(table.rank(cautiousValue))
		if isRandom {
			ranking = table.drawGuess(ranking, t.random)
		}
		return table.decision(ranking)
	}
	plan := plans[0]
	if isRandom {
		plan = drawPlan(plans, t.random)
	}
	move := engine.Decision{Action: table.options[plan.move.option].action, Score: scoreOf(plan.value)}
	if plan.probe == nil {
		return move
	}
	if plan.probe.chance <= maxChanceToPlanAhead {
		p.afterMiss = plannedMove{view: t.view, decision: move}
	}
	return engine.Decision{Action: table.options[plan.probe.option].action, Score: move.Score}
}

// probeMissed reports whether a view follows the refusal of a probe for which a move was planned.
func (p *Player) probeMissed(v *rules.View) bool {
	last, _ := v.Last()
	return last.Kind == rules.MoveRefused && v.Earlier() == p.afterMiss.view && v.Check(p.afterMiss.decision.Action) == nil
}

// actionLimits gives one action its part of the limits for a whole turn. A turn may hold
// a choice to block, and then several attempts. The first attempt is the hard one. Each
// later one gets half as much as the last, so that no run of refusals makes a long turn.
func (p *Player) actionLimits(v *rules.View, turn search.Limits) search.Limits {
	const maxHalvings = 6
	failed := failedAttempts(v)
	justAllowed := p.beforeAllowed != nil && v.Earlier() != nil && v.Earlier().Earlier() == p.beforeAllowed
	switch {
	case v.Phase() == rules.BlockOffer:
		return turn.Share(1, 6)
	case failed > 0:
		return turn.Share(1, 4<<min(failed-1, maxHalvings))
	case justAllowed:
		return turn.Share(2, 3)
	default:
		return turn.Share(9, 10)
	}
}

// failedAttempts counts the attempts in the current turn that were refused or blocked.
func failedAttempts(v *rules.View) (count int) {
	for ; v.Earlier() != nil; v = v.Earlier() {
		last, _ := v.Last()
		if last.EndsTurn() {
			break
		}
		if last.Kind == rules.MoveRefused || last.Kind == rules.MoveBlocked {
			count++
		}
	}
	return count
}

// AcceptsDraw reports whether the player whose view this is should accept a draw.
// It keeps no state, so it may be called while a [Player] is searching.
func AcceptsDraw(ctx context.Context, v *rules.View) bool {
	const nodes, worlds = 60_000, 6
	if !v.HasTracker() || v.Outcome().Over() {
		return false
	}
	p := NewPlayer(engine.Settings{Nodes: nodes})
	t := p.newTask(ctx, v, search.Limits{Nodes: nodes})
	sight := sightOf(v)
	var expected average
	for _, h := range p.updateBelief(t).sample(worlds, t.random) {
		position := sight.With(h.Placement)
		root, ok := asOrthodox(&position)
		if !ok {
			continue
		}
		score := t.searchers[0].search([]board.Position{root}, search.Limits{Nodes: nodes / worlds / 2}).Score
		if sight.Turn != sight.Player {
			score = -score
		}
		expected.add(utilityOf(score), h.Weight)
	}
	tracker, _ := v.Deduce(ctx) // Even an unfinished tracker knows the number of ghosts.
	pieces := sight.NonGhosts().Count() + sight.Ghosts(sight.Player).Count() + tracker.Ghosts()
	return engine.DrawIsAcceptable(scoreOf(expected.value()), sight.MoveNumber, pieces)
}
