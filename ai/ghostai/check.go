package ghostai

import (
	"math/rand/v2"
	"slices"

	"errant/rules/board"
	"errant/rules/ghost"
)

// This file guards against a ghost check that is given in the hope of a wrong guess, which
// loses the game at once.

// withEvenCheckers returns a copy of a belief in a ghost check, in which the squares that the
// check may come from are almost equally likely. An enemy who hopes for a wrong guess picks the
// square that a sensible one would not.
func (b belief) withEvenCheckers(sight *ghost.Sight) belief {
	const evenShare = 0.8
	checking := board.KnightAttacks(sight.King(sight.Player)) &^ sight.Solid()
	byCheckers := map[board.Bitboard]float64{}
	for _, h := range b {
		byCheckers[h.Placement&checking] += h.Weight
	}
	evened := slices.Clone(b)
	for i, h := range b {
		evened[i].Weight *= 1 - evenShare + evenShare/float64(len(byCheckers))/byCheckers[h.Placement&checking]
	}
	return evened.normalised()
}

// avoidGuess drops the guesses that rank above the best safe answer to a ghost check, unless the
// first is far better. A ghost is small profit for losing every other game to one trick.
func (p *payoffTable) avoidGuess(ranking []rankedOption) []rankedOption {
	const marginPerLossChance = 0.4
	safe := slices.IndexFunc(ranking, func(r rankedOption) bool { return p.options[r.option].lossChance == 0 })
	if safe > 0 && ranking[0].utility-ranking[safe].utility < marginPerLossChance*p.options[ranking[0].option].lossChance {
		return ranking[safe:]
	}
	return ranking
}

// drawGuess returns a ranking that begins with a guess at the checking ghost, if the given one
// does. It draws the square by its chance, since an enemy could learn a fixed choice.
func (p *payoffTable) drawGuess(ranking []rankedOption, random *rand.Rand) []rankedOption {
	if len(ranking) == 0 || p.options[ranking[0].option].lossChance == 0 {
		return ranking
	}
	var guesses []turnPlan
	var guessed board.Bitboard
	for _, r := range ranking {
		o := &p.options[r.option]
		if o.lossChance > 0 && !guessed.Has(o.attempt.To) {
			guessed = guessed.With(o.attempt.To)
			guesses = append(guesses, turnPlan{move: r, chance: 1 - o.lossChance})
		}
	}
	return []rankedOption{drawPlan(guesses, random).move}
}

// correctForSmotheredKing charges each option after which a ghost check could mate or force a guess.
func (t *task) correctForSmotheredKing(table *payoffTable, sight *ghost.Sight, b belief) {
	cost := 0.08
	if t.handicapped { // Its errors exaggerate the differences between its moves.
		cost *= 3
	}
	cost *= utilitySlope(min(table.expectedScore(), 0)) / utilitySlope(0) // A lost game has less to lose.
	possible, ghosts := b.possibleSquares(), b[0].Placement.Count()
	for i, o := range table.options {
		if !o.isProbe {
			table.addCorrection(i, -cost*smotherRisk(new(sight.After(o.attempt)), possible, ghosts))
		}
	}
}

// smotherRisk is 1 if a ghost's next move could give a check that the king cannot step out of, and
// that no capture is sure to answer. It is less if a forced guess needs the help of a second ghost,
// and otherwise 0. The enemy has so many ghosts, somewhere on the possible squares.
func smotherRisk(sight *ghost.Sight, possible board.Bitboard, ghosts int) float64 {
	const withTwoGhosts = 0.6
	us, them := sight.Player, sight.Player.Other()
	king := sight.King(us)
	var steps board.Bitboard
	for square := range (board.KingAttacks(king) &^ sight.Side(us) &^ sight.Hidden).All() {
		if sight.Attackers(square, them) == 0 {
			steps = steps.With(square)
		}
	}
	checks := board.KnightAttacks(king) & board.AllKnightAttacks(possible) &^ sight.Side(them)
	inescapable := inescapableChecks(checks, steps)
	for square := range inescapable.All() {
		if defenders(sight, square) == 0 && !sight.Hidden.Has(square) {
			return 1
		}
	}
	unannounced := checks &^ sight.Solid()
	if (inescapable & unannounced).Count() > 1 {
		return 1
	}
	if unannounced.Count() > 1 && ghosts > 1 {
		for helper := range (possible &^ sight.Solid() &^ board.KnightAttacks(king)).All() {
			if inescapableChecks(unannounced, steps&^board.KnightAttacks(helper)).Count() > 1 {
				return withTwoGhosts
			}
		}
	}
	return 0
}

// inescapableChecks returns the checking squares from which a ghost attacks all of the king's steps.
func inescapableChecks(checks, steps board.Bitboard) (inescapable board.Bitboard) {
	for square := range checks.All() {
		if steps&^board.KnightAttacks(square) == 0 {
			inescapable = inescapable.With(square)
		}
	}
	return inescapable
}
