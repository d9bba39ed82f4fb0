package explain

import (
	"slices"

	"errant/ai/convert"
	"errant/ai/eval"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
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

// confirmedGain returns the claim for the pawns that a branch's winner gains in its first turns,
// if a player can follow how, the other branch avoids it, and a search agrees that they are not paid for.
func (e *explainer) confirmedGain(b, other branch, pawns, turns int) (Claim, bool) {
	claim, ok := e.describeMistakesGain(b, other, turns)
	if !ok || e.isWonInBoth(b, other, claim, pawns) || !e.isEasyToFollow(b, other, claim, pawns) || e.isMisplayed(b, turns) {
		return Claim{}, false
	}
	if e.onlyDelaysWorse(b, claim, turns) {
		return Claim{}, false
	}
	if e.isOnlyPostponed(b, other, claim) {
		claim.LostFirst = e.givenAway(other)
		if !claim.LostFirst.exists() || claim.Length > 1 {
			return Claim{}, false
		}
	}
	available, isMistake := e.captureAfterBetterTurn(b, claim)
	if available && !isMistake {
		return Claim{}, false
	}
	claim.BetterLeavesVictim = available
	switch {
	case claim.Kind == Promotion:
	case claim.isGuardedCapture():
		claim = e.withOwnRecapture(b, claim)
	default:
		claim, ok = e.withRecapture(b, other, claim, pawns)
	}
	if !ok || claim.Recapture.Mated {
		return claim, ok
	}
	b.replay = replayLine(e.start, claim.Line)
	return claim, e.isUnpaid(b, other)
}

// isWonInBoth reports whether the other branch soon gives up a claim's victim too, for
// nearly as much. It does not if the piece is only traded there.
func (e *explainer) isWonInBoth(b, other branch, claim Claim, pawns int) bool {
	if claim.Kind != Material {
		return false
	}
	victim := b.earlierSquare(claim.Victim.Square, b.first, 0)
	for turns := 1; turns <= min(len(claim.Line)+2, len(other.turns)); turns++ {
		if other.victims(b.winner, turns).Has(victim) {
			return 3*e.settledGain(other.replay, turns, b.winner) >= 2*pawns
		}
	}
	return false
}

// isOnlyPostponed reports whether the played turn's line makes a missed capture too, or one
// just like it. The fault then lies in what the turn gives away, and not in what it misses.
func (e *explainer) isOnlyPostponed(b, other branch, claim Claim) bool {
	if !b.missed || claim.Kind != Material || len(other.turns) == 0 || e.takesVictimToo(claim) {
		return false
	}
	for i := 2 * e.base; i < min(len(other.turns), 3); i += 2 {
		captured := other.capturedAt(i)
		if i > 0 {
			captured &^= other.capturedAt(i - 1) // To take back is only a trade.
		}
		for square := range captured.All() {
			victim := e.pieceAt(&other.positions[0], other.earlierSquare(square, i, 0))
			sameCapturer := other.earlierSquare(other.turns[i].Move.From, i, 0) == claim.Capturer.Square
			if victim == claim.Victim || victim.Role == claim.Victim.Role && (sameCapturer || victim.Role == rules.Pawn && i == 0) {
				return true
			}
		}
	}
	return false
}

// givenAway returns the piece that a branch's second turn takes, if that is worth a good deal
// more than what the first took.
func (e *explainer) givenAway(b branch) PlacedPiece {
	if len(b.turns) < 2 || b.capturedAt(1) == 0 {
		return PlacedPiece{}
	}
	opponent := b.positions[1].Turn()
	if solver.Balance(&b.positions[2], opponent)-solver.Balance(&b.positions[0], opponent) < solver.MaterialGain {
		return PlacedPiece{}
	}
	return e.pieceAt(&b.positions[1], b.capturedAt(1).First())
}

// onlyDelaysWorse reports whether a line wins so much more than its material that this is only
// what the loser gives up to delay something worse.
func (e *explainer) onlyDelaysWorse(b branch, claim Claim, turns int) bool {
	const overwhelming = 800
	isAhead := solver.Balance(&b.positions[turns], b.winner) > 0
	return claim.Unproved && !isAhead && b.forWinner(b.expected.Score) > overwhelming
}

// captureAfterBetterTurn reports whether a claim's immediate capture seems to win material after
// the better turn too, and if so whether a search finds it a mistake there.
func (e *explainer) captureAfterBetterTurn(b branch, claim Claim) (available, isMistake bool) {
	const clearlyWorse = 60
	if b.missed || claim.Kind != Material || claim.Turns != 1 || len(e.better.turns) == 0 || e.better.outcome.Over() {
		return false, false
	}
	after := &e.better.positions[1]
	square := claim.Victim.Square
	if !e.better.positions[0].Occupied().Has(square) || e.better.turns[0].Move.To == square || e.played.turns[0].Move.To == square {
		return false, false // It is not the same piece.
	}
	capturing, balance, found := bestCaptureOn(e.ctx, after, claim.Capturer.Square.Set(), square.Set())
	if !found || balance <= solver.Balance(after, b.winner) {
		return false, false
	}
	return true, e.Search(capturing.position).Score >= e.Better.Score+clearlyWorse
}

// isEasyToFollow reports whether a gain is a plain capture or exchange, or else a short line
// whose first turn shows what it is after, and which the solver proves against every defence.
// What falls in any other line is only the loss that the search prefers, and no reason for the mark,
// unless the claim says that it is unproved.
func (e *explainer) isEasyToFollow(b, other branch, claim Claim, pawns int) bool {
	maxTurns := 4
	if e.Before.Peaceful() {
		maxTurns = 3
	}
	first := claim.First
	switch {
	case claim.Unproved:
		return claim.Length <= maxTurns+1
	case claim.Kind == Promotion:
		return claim.Length == 1 || claim.Length < maxTurns && e.isForced(b, claim.Length)
	case claim.Length == 1 || claim.Motif == Exchange || claim.isGuardedCapture():
		return true
	case claim.Length > maxTurns || pawns < solver.MaterialGain:
		return false
	case !b.missed && first.Takes.exists() && first.Threat.exists() && first.Threat.Attacker.Square == first.To && b.leftUnguarded().Has(first.Threat.Victim.Square):
		return true // A capture that also attacks a piece which the turn has left needs no proof.
	}
	_, named := motifNames[claim.Motif]
	showsAim := named || claim.Motif == ForcedStep || first.Threat.exists() || first.ThreatensMate || first.Checks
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

// isMisplayed reports whether a branch's first turns end so much better for the winner than
// its first turn promises that the loser must have had a better defence.
func (e *explainer) isMisplayed(b branch, turns int) bool {
	const margin = 0.12
	chances := func(l Line) float64 { return eval.Expectation(float64(b.forWinner(l.Score))) }
	if turns-b.first <= 2 {
		return false
	}
	least := chances(e.Search(b.positions[turns])) - margin
	return chances(b.expected) < least && chances(e.Search(b.positions[b.first+1])) < least
}

// isUnpaid searches the end of a branch. It reports whether the winner mates there, or keeps half
// of what it has gained and is better off than in the other branch by nearly as much.
func (e *explainer) isUnpaid(b, other branch) bool {
	const (
		leadPerPawn, maxPawns = 45, 5
		// The search's line is trusted for maxTurns. Material is counted after each of the last few,
		// since a count cannot see that a capture there would be answered by a check or a threat.
		maxTurns, countedTurns = 8, 3
	)
	turns := len(b.turns)
	pawns := e.gainAfter(b, turns)
	if e.settledGain(b.replay, turns, b.winner) <= 0 {
		return false
	}
	found := e.Search(b.positions[turns])
	score := b.forWinner(found.Score)
	if int(score-b.forWinner(other.expected.Score)) < leadPerPawn*min(pawns, maxPawns) {
		return false
	}
	positions := []board.Position{b.positions[turns]}
	for i, turn := range found.Turns[:min(len(found.Turns), maxTurns)] {
		next, _ := convert.After(positions[i], turn) // A search's turns are legal.
		positions = append(positions, next)
	}
	keepsHalf := func(p board.Position) bool {
		return 2*(balanceAfterCaptures(e.ctx, &p, b.winner)-e.startBalance(b.replay, b.winner)) >= pawns
	}
	counted := positions[max(len(positions)-countedTurns, 0):]
	if pawns == 1 { // A pawn is so often won back that it must be kept all the way.
		return score.MateIn() > 0 || !slices.ContainsFunc(positions, func(p board.Position) bool { return !keepsHalf(p) })
	}
	return score.MateIn() > 0 || slices.ContainsFunc(counted, keepsHalf)
}
