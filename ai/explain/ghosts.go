package explain

import (
	"cmp"
	"maps"
	"slices"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// certain is the least probability that is spoken of as a fact.
const certain = 0.995

// ghostEvidence adds up the weights of the placements of the enemy's ghosts in which a claim is true.
func (e *explainer) ghostEvidence(claim Claim) GhostEvidence {
	if !e.Before.Variant().Hidden() {
		return GhostEvidence{}
	}
	evidence := GhostEvidence{Placement: e.Placement, Unsure: e.unsureGhosts(), Unseen: e.victimIsUnseen(claim)}
	claim.Line = e.essentialLine(claim)
	assumed := replayLine(e.start, claim.Line)
	budget := solver.NewBudget(e.ctx, proofBudget)
	// guards has the ghosts that cover the line's last square where the claim holds.
	cover := board.KnightAttacks(claim.Line[len(claim.Line)-1].Move.To)
	var guards rules.Squares
	var tested, holding, guarded float64
	for _, placement := range e.likelyPlacements() {
		start, err := e.Before.Suppose(placement)
		if err != nil {
			continue
		}
		line := adaptLine(start, assumed)
		holds := e.holdsIn(budget, start, claim, line, assumed)
		if budget.Err() != nil {
			budget = solver.NewBudget(e.ctx, proofBudget/10)
			continue
		}
		tested += e.Weights[placement]
		if !holds && placement == e.Placement {
			return evidence
		}
		if !holds {
			continue
		}
		holding += e.Weights[placement]
		evidence.Needed |= neededGhost(claim, line, evidence.Unsure)
		if placement&cover != 0 {
			guarded += e.Weights[placement]
			guards |= placement & cover
		}
	}
	if holding == 0 {
		return evidence
	}
	evidence.Probability = holding / tested
	needsGuard := !claim.Missed && guarded == holding && evidence.Probability < certain && guards&e.Placement&^evidence.Unsure == 0
	if evidence.Needed == 0 && needsGuard {
		evidence.Needed = guards
	}
	return evidence
}

// essentialLine is as much of a claim's line as another placement must allow for the
// claim to hold there. The captures that follow the winner's last one may differ.
func (e *explainer) essentialLine(claim Claim) []rules.Action {
	if claim.Kind != Material {
		return claim.Line
	}
	turns := claim.firstIndex() + 2*claim.Length - 1
	if e.settledGain(replayLine(e.start, claim.Line), turns, e.branchOf(claim).winner) <= 0 {
		return claim.Line // Captures alone do not show the gain.
	}
	return claim.Line[:turns]
}

// branchOf returns the branch that a claim is about.
func (e *explainer) branchOf(claim Claim) branch {
	if claim.Missed {
		return e.better
	}
	return e.played
}

// likelyPlacements lists the placements that have nearly all the weight, the likeliest first.
func (e *explainer) likelyPlacements() []rules.Squares {
	placements := slices.SortedFunc(maps.Keys(e.Weights), func(a, b rules.Squares) int {
		return cmp.Or(cmp.Compare(e.Weights[b], e.Weights[a]), cmp.Compare(a, b))
	})
	total := 0.0
	for i, placement := range placements {
		total += e.Weights[placement]
		if total > certain {
			return placements[:i+1]
		}
	}
	return placements
}

// unsureGhosts returns those of the assumed ghosts that the player could not be sure of.
func (e *explainer) unsureGhosts() (unsure rules.Squares) {
	for square := range e.Placement.All() {
		for placement := range e.Weights {
			if !placement.Has(square) {
				unsure = unsure.With(square)
			}
		}
	}
	return unsure
}

// neededGhost returns the square of the enemy ghost that a line, adapted to some placement,
// begins with or wins, if it was unsure in the claim's own.
func neededGhost(claim Claim, line []rules.Action, unsure rules.Squares) rules.Squares {
	if claim.Missed {
		if claim.Victim.Role == rules.Ghost {
			return unsure & claim.Victim.Square.Set()
		}
		return 0
	}
	for i := 1; i < len(line); i += 2 {
		if unsure.Has(claim.Line[i].Move.From) {
			return line[i].Move.From.Set()
		}
	}
	return 0
}

// victimIsUnseen reports whether a claim's victim is a hidden ghost of the player's, which
// the enemy has not just heard of by its capture, and which may have moved since the start.
func (e *explainer) victimIsUnseen(claim Claim) bool {
	player := e.Before.Turn()
	if claim.Missed || claim.Victim.Role != rules.Ghost {
		return false
	}
	square := claim.Victim.Square
	played := e.Played.Turns[0]
	if e.Before.At(played.Move.From).Role == rules.Ghost {
		announced := played.Claim || e.played.capturedAt(0) != 0 || played.Reveals.Has(square)
		return !announced || played.Move.To != square
	}
	if (e.Before.Revealed(player) | played.Reveals).Has(square) {
		return false
	}
	for _, heard := range slices.Backward(e.Before.Log()) {
		if heard.By == player && heard.Kind == rules.GhostMoved {
			announced := heard.Claim || heard.Captured != rules.NoRole || heard.GhostsTaken != 0
			return !announced || heard.Move.To != square
		}
	}
	return false
}

// adaptLine plays as much as it can of a line in a game with another placement, and
// returns those turns. Where the line moves a ghost that is not there, another that
// reaches the same square moves in its place.
func adaptLine(start *rules.Game, assumed replay) (line []rules.Action) {
	game := copyGame(start)
	for i, turn := range assumed.turns {
		ghosts := game.Truth().Ghosts[game.ToAct()]
		movesGhost := assumed.positions[i].At(turn.Move.From).Role() == board.Knight
		if movesGhost && !ghosts.Has(turn.Move.From) {
			others := ghosts & board.KnightAttacks(turn.Move.To)
			if others == 0 {
				break
			}
			turn.Move.From = others.First()
		}
		played := PlayTurn(game, turn)
		if !played {
			break
		}
		line = append(line, turn)
	}
	return line
}

// holdsIn reports whether a claim's line, adapted to a start with another placement, has
// the result that it has in the assumed one.
func (e *explainer) holdsIn(budget *solver.Budget, start *rules.Game, claim Claim, line []rules.Action, assumed replay) bool {
	b := e.branchOf(claim)
	if len(line) < len(claim.Line) {
		return false
	}
	r := replayLine(start, line)
	switch {
	case len(r.turns) < len(line) || r.outcome != assumed.outcome || claim.Missed && r.blockable:
		return false
	case claim.Kind == Mate && claim.Turns > 1:
		return b.mateTask(start, claim.Turns).Forced(budget)
	case claim.Kind != Material && claim.Kind != Promotion || r.outcome.Over():
		return true
	}
	gain := e.settledGain(r, len(line), b.winner)
	return gain > 0 && 2*gain > e.settledGain(assumed, len(line), b.winner) && !e.retakenThroughGhost(r, b.winner)
}

// retakenThroughGhost reports whether a line ends with a capture by the winner that the loser
// can answer by passing over its own ghost. An orthodox search takes the ghost to be in the way.
func (e *explainer) retakenThroughGhost(r replay, winner rules.Color) bool {
	last := len(r.turns) - 1
	end := &r.positions[last+1]
	loser := winner.Other()
	if end.Turn() != loser || r.capturedAt(last) == 0 {
		return false
	}
	square := r.turns[last].Move.To
	hidden := end.Pieces(loser, board.Knight) &^ e.Before.Revealed(loser)
	guards := end.Attackers(square, end.Occupied()&^hidden) &^ end.Attackers(square, end.Occupied()) & end.Side(loser)
	gain := solver.Balance(end, winner) - e.startBalance(r, winner)
	return guards != 0 && solver.PieceValue(end.At(square).Role()) >= gain
}
