package compose

import (
	"fmt"

	"errant/rules"
)

// guessWarning is what to ask before an attempt under ghost check that is not the
// king's. It is empty if the player's own deduction proves the attempt safe.
func (c *Composer) guessWarning(action rules.Action) string {
	const risk = "Unless it takes the checking ghost, you lose at once."
	guess, tracker := c.subject(action)+" is a guess", c.view.ReadyTracker()
	if !c.Deducing || tracker == nil {
		return guess + ". " + risk
	}
	to := action.Move.To
	switch safe := tracker.Uses(to); {
	case !c.couldTakeChecker(action) || !tracker.Squares().Has(to):
		return guess + " that cannot take the checking ghost: you lose at once."
	case tracker.Approximate():
		return guess + ". " + risk
	case safe < tracker.Count():
		return fmt.Sprintf("%s, safe in %d of %d placements. If it misses, you lose at once.", guess, safe, tracker.Count())
	default:
		return ""
	}
}

// couldTakeChecker reports whether an attempt would take a hidden ghost on its
// square, and one there would give check.
func (c *Composer) couldTakeChecker(action rules.Action) bool {
	from, to, king := action.Move.From, action.Move.To, c.view.Threat().King
	leap := (to.File() - king.File()) * (to.Rank() - king.Rank())
	switch role := c.view.At(from).Role; {
	case leap != 2 && leap != -2, c.view.Revealed(c.view.Turn().Other()).Has(to):
		return false
	case role == rules.Pawn:
		return from.File() != to.File()
	default:
		return role != rules.Ghost || action.Claim
	}
}
