package explain

import "errant/rules"

// This file has the claims that are left for a blunder when no gain can be shown. They rest
// on the search alone, and are worded so.

// checksClaim is the claim that a branch's winner has a series of checks, which the other
// branch lacks. They win if the search says so, and otherwise may force a repetition.
func (e *explainer) checksClaim(b, other branch) (Claim, bool) {
	const minChecks, winning = 3, 250
	checks, turns := b.seriesOfChecks(b.winner)
	otherChecks, _ := other.seriesOfChecks(b.winner)
	if otherChecks > 1 || checks < 2 {
		return Claim{}, false
	}
	repeats := b.turnsToRepetition(e.Before.Positions())
	if b.expected.Drawn && 0 < repeats && repeats <= maxDrawTurns {
		return Claim{Kind: Repetition, Missed: b.missed, Line: b.turns[:repeats], Unproved: true}, true
	}
	claim := Claim{Kind: Attack, Missed: b.missed, Line: b.turns[:turns], Unproved: true}
	return claim, checks >= minChecks && b.forWinner(b.expected.Score) >= winning
}

// seriesOfChecks counts a side's checks in a row, from its first turn or its second. It also
// returns how many turns of the line they take.
func (r replay) seriesOfChecks(side rules.Color) (checks, turns int) {
	const maxChecks = 5
	ownTurns := 0
	for i := 0; i < len(r.turns) && checks < maxChecks; i++ {
		if r.positions[i].Turn() != side {
			continue
		}
		ownTurns++
		if r.positions[i+1].InCheck() {
			checks++
			turns = i + 1
		} else if ownTurns > 1 {
			break
		}
	}
	return checks, turns
}
