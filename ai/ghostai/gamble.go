package ghostai

import (
	"errant/ai/ghostai/model"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// A Gamble describes a ghost's move that wins material if the enemy overlooks it, and
// loses the ghost if the enemy guesses right. The zero value is no gamble.
type Gamble struct {
	Chance float64      // the probability that the enemy overlooks it
	Victim rules.Role   // the piece that the ghost would then take
	Target rules.Square // where that piece stands
}

// Exists reports whether the move is a gamble.
func (g Gamble) Exists() bool { return g.Chance > 0 }

// gambleTarget reports whether an option is a gamble by the searches so far: a hidden move to
// a square where the ghost can be taken, and from which it attacks something worth more. It
// returns that piece's square, and what taking it would gain.
func (p *payoffTable) gambleTarget(sight *ghost.Sight, option int) (target board.Square, gain search.Score, isGamble bool) {
	a := p.options[option].attempt
	enemy := sight.Player.Other()
	givesCheck := board.KnightAttacks(a.To).Has(sight.King(enemy))
	if !isHiddenMove(sight, a) || givesCheck || sight.Attackers(a.To, enemy) == 0 {
		return target, 0, false
	}
	var againstBest average
	for _, w := range p.worlds {
		if c := &w.cells[option]; c.stands() {
			againstBest.add(w.best+c.gap, w.weight)
		}
	}
	if scoreOf(againstBest.value()) > p.expectedScore()-minThreat {
		return target, 0, false
	}
	enemySight := ghost.Sight{Visible: sight.After(a).Visible, Player: enemy}
	for victim := range (board.KnightAttacks(a.To) & sight.Side(enemy)).All() {
		if amount := lossToGhost(&enemySight, victim); amount > gain {
			target = victim
			gain = amount
		}
	}
	return target, gain, gain >= minThreat
}

// isHiddenMove reports whether an attempt moves a ghost to a square that is not announced.
func isHiddenMove(sight *ghost.Sight, a ghost.Attempt) bool {
	return sight.Mover(a) == board.Knight && !sight.Solid().Has(a.To) && !a.Claim && a.Reveals == 0
}

// correctForGambles marks the gambles in a finished table, and credits each with its chance
// of paying. The worlds' searches count only the lost ghost.
func (p *Player) correctForGambles(t *task, table *payoffTable) {
	sight := new(sightOf(t.view))
	s := &searcher{budget: t.searchers[0].withoutNodeLimit(), orthodox: t.searchers[0].orthodox}
	for _, r := range table.rankMoves() {
		target, gain, isGamble := table.gambleTarget(sight, r.option)
		if !isGamble {
			continue
		}
		o := &table.options[r.option]
		enemy := p.enemyBeliefIn(t.view).afterEachOption([]option{*o})[0]
		position := enemy.sight.With(table.worlds[0].placement)
		chance := s.chanceOverlooked(new(position.Sight(position.Turn)), enemy.withFloor(), o.attempt.To)
		o.gamble = Gamble{Chance: chance, Victim: rules.Ghostrider.Role(model.RoleAt(&sight.Visible, target)), Target: target}
		table.addCorrection(r.option, chance*(utilityOf(table.expectedScore()+gain)-r.utility))
	}
}

// chanceOverlooked is the probability that a ghost which has just moved to a square is neither
// taken nor parried, by an enemy that defends as the player does. The sight and the belief are
// the enemy's. No real enemy is so predictable as to make the answer certain.
func (s *searcher) chanceOverlooked(sight *ghost.Sight, b belief, square board.Square) float64 {
	const leastChance, evenChance = 0.1, 0.5
	table := new(payoffTable)
	for a := range sight.Candidates(sight.Own()) {
		if a, ok := sight.WithNeededReveals(ghost.Attempt{From: a.From, To: a.To, Promotion: a.Promotion, Claim: a.Claim}); ok {
			table.options = append(table.options, option{attempt: a, isProbe: sight.IsBlindCapture(a)})
		}
	}
	w := newWorld(Hypothesis{Placement: b[0].Placement, Weight: 1}, []ghost.Sight{*sight}, table.options)
	if w == nil {
		return evenChance
	}
	table.worlds = []*world{w}
	table.scoreAll(s)
	d := &defence{table: table, choiceWeight: choiceWeightIn(sight.MoveNumber), probeCost: defaultProbeCost, maxSacrifice: maxSacrifice}
	d.threats = s.findThreats(table, sight, b, 0)
	d.findProbes(s, sight, b)
	threat := d.threatFrom(square)
	var overlooked average
	for _, plan := range d.mixture() {
		if threat == nil || d.changeBy(threat, plan) < 0 {
			overlooked.add(1, plan.chance)
		} else {
			overlooked.add(0, plan.chance)
		}
	}
	return min(max(overlooked.value(), leastChance), 1-leastChance)
}

// rankForAdvice ranks the options of a finished table for analysis, with the player's own
// judgement of threats and gambles. A gamble is never first, since its odds are too rough for that.
func (p *Player) rankForAdvice(t *task, table *payoffTable) []rankedOption {
	if table.defence != nil {
		table.defence.correctTable()
		p.correctForGambles(t, table)
	}
	ranking := table.rank(cautiousValue)
	for place, r := range ranking {
		if !table.options[r.option].gamble.Exists() {
			copy(ranking[1:], ranking[:place])
			ranking[0] = r
			break
		}
	}
	for i := range ranking {
		ranking[i].utility = min(ranking[i].utility, ranking[0].utility)
	}
	return ranking
}
