package ghostai

import (
	"math"
	"slices"

	"errant/ai/ghostai/model"
	"errant/rules"
	"errant/rules/board"
)

// A Strategy holds the settings of a player that plans.
type Strategy struct {
	// Randomness scales the noise that is added to the utility of each move that the enemy
	// cannot see, so that the player is less predictable.
	Randomness utility
	// Boldness is the share of its turns in which it considers a [Gamble]. An enemy could count
	// on a player that made every one that looks good.
	Boldness float64
	// ProbeCost is charged for a probe that misses. The rules make it free, but a player that
	// tries every remote chance is tiresome.
	ProbeCost utility
	// OpeningCaution is the share by which it guards more against threats in the opening.
	// The network judges an odd developing move harshly, and would leave too few answers.
	OpeningCaution float64
}

// DefaultStrategy returns the strategy for playing a game.
func DefaultStrategy() *Strategy {
	return &Strategy{Randomness: 0.004, Boldness: 0.9, ProbeCost: 0.008, OpeningCaution: 0.6}
}

// An enemyModel is what the player assumes about the enemy: where it thinks the player's
// ghosts are, and how much it allows for them.
type enemyModel struct {
	belief   enemyBelief
	wariness wariness
}

// updateEnemyModel returns the model for the task's view, after learning what it can
// from the enemy's last move. B is the player's own belief.
func (p *Player) updateEnemyModel(t *task, b belief) *enemyModel {
	likelihoods, isInformative := p.lastMoveLikelihoods(t, b)
	e := p.enemyBeliefIn(t.view)
	if isInformative {
		p.wariness = p.wariness.updated(likelihoods)
		// A move that suits the true placement suggests that the enemy suspects it.
		suspicion := math.Sqrt(max(likelihoods[omniscient]/likelihoods[careless], 1))
		e.belief = slices.Clone(e.belief)
		for i, h := range e.belief {
			if h.Placement == e.truePlacement() {
				e.belief[i].Weight *= suspicion
			}
		}
		e.belief = e.normalised()
		p.enemyBeliefs.put(t.view, e.belief)
	}
	return &enemyModel{belief: e, wariness: p.wariness}
}

// lastMoveLikelihoods says how likely each type of enemy was to make the last move, with
// the enemy's ghosts in their likeliest placement. It reports false if that was not a
// visible move of the enemy's, or if the player had no hidden ghost for it to allow for.
func (p *Player) lastMoveLikelihoods(t *task, b belief) (likelihoods byEnemyType, ok bool) {
	last, _ := t.view.Last()
	if last.Kind != rules.Moved || last.By == t.view.Turn() {
		return likelihoods, false
	}
	before := p.enemyBeliefIn(t.view.Earlier())
	position := before.sight.With(b[0].Placement)
	if position.Turn != last.By || position.CheckGhosts() != nil || before.sight.Hidden == 0 {
		return likelihoods, false
	}
	s := t.searchers[0]
	outlook := s.newEnemyOutlook(&position, before.belief, t.random)
	f, ok := s.forecastReplies(&position, outlook, 1)
	if !ok {
		return likelihoods, false
	}
	return f.likelihoods(last.Move.From, last.Move.To), true
}

// plan corrects the table for what each side does not know.
func (t *task) plan(table *payoffTable, b belief) {
	sight := &t.enemy.belief.sight
	nodes := t.searchers[0].nodesLeft()
	table.correctForExposure(sight, b)
	if t.inOpening && t.strategy.Randomness > 0 {
		table.hasPlan = true
		t.varyOpening(table, sight)
	}
	if sight.Hidden != 0 {
		table.hasPlan = true
		enemyBeliefs := t.enemy.belief.afterEachOption(table.options)
		t.correctForSecrecy(table, b, enemyBeliefs)
		// The first pass is too rough to say which options deserve a search for traps.
		table.deepen(t.searchers, nodes-nodes/6)
		t.findTraps(table, enemyBeliefs, nodes/4)
	}
}

// correctForSecrecy credits each option for how unsure it leaves the enemy of the player's
// ghosts, and charges it for the value of the enemy's own secrets. It also adds noise to
// the moves that the enemy cannot see. EnemyBeliefs is by option.
func (t *task) correctForSecrecy(table *payoffTable, b belief, enemyBeliefs []*enemyBelief) {
	sight := &t.enemy.belief.sight
	enemyGhosts := b.bySquare()
	// secrecyBalance is the score for the player's secrets, less that for the enemy's.
	secrecyBalance := func(e *enemyBelief) (score float64) {
		visible := &e.sight.Visible
		suspected := e.bySquare()
		for square := range e.truePlacement().All() {
			score += model.Fitted().SecrecyScore(visible, sight.Player, square, suspected[square])
		}
		for square, chance := range enemyGhosts {
			if chance > 0 {
				score -= chance * model.Fitted().SecrecyScore(visible, sight.Player.Other(), board.Square(square), chance)
			}
		}
		return score
	}
	slope := utilitySlope(table.expectedScore())
	now := secrecyBalance(&t.enemy.belief)
	for i, o := range table.options {
		// Options that look alike share a belief, but each has its own true placement.
		after := enemyBelief{belief: enemyBeliefs[i].belief, sight: sight.After(o.attempt)}
		change := slope * (secrecyBalance(&after) - now)
		if isHiddenMove(sight, o.attempt) {
			// With Gumbel noise, taking the best option is the same as drawing from a softmax.
			const gumbelMean = 0.577
			noise := -math.Log(t.random.ExpFloat64()) - gumbelMean
			change += t.strategy.Randomness * slope / utilitySlope(0) * noise
		}
		table.addCorrection(i, change)
	}
}
