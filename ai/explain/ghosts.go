package explain

import (
	"slices"

	"errant/ai/solver"
	"errant/rules"
)

// mostCounted is the most placements in which a claim is tried: all those of two ghosts.
const mostCounted = 2016

// weighGhosts says in how many of the placements that the player had to allow
// for a claim is true.
func (e *explainer) weighGhosts(claim Claim) Ghosts {
	tracker := e.Before.Tracker()
	ghosts := Ghosts{Placement: e.Placement}
	if tracker == nil || tracker.Approximate() || claim.Kind == Positional {
		return ghosts
	}
	ghosts.All = tracker.Count()
	for _, square := range claim.cast() {
		if e.Placement.Has(square) && e.Before.At(square).Role == rules.NoRole && tracker.Uses(square) < ghosts.All {
			ghosts.Ghost, ghosts.Some = square.Set(), tracker.Uses(square)
			return ghosts
		}
	}
	if ghosts.All > mostCounted {
		return ghosts
	}
	budget := solver.NewBudget(e.ctx, proofBudget)
	outcome := follow(e.start, claim.Line).outcome
	for _, placement := range tracker.Placements() {
		if world, err := e.Before.Suppose(placement); err == nil && (placement == e.Placement || e.holds(budget, claim, outcome, world)) {
			ghosts.Some++
		}
	}
	if budget.Err() != nil {
		ghosts.Some = 0
	}
	return ghosts
}

// cast lists the squares, before the turn, of the enemy's men that matter most to a claim.
func (c Claim) cast() []rules.Square {
	switch {
	case c.Missed && c.Victim.Role == rules.Ghost:
		return []rules.Square{c.Victim.Square}
	case c.Missed || len(c.Line) < 2:
		return nil
	case c.Taker.Role == rules.Ghost:
		return []rules.Square{c.Taker.Square, c.Line[1].Move.From}
	default:
		return []rules.Square{c.Line[1].Move.From}
	}
}

// holds reports whether a claim's line comes to the same in another world.
func (e *explainer) holds(budget *solver.Budget, claim Claim, outcome rules.Outcome, world *rules.Game) bool {
	s, game := e.played, world.Prefix(0)
	if claim.Missed {
		s = e.better
	}
	switch stands := !slices.ContainsFunc(claim.Line, func(turn rules.Action) bool { return !Play(game, turn) }); {
	case !stands || game.Outcome() != outcome:
		return false
	case claim.Kind == Mate && claim.Turns > 1:
		return s.mateTask(world, claim.Turns).Forced(budget)
	case !claim.Missed:
		return true // Wherever else the enemy's ghosts are, they do not help the player.
	}
	t := follow(world, claim.Line)
	return !t.blockable && (outcome.Over() || len(t.turns) == len(claim.Line) && 2*e.settled(t, len(t.turns), s.winner) >= e.Least)
}
