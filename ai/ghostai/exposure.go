package ghostai

import (
	"errant/ai/ghostai/model"
	"errant/ai/search"
	"errant/rules/board"
	"errant/rules/ghost"
)

// exposure is what the side that makes an attempt stands to lose to a hidden ghost on
// each square, at a glance: by a capture, or by a fork with check. It is negative
// where the attempt would take the ghost.
func exposure(sight *ghost.Sight, a ghost.Attempt) (loss [64]search.Score) {
	after := sight.After(a)
	us, them, ghostValue := sight.Player, sight.Player.Other(), model.Values[board.Knight]
	guards := func(s board.Square) board.Bitboard {
		return after.Attackers(s, us) | board.KnightAttacks(s)&after.Hidden
	}
	threaten := func(target board.Square, gain int) {
		for s := range (board.KnightAttacks(target) &^ after.Bodies()).All() {
			loss[s] = max(loss[s], search.Score(gain))
		}
	}
	king := after.King(us)
	checks := board.KnightAttacks(king) &^ after.Side(them)
	for victim := range after.Side(us).Without(king).All() {
		gain := model.Values[model.RoleAt(&after.Visible, victim)]
		if defenders := guards(victim); defenders != 0 && (defenders != king.Set() || after.Attackers(victim, them) == 0) {
			gain -= ghostValue
		}
		if gain <= 0 {
			continue
		}
		threaten(victim, gain)
		for fork := range (checks & board.KnightAttacks(victim)).All() {
			if guards(fork) == 0 {
				threaten(fork, gain)
			}
		}
	}
	if mover := sight.Mover(a); mover != board.Pawn && (mover != board.Knight || a.Claim) && !sight.Solid().Has(a.To) {
		loss[a.To] = search.Score(-ghostValue)
		if after.Attackers(a.To, them) != 0 { // The search has counted the mover as lost.
			loss[a.To] /= 2
		}
	}
	for s := range (board.KnightAttacks(king) | board.KnightAttacks(sight.King(us))).All() {
		loss[s] = min(loss[s], 0) // A ghost there would be known, by a check or a refusal.
	}
	return loss
}

// guard allows for the ghosts that the worlds miss, or show too often. A few worlds
// tell little of a risk of one in fifty, but a glance at the whole belief does.
func (d *payoffs) guard(sight *ghost.Sight, b belief) {
	var drawn belief
	for _, w := range d.worlds {
		drawn = append(drawn, Hypothesis{w.placement, w.weight})
	}
	believed, shown, level := b.chances(), drawn.chances(), d.level()
	for i := range d.options {
		var risk utility
		for s, loss := range exposure(sight, d.options[i].attempt) {
			if loss != 0 {
				risk += (believed[s] - shown[s]) * (utilityOf(level) - utilityOf(level-loss))
			}
		}
		d.correctAll(i, -risk)
	}
}

// level is about the score that the player can expect.
func (d *payoffs) level() search.Score {
	var mean average
	for _, w := range d.worlds {
		mean.add(w.best, w.weight)
	}
	return scoreOf(mean.value())
}

// correctAll changes an option's worth in every world.
func (d *payoffs) correctAll(option int, change utility) {
	for _, w := range d.worlds {
		w.cells[option].correction += change
	}
}
