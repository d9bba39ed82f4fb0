package ghostai

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// A belief says where a sensible enemy's ghosts are, so a player that only answers its belief
// is beaten by whatever the belief thinks foolish. A defence is a small zero-sum game against
// that. The player picks a probe and a move, and the enemy, who knows the player's strategy,
// picks a threat. The payoff is the utility against the belief, plus a multiple of the change
// that the threat makes.

// catchShare is how much an enemy who chooses minds losing the ghost. If it minded in full,
// the player would guard only so often that a raid broke even.
const catchShare = 0.15

// defaultProbeCost is the [Strategy.ProbeCost] of a player that does not plan.
const defaultProbeCost utility = 0.014

// maxSacrifice is the most that a move may cost against the belief, if it is played only to
// answer a threat. It is a little over a pawn in a level game.
const maxSacrifice utility = 0.1

// lastOpeningMove ends the part of a game in which an enemy can repeat a trick.
const lastOpeningMove = 8

// A defence holds what does not change while the table is deepened.
type defence struct {
	table        *payoffTable
	threats      []threat
	probes       []probe
	choiceWeight float64 // of the threat that the enemy picks, where the belief has 1
	probeCost    utility // in a level game
	maxSacrifice utility
}

// A probe is a capture on a square that looks empty. If no ghost is there it is refused, and
// the player moves again, but may not probe again in that turn.
type probe struct {
	option   int
	square   board.Square
	chance   float64 // of a ghost there
	missCost utility // in a level game
	ifHit    utility // by a search of its own, for a probe that stands in none of the worlds
}

// expectedCost is the charge for the probe's misses, in a game of some utility. Every difference
// in utility shrinks as a game is decided, so this does too.
func (p *probe) expectedCost(game utility) utility {
	return (1 - p.chance) * p.missCost * utilitySlope(scoreOf(game)) / utilitySlope(0)
}

// A turnPlan is one of the player's choices in a defence.
type turnPlan struct {
	probe  *probe       // nil for none
	move   rankedOption // to play unless the probe hits
	value  utility      // against the belief
	chance float64      // in the solution
}

// newDefence searches the threats and the probes. The table must have had its first pass.
func (t *task) newDefence(table *payoffTable, sight *ghost.Sight, b belief) *defence {
	const weightPerRaid, maxRaids = 1.5, 3
	s := t.searchers[0]
	if t.handicapped { // Its nodes may be too few for even these searches, so only time limits them.
		s = &searcher{budget: s.withoutNodeLimit(), orthodox: s.orthodox}
	}
	d := &defence{table: table, choiceWeight: t.choiceWeight(), probeCost: t.probeCost, maxSacrifice: maxSacrifice}
	if t.handicapped { // Its errors exaggerate the differences between its moves.
		d.maxSacrifice *= 2
	}
	if t.strategy != nil && t.view.MoveNumber() <= lastOpeningMove {
		d.choiceWeight *= 1 + t.strategy.OpeningCaution
		d.maxSacrifice *= 1 + t.strategy.OpeningCaution
	}
	var unmissable board.Bitboard
	for square := range b.possibleSquares().All() {
		// A search with lapses may overlook a capture, but not one that the player remembers.
		if t.hasLapses && timesRaidedFrom(t.raids, sight, square) > 0 {
			unmissable = unmissable.With(square)
		}
	}
	d.threats = s.findThreats(table, sight, b, unmissable)
	d.findProbes(s, sight, b)
	for i, threat := range d.threats {
		times := min(timesRaidedFrom(t.raids, sight, threat.square), maxRaids)
		d.threats[i].rememberedWeight = d.choiceWeight * weightPerRaid * float64(times)
	}
	return d
}

// choiceWeight is how much the enemy's choice counts in the task's view, where the belief counts 1.
func (t *task) choiceWeight() float64 {
	// The player has guarded once against an older threat, and the enemy has let a chance go by.
	const withNoNewThreat = 0.02
	switch {
	case !ghostJustMoved(t.view):
		return withNoNewThreat
	case t.handicapped: // Its errors exaggerate the differences between its moves.
		return 2 * choiceWeightIn(t.view.MoveNumber())
	default:
		return choiceWeightIn(t.view.MoveNumber())
	}
}

// choiceWeightIn is the weight of the enemy's choice just after a ghost's hidden move.
func choiceWeightIn(moveNumber int) float64 {
	const inOpening, later = 0.75, 0.3
	if moveNumber <= lastOpeningMove {
		return inOpening
	}
	return later
}

// threatFrom returns the threat from a square, or nil.
func (d *defence) threatFrom(square board.Square) *threat {
	i := slices.IndexFunc(d.threats, func(t threat) bool { return t.square == square })
	if i >= 0 {
		return &d.threats[i]
	}
	return nil
}

// ghostJustMoved reports whether the enemy's last move took a ghost to a square that was not announced.
func ghostJustMoved(v *rules.View) bool {
	for _, heard := range slices.Backward(v.Log()) {
		if heard.EndsTurn() {
			return heard.Kind == rules.GhostMoved && heard.Move.To == rules.NoSquare
		}
	}
	return false
}

// findProbes lists the probes that answer a threat, or are likely enough to repay their cost.
func (d *defence) findProbes(s *searcher, sight *ghost.Sight, b belief) {
	const depth, largestGain = 3, 0.5
	chances := b.bySquare()
	for i, o := range d.table.options {
		square := o.attempt.To
		isThreat := d.threatFrom(square) != nil
		if !o.isProbe || !isThreat && chances[square]*largestGain <= d.probeCost {
			continue
		}
		p := probe{option: i, square: square, chance: min(chances[square], 1), missCost: d.probeCost}
		if o.attempt.Standing() { // Even a wrong claim tells where the ghost is.
			p.missCost += revealCost
		}
		if _, inWorlds := d.table.valueWhereProbeHits(i, i); !inWorlds {
			position := sight.With(b.likeliestWith(square))
			if position.Judge(o.attempt) != ghost.Stands {
				continue
			}
			p.ifHit = utilityOf(s.scoreAttempt(&position, o.attempt, depth))
			if s.exhausted() {
				return
			}
		}
		d.probes = append(d.probes, p)
	}
}

// valueWhereProbeHits is an option's mean utility in the worlds where both it and a probe
// stand. It reports false if there are none.
func (p *payoffTable) valueWhereProbeHits(option, probe int) (utility, bool) {
	var mean average
	for _, w := range p.worlds {
		if w.cells[probe].stands() && w.cells[option].stands() {
			mean.add(cautiousValue(w, &w.cells[option]), w.weight)
		}
	}
	return mean.value() - p.options[option].cost, mean.weight > 0
}

// hitValue is the utility of a probe that takes a ghost.
func (d *defence) hitValue(p *probe) utility {
	if value, inWorlds := d.table.valueWhereProbeHits(p.option, p.option); inWorlds {
		return value
	}
	return p.ifHit
}

// candidates picks from a ranking the few best moves, and the best answers to their threats.
func (d *defence) candidates(moves []rankedOption) []rankedOption {
	const leaders, answersPerThreat = 4, 3
	chosen := slices.Clone(moves[:min(len(moves), leaders)])
	for _, t := range d.threatsTo(chosen) {
		answers := 0
		for _, m := range moves {
			if answers == answersPerThreat || t.changes[m.option] < 0 || !d.isSensible(m, moves[0]) {
				continue
			}
			answers++
			if !slices.Contains(chosen, m) {
				chosen = append(chosen, m)
			}
		}
	}
	return chosen
}

// isSensible reports whether a move may be played only to answer a threat. If any could, an enemy
// would gain by merely shuffling its ghosts. A king's move often answers one, since it is refused
// where a ghost attacks, but not at the price of castling.
func (d *defence) isSensible(move, best rankedOption) bool {
	return best.utility-move.utility <= d.maxSacrifice && !d.table.options[move.option].forfeitsCastling
}

// threatsTo returns the threats that would punish one of some moves.
func (d *defence) threatsTo(moves []rankedOption) (threats []*threat) {
	for i := range d.threats {
		t := &d.threats[i]
		if slices.ContainsFunc(moves, func(m rankedOption) bool { return t.changes[m.option] < 0 }) {
			threats = append(threats, t)
		}
	}
	return threats
}

// plans pairs each move with no probe, and with each that repays its cost or answers one of the threats.
func (d *defence) plans(moves []rankedOption, threats []*threat) (plans []turnPlan) {
	for _, m := range moves {
		plans = append(plans, turnPlan{move: m, value: m.utility})
		for i := range d.probes {
			p := &d.probes[i]
			replaced, inWorlds := d.table.valueWhereProbeHits(m.option, p.option)
			if !inWorlds {
				replaced = m.utility
				if t := d.threatFrom(p.square); t != nil {
					replaced += t.utilityChange(m)
				}
			}
			value := m.utility + p.chance*(d.hitValue(p)-replaced) - p.expectedCost(moves[0].utility)
			if value > m.utility || slices.Contains(threats, d.threatFrom(p.square)) {
				plans = append(plans, turnPlan{probe: p, move: m, value: value})
			}
		}
	}
	return plans
}

// changeBy is what a plan gains or loses when the enemy has picked a threat.
func (d *defence) changeBy(t *threat, plan turnPlan) utility {
	change := t.utilityChange(plan.move)
	if plan.probe != nil && plan.probe.square == t.square {
		change = d.hitValue(plan.probe) - plan.move.utility
	}
	return min(change, catchShare*change)
}

// equilibrium solves the game for some moves. It returns the plans, the likeliest first, and
// the weight that the enemy's choice gives to each threat.
func (d *defence) equilibrium(moves []rankedOption) (plans []turnPlan, threatWeights map[*threat]float64) {
	threats := d.threatsTo(moves)
	plans = d.plans(moves, threats)
	payoffs := make([][]utility, len(plans))
	for i, plan := range plans {
		row := make([]utility, len(threats)+1) // In the last column the enemy picks no threat.
		value := plan.value
		for j, t := range threats {
			change := d.changeBy(t, plan)
			row[j] = d.choiceWeight * change
			value += t.rememberedWeight * change
		}
		for j := range row {
			row[j] += value
		}
		payoffs[i] = row
	}
	planChances, threatChances := solveZeroSum(payoffs)
	for i := range plans {
		plans[i].chance = planChances[i]
	}
	slices.SortStableFunc(plans, func(a, b turnPlan) int { return cmp.Compare(b.chance, a.chance) })
	threatWeights = map[*threat]float64{}
	for j, t := range threats {
		threatWeights[t] = d.choiceWeight*threatChances[j] + t.rememberedWeight
	}
	return plans, threatWeights
}

// solve returns a mixture of plans with at most three moves, the likeliest first. A move that
// an equilibrium seldom plays owes more to errors in the table than to need, so it keeps the
// likeliest moves and solves again for those. Moves must not be empty.
func (d *defence) solve(moves []rankedOption) []turnPlan {
	const maxMoves, minChance = 3, 0.04
	moves = d.candidates(moves)
	plans, _ := d.equilibrium(moves)
	if len(moves) > maxMoves {
		chances := map[rankedOption]float64{}
		for _, plan := range plans {
			chances[plan.move] += plan.chance
		}
		slices.SortStableFunc(moves, func(a, b rankedOption) int { return cmp.Compare(chances[b], chances[a]) })
		plans, _ = d.equilibrium(moves[:maxMoves])
	}
	least := min(minChance, plans[0].chance)
	return slices.DeleteFunc(plans, func(plan turnPlan) bool { return plan.chance < least })
}

// deepen spends the rest of the budget on the table. It stops now and then to solve the game,
// so that the moves of the mixture are searched as deeply as the best move.
func (d *defence) deepen(searchers []*searcher) {
	nodes := searchers[0].nodesLeft()
	for _, reserve := range [...]int{nodes * 5 / 6, nodes / 2, 0} {
		if moves := d.table.rankMoves(); len(moves) > 0 && len(d.threats) > 0 && !searchers[0].exhausted() {
			plans := d.solve(moves)
			for i := range d.table.options {
				d.table.options[i].inMixture = i != moves[0].option && slices.ContainsFunc(plans, func(plan turnPlan) bool { return plan.move.option == i })
			}
		}
		d.table.deepen(searchers, reserve)
	}
}

// mixture solves the game for the moves that have been searched deeply enough to be trusted.
// It returns nil if no move but a probe stands in any world.
func (d *defence) mixture() []turnPlan {
	moves := d.table.rankMoves()
	if len(moves) == 0 {
		return nil
	}
	best := moves[0]
	return d.solve(slices.DeleteFunc(moves, func(m rankedOption) bool { return m != best && d.table.isShallow(m.option) }))
}

// correctTable makes the table rank its options as the defence does. It charges each move for
// the threats that the enemy picks in the equilibrium, and each probe for its misses.
func (d *defence) correctTable() {
	moves := d.table.rankMoves()
	if len(moves) == 0 {
		return
	}
	_, weights := d.equilibrium(d.candidates(moves))
	for _, t := range d.threatsTo(moves) {
		for _, m := range moves {
			d.table.addCorrection(m.option, weights[t]*d.changeBy(t, turnPlan{move: m}))
		}
	}
	for _, p := range d.probes {
		d.table.options[p.option].cost += p.expectedCost(moves[0].utility)
	}
}

// drawPlan picks a plan of a mixture by its chance.
func drawPlan(plans []turnPlan, random *rand.Rand) turnPlan {
	var total float64
	for _, plan := range plans {
		total += plan.chance
	}
	left := total * random.Float64()
	for _, plan := range plans {
		left -= plan.chance
		if left < 0 {
			return plan
		}
	}
	return plans[0]
}
