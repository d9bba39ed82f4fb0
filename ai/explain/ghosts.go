package explain

import (
	"errant/ai/solver"
	"errant/rules"
)

// maxPlacements is the most placements in which a claim is tested. Two ghosts have no more.
const maxPlacements = 64 * 63 / 2

// ghostEvidence counts the placements of the enemy's ghosts that the player had to
// allow for, and those of them in which a claim is true.
func (e *explainer) ghostEvidence(claim Claim) GhostEvidence {
	evidence := GhostEvidence{Placement: e.Placement}
	tracker := e.Before.Tracker()
	if tracker == nil || tracker.Approximate() || claim.Kind == Positional {
		return evidence
	}
	evidence.All = tracker.Count()
	for _, square := range claim.enemySquares() {
		hiddenGhost := e.Placement.Has(square) && e.Before.At(square).Role == rules.NoRole
		if hiddenGhost && tracker.Uses(square) < evidence.All {
			evidence.Ghost = square.Set()
			evidence.Some = tracker.Uses(square)
			return evidence
		}
	}
	if evidence.All > maxPlacements {
		return evidence
	}
	budget := solver.NewBudget(e.ctx, proofBudget)
	outcome := replayLine(e.start, claim.Line).outcome
	for _, placement := range tracker.Placements() {
		start, err := e.Before.Suppose(placement)
		if err == nil && (placement == e.Placement || e.holdsIn(budget, start, claim, outcome)) {
			evidence.Some++
		}
	}
	if budget.Err() != nil {
		evidence.Some = 0
	}
	return evidence
}

// enemySquares lists the squares, before the turn, of the enemy's pieces that matter most to a claim.
func (c Claim) enemySquares() []rules.Square {
	switch {
	case c.Missed && c.Victim.Role == rules.Ghost:
		return []rules.Square{c.Victim.Square}
	case c.Missed || len(c.Line) < 2:
		return nil
	case c.Capturer.Role == rules.Ghost:
		return []rules.Square{c.Capturer.Square, c.Line[1].Move.From}
	default:
		return []rules.Square{c.Line[1].Move.From}
	}
}

// holdsIn reports whether a claim's line has the same outcome and gain from a start
// in which the enemy's ghosts are placed differently.
func (e *explainer) holdsIn(budget *solver.Budget, start *rules.Game, claim Claim, outcome rules.Outcome) bool {
	game := start.Prefix(0)
	for _, turn := range claim.Line {
		played := PlayTurn(game, turn)
		if !played {
			return false
		}
	}
	b := e.played
	if claim.Missed {
		b = e.better
	}
	switch {
	case game.Outcome() != outcome:
		return false
	case claim.Kind == Mate && claim.Turns > 1:
		return b.mateTask(start, claim.Turns).Forced(budget)
	case !claim.Missed:
		return true // Wherever else the enemy's ghosts are, they do not help the player.
	}
	r := replayLine(start, claim.Line)
	if r.blockable {
		return false
	}
	return outcome.Over() || len(r.turns) == len(claim.Line) && 2*e.settledGain(r, len(r.turns), b.winner) >= e.MinMaterial
}
