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
	// addLoss marks every square from which a ghost could jump to target.
	addLoss := func(target board.Square, amount search.Score) {
		for square := range (board.KnightAttacks(target) &^ after.NonGhosts()).All() {
			loss[square] = max(loss[square], amount)
		}
	}
	king := after.King(us)
	checkingSquares := board.KnightAttacks(king) &^ after.Side(them)
	for victim := range after.Side(us).Without(king).All() {
		amount := lossToGhost(&after, victim)
		if amount <= 0 {
			continue
		}
		addLoss(victim, amount)
		for fork := range (checkingSquares & board.KnightAttacks(victim)).All() {
			if defenders(&after, fork) == 0 {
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

// defenders returns the player's pieces and ghosts that attack a square.
func defenders(sight *ghost.Sight, square board.Square) board.Bitboard {
	return sight.Attackers(square, sight.Player) | board.KnightAttacks(square)&sight.Hidden
}

// lossToGhost estimates what the player loses if a ghost takes its piece on victim.
func lossToGhost(sight *ghost.Sight, victim board.Square) search.Score {
	us, them := sight.Player, sight.Player.Other()
	ghostValue := search.Score(model.PieceValues[board.Knight])
	loss := search.Score(model.PieceValues[model.RoleAt(&sight.Visible, victim)])
	recapturers := defenders(sight, victim)
	kingCannotRecapture := recapturers == sight.King(us).Set() && sight.Attackers(victim, them) != 0
	if recapturers != 0 && !kingCannotRecapture {
		return loss - ghostValue
	}
	for exit := range (board.KnightAttacks(victim) &^ sight.Side(them)).All() {
		if defenders(sight, exit).Without(victim) == 0 {
			return loss
		}
	}
	// The capture tells where the ghost is, and it has no safe way out.
	return loss - ghostValue/2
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
