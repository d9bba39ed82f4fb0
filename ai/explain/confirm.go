package explain

import (
	"errant/ai/convert"
	"errant/ai/eval"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules"
)

// This file decides whether a gain of material in a line may be given as a turn's reason.

// differsBy reports whether the pawns that a branch's winner gains in its first turns are
// a difference from the other branch. The count at the end of that one can mislead, so the
// scores may show it too, if no piece that is won is soon won there as well.
func (e *explainer) differsBy(b, other branch, pawns, turns int) bool {
	if pawns-e.losersGain(other) >= max(e.MinMaterial, pawns/3) {
		return true
	}
	lead := b.forWinner(b.expected.Score - other.expected.Score)
	victims := b.victims(b.winner, turns) &^ b.victims(b.winner, e.base)
	return pawns >= e.MinMaterial && isWorth(lead, pawns) && victims&other.victims(b.winner, turns+2) == 0
}

// isWorth reports whether a lead in the score is the full worth of some pawns, or decisive.
func isWorth(lead search.Score, pawns int) bool {
	const perPawn, decisive = 100, 400
	return int(lead) >= min(perPawn*pawns, decisive)
}

// confirmedGain returns the claim for the pawns that a branch's winner gains in its first
// turns, if a player can follow how, and a search agrees that they are not paid for.
func (e *explainer) confirmedGain(b, other branch, pawns, turns int) (Claim, bool) {
	claim, ok := e.describeMistakesGain(b, other, turns)
	if !ok || !e.isEasyToFollow(b, other, claim, pawns) || !e.isUnpaid(b, other, pawns, turns) {
		return Claim{}, false
	}
	if claim.Kind == Promotion {
		return claim, true
	}
	if claim.isGuardedCapture() {
		return e.withOwnRecapture(b, claim), true
	}
	return e.withRecapture(b, other, claim, pawns)
}

// isEasyToFollow reports whether a gain is a plain capture or exchange, or else a short line
// whose first turn shows what it is after, and which the solver proves against every defence.
// What falls in any other line is the search's choice among evils, and no reason for the mark,
// unless the claim says that it is unproved.
func (e *explainer) isEasyToFollow(b, other branch, claim Claim, pawns int) bool {
	maxTurns := 4
	if e.Before.Peaceful() {
		maxTurns = 3
	}
	first := claim.First
	fallsInBothLines := claim.Kind == Material && other.victims(b.winner, len(claim.Line)+2).Has(b.earlierSquare(claim.Victim.Square, b.first, 0))
	switch {
	case claim.Unproved:
		isWonInBothLines := fallsInBothLines && e.losersGain(other) > 0 // Otherwise it is only traded in the other.
		return claim.Length <= maxTurns+1 && pawns >= solver.MaterialGain && !isWonInBothLines
	case claim.Kind == Promotion:
		return claim.Length == 1 || claim.Length < maxTurns && e.isForced(b, claim.Length)
	case claim.Length == 1 || claim.Motif == Exchange || claim.isGuardedCapture():
		return true
	case claim.Length > maxTurns || pawns < solver.MaterialGain || fallsInBothLines:
		return false
	case !b.missed && first.Takes.exists() && b.leftUnguarded().Has(first.Threat.Victim.Square) && first.Threat.Victim.exists():
		return true // A capture that also attacks a piece which the turn has left speaks for itself.
	}
	_, named := motifNames[claim.Motif]
	attacksVictim := first.Threat.Victim == claim.Victim || first.OtherThreat.Victim == claim.Victim
	showsAim := named || claim.Motif == ForcedStep || attacksVictim || first.ThreatensMate || first.Checks || b.isForcing(claim.Length)
	sameMove := b.missed && len(other.turns) > 0 && other.turns[0].Move == b.turns[0].Move
	return showsAim && (named || !sameMove) && e.isForced(b, claim.Length)
}

// isGuardedCapture reports whether a claim's line is a capture, the recapture and a capture that evens that out.
func (c Claim) isGuardedCapture() bool {
	onlyFirstCapture := c.Turns == 1 && len(c.AlsoWon) == 0 && len(c.Given) == 0 && c.Motif != Exchange
	return onlyFirstCapture && c.Length == 2 && c.First.Recaptured && len(c.Line) == c.firstIndex()+3 && c.Line[len(c.Line)-1].Move.Promotion == rules.NoRole
}

// isForced reports whether the solver proves that the winner's first turn gains material, or
// mates, within so many of its turns.
func (e *explainer) isForced(b branch, turns int) bool {
	budget := solver.NewBudget(e.ctx, proofBudget/2)
	prover := solver.NewProver(budget, solver.Material, &b.positions[b.first])
	return prover.Forces(&b.positions[b.first+1], turns-1) && budget.Err() == nil
}

// isForcing reports whether each of the winner's first few turns checks, captures or promotes.
func (b branch) isForcing(turns int) bool {
	for i := b.first; i < b.first+2*turns; i += 2 {
		if !b.positions[i+1].InCheck() && b.capturedAt(i) == 0 && b.turns[i].Move.Promotion == rules.NoRole {
			return false
		}
	}
	return true
}

// isUnpaid searches the position after a branch's first turns. It reports whether the
// winner is better off than in the other branch: by all the pawns gained or, if it keeps half of
// them, by nearly half.
func (e *explainer) isUnpaid(b, other branch, pawns, turns int) bool {
	const (
		leadPerPawn, maxPawns = 45, 5
		// If the line ends so much better for the winner than expected, the loser has misplayed it.
		misplay = 0.12
		// keptTurns is how far the search's line is trusted.
		keptTurns = 6
	)
	end := b.positions[turns]
	found := e.Search(end)
	score := b.forWinner(found.Score)
	lead := score - b.forWinner(other.expected.Score)
	surplus := eval.Expectation(float64(score)) - eval.Expectation(float64(b.forWinner(b.expected.Score)))
	loserChose := turns-b.first > 2
	if int(lead) < leadPerPawn*min(pawns, maxPawns) || loserChose && surplus > misplay {
		return false
	}
	if isWorth(lead, max(pawns, 2)) {
		return true // The winner may well give some back, for more.
	}
	for _, turn := range found.Turns[:min(len(found.Turns), keptTurns)] {
		end, _ = convert.After(end, turn) // A search's turns are legal.
	}
	kept := balanceAfterCaptures(e.ctx, &end, b.winner) - e.startBalance(b.replay, b.winner)
	return 2*kept >= pawns
}
