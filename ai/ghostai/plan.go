package ghostai

import (
	"math"
	"slices"

	"errant/ai/ghostai/model"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// A Strategy is what a player plans with.
type Strategy struct {
	Enemy  *model.Model // how the enemy moves its ghosts
	Mixing utility      // how much chance may sway the choice among hidden moves
	Probe  float64      // the least chance of a ghost at which a pawn's try is worth making
}

// Usual returns the strategy for an enemy of whom nothing is known.
func Usual() *Strategy { return &Strategy{Enemy: model.Fitted(), Mixing: 0.004, Probe: 0.01} }

// A plan is what a task knows of the enemy's mind.
type plan struct {
	mirror   mirror
	wariness wariness
}

// newPlan first learns what it can from the enemy's last move.
func (p *Player) newPlan(s *task, b belief) *plan {
	likelihoods, learnt := p.explainLastMove(s, b)
	m := p.mirrorIn(s.view)
	if learnt {
		p.wariness = p.wariness.after(likelihoods)
		// A reply that suits the truth suggests that the enemy suspects it.
		m.belief = slices.Clone(m.belief)
		for i, h := range m.belief {
			if h.Placement == m.sight.Ghosts(m.sight.Player) {
				m.belief[i].Weight *= math.Sqrt(max(likelihoods[seeing]/likelihoods[careless], 1))
			}
		}
		m.belief = m.normalised()
		p.mirrored.keep(s.view, m.belief)
	}
	return &plan{m, p.wariness}
}

// explainLastMove says how likely each type of enemy was to make its move, if all saw that.
func (p *Player) explainLastMove(s *task, b belief) (likelihoods wariness, ok bool) {
	news, _ := s.view.Last()
	if news.Kind != rules.Moved || news.By == s.view.Turn() {
		return likelihoods, false
	}
	before, t := p.mirrorIn(s.view.Earlier()), s.workers[0]
	position := before.sight.With(b[0].Placement)
	if position.Turn != news.By || position.CheckGhosts() != nil || before.sight.Hidden == 0 {
		return likelihoods, false
	}
	f, ok := t.forecast(&position, t.guess(&position, before.belief, s.random), 1)
	if !ok {
		return likelihoods, false
	}
	return f.likelihoods(news.Move.From, news.Move.To), true
}

// plan deepens the payoffs as deepen does, and on the way corrects them for what
// each side does not know.
func (s *task) plan(d *payoffs, b belief) {
	t, sight := s.workers[0], &s.planned.mirror.sight
	nodes := t.size()
	d.guard(sight, b)
	if d.contested = sight.Hidden != 0; d.contested {
		o := s.planned.mirror.outlook(d.options)
		s.keepSecrets(d, b, o)
		d.deepen(s.workers, nodes-nodes/6) // The first look is too rough to say which options matter.
		s.foresee(d, o, nodes/4)
	}
	d.deepen(s.workers, 0)
}

// keepSecrets rewards each option for what either side would not know after it, and
// lets chance sway those that the enemy cannot see.
func (s *task) keepSecrets(d *payoffs, b belief, o outlook) {
	sight, slope, believed := &s.planned.mirror.sight, slopeAt(d.level()), b.chances()
	secrets := func(m *mirror) (score float64) {
		v, chances := &m.sight.Visible, m.chances()
		for s := range m.sight.Ghosts(sight.Player).All() {
			score += model.Fitted().Secret(v, sight.Player, s, chances[s])
		}
		for s, chance := range believed {
			if chance > 0 {
				score -= chance * model.Fitted().Secret(v, sight.Player.Other(), board.Square(s), chance)
			}
		}
		return score
	}
	now := secrets(&s.planned.mirror)
	for i, option := range d.options {
		change := slope * (secrets(&mirror{o[i].belief, sight.After(option.attempt)}) - now)
		if sight.Mover(option.attempt) == board.Knight && !sight.Solid().Has(option.attempt.To) && !option.attempt.Claim {
			// Gumbel noise makes the choice of the best a softmax.
			const mean = 0.577
			change += s.strategy.Mixing * slope / slopeAt(0) * (-math.Log(s.random.ExpFloat64()) - mean)
		}
		d.correctAll(i, change)
	}
}

// foresee puts off perfect information until after the enemy's reply: the enemy
// answers what it believes, and the truth scores that answer. It looks at the leading
// options and at every move of a ghost, in as many worlds as the nodes allow.
func (s *task) foresee(d *payoffs, o outlook, nodes int) {
	const deeperFrom, nodesForOption = 100_000, 2500
	t, sight := s.workers[0], &s.planned.mirror.sight
	depth := 1
	if nodes >= deeperFrom {
		depth = 2
	}
	var chosen []int
	for place, r := range d.rank((*world).cautious) {
		if a := d.options[r.option].attempt; place < 4+nodes/nodesForOption || sight.Mover(a) == board.Knight && !a.Claim {
			chosen = append(chosen, r.option)
		}
	}
	foreseen, start := 0, t.used
	for done, w := range d.worlds {
		if done > 0 && (t.used-start)*(done+1) > nodes*done {
			break
		}
		guesses := map[*mirror]*guess{}
		for _, i := range chosen {
			if w.cells[i].verdict != ghost.Stands || t.spent() {
				continue
			}
			after := w.position
			if after.Play(d.options[i].attempt); guesses[o[i]] == nil {
				guesses[o[i]] = t.guess(&after, o[i].belief, s.random)
			}
			if f, ok := t.forecast(&after, guesses[o[i]], depth); ok {
				w.cells[i].trap = f.trap(s.planned.wariness)
			}
		}
		foreseen = done + 1
	}
	d.lendTraps(chosen, foreseen)
}

// lendTraps gives the worlds that were not foreseen the traps of those that were, in turn.
func (d *payoffs) lendTraps(chosen []int, foreseen int) {
	for j, w := range d.worlds {
		for _, i := range chosen {
			c := &w.cells[i]
			if c.verdict == ghost.Stands {
				c.trap = d.worlds[j%foreseen].cells[i].trap
			}
			if c.trap.reply != board.NoMove {
				c.depth = min(c.depth, w.depth-1) // so that it is searched again
			}
		}
	}
}
