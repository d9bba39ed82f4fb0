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
	reachable := board.AllKnightAttacks(b.possibleSquares())
	for i, o := range table.options {
		if !o.isProbe && isSmothered(new(sight.After(o.attempt)), reachable) {
			table.addCorrection(i, -cost)
		}
	}
}

// isSmothered reports whether a ghost that moves to one of the reachable squares could give a
// check that the king cannot step out of, and that no capture is sure to answer.
func isSmothered(sight *ghost.Sight, reachable board.Bitboard) bool {
	us, them := sight.Player, sight.Player.Other()
	king := sight.King(us)
	var steps board.Bitboard
	for square := range (board.KingAttacks(king) &^ sight.Side(us) &^ sight.Hidden).All() {
		if sight.Attackers(square, them) == 0 {
			steps = steps.With(square)
		}
	}
	unannounced := 0
	for square := range (board.KnightAttacks(king) & reachable &^ sight.Side(them)).All() {
		if steps&^board.KnightAttacks(square) != 0 {
			continue
		}
		if defenders(sight, square) == 0 && !sight.Hidden.Has(square) {
			return true
		}
		if !sight.Solid().Has(square) {
			unannounced++
		}
	}
	return unannounced > 1
}
