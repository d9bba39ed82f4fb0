package ghostai

import (
	"errant/ai/ghostai/model"
	"errant/ai/search"
	"errant/rules/board"
	"errant/rules/ghost"
)

// exposure estimates, with no search, what the side that makes an attempt would lose if a
// hidden enemy ghost were on each square: to a capture, or to a fork with check. The loss
// is negative on a square where the attempt itself would take the ghost.
func exposure(sight *ghost.Sight, a ghost.Attempt) (loss [64]search.Score) {
	after := sight.After(a)
	us, them := sight.Player, sight.Player.Other()
	ghostValue := model.PieceValues[board.Knight]
	defendersOf := func(square board.Square) board.Bitboard {
		return after.Attackers(square, us) | board.KnightAttacks(square)&after.Hidden
	}
	// addLoss marks every square from which a ghost could jump to target.
	addLoss := func(target board.Square, amount int) {
		for square := range (board.KnightAttacks(target) &^ after.NonGhosts()).All() {
			loss[square] = max(loss[square], search.Score(amount))
		}
	}
	king := after.King(us)
	checkingSquares := board.KnightAttacks(king) &^ after.Side(them)
	for victim := range after.Side(us).Without(king).All() {
		amount := model.PieceValues[model.RoleAt(&after.Visible, victim)]
		defenders := defendersOf(victim)
		kingCannotRecapture := defenders == king.Set() && after.Attackers(victim, them) != 0
		if defenders != 0 && !kingCannotRecapture {
			amount -= ghostValue
		}
		if amount <= 0 {
			continue
		}
		addLoss(victim, amount)
		for fork := range (checkingSquares & board.KnightAttacks(victim)).All() {
			if defendersOf(fork) == 0 {
				addLoss(fork, amount)
			}
		}
	}
	mover := sight.Mover(a)
	takesHiddenGhost := mover != board.Pawn && (mover != board.Knight || a.Claim) && !sight.Solid().Has(a.To)
	if takesHiddenGhost {
		loss[a.To] = search.Score(-ghostValue)
		if after.Attackers(a.To, them) != 0 { // The search has counted the mover as lost.
			loss[a.To] /= 2
		}
	}
	for square := range (board.KnightAttacks(king) | board.KnightAttacks(sight.King(us))).All() {
		loss[square] = min(loss[square], 0) // A ghost there would be known, by a check or a refusal.
	}
	return loss
}

// correctForExposure allows for the ghosts that the worlds miss, or have too often. A few
// worlds say little of a risk of one in fifty. So each option is charged its exposure to
// each square, by how much likelier a ghost is there in the belief than in the worlds.
func (p *payoffTable) correctForExposure(sight *ghost.Sight, b belief) {
	var sampled belief
	for _, w := range p.worlds {
		sampled = append(sampled, Hypothesis{Placement: w.placement, Weight: w.weight})
	}
	inBelief, inWorlds := b.bySquare(), sampled.bySquare()
	expected := p.expectedScore()
	for i := range p.options {
		var risk utility
		for square, loss := range exposure(sight, p.options[i].attempt) {
			if loss != 0 {
				risk += (inBelief[square] - inWorlds[square]) * (utilityOf(expected) - utilityOf(expected-loss))
			}
		}
		p.addCorrection(i, -risk)
	}
}
