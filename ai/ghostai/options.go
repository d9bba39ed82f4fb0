package ghostai

import (
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// The price of letting the enemy know where a ghost is.
const (
	revealCost utility = 0.012
	claimCost  utility = 0.004
)

// An option is an attempt that the player could make.
type option struct {
	action   rules.Action
	attempt  ghost.Attempt
	cost     utility
	risk     float64 // the chance that it loses to a ghost check
	proposed bool    // it has been the best in some world
	required bool    // it is searched whether it looks good or not
}

// optionsOf lists the moves with only the reveals that they need, and the
// claims that could be right.
func optionsOf(v *rules.View, sight *ghost.Sight, b belief) []option {
	var possible rules.Squares
	for _, h := range b {
		possible |= h.Placement
	}
	var options []option
	for _, action := range v.Choices() {
		options = append(options, newOption(action, sight, b))
		a := attemptOf(action)
		if sight.Mover(a) == board.Knight && !a.Claim && (possible &^ sight.Solid()).Has(a.To) {
			action.Claim = true
			options = append(options, newOption(action, sight, b))
		}
	}
	return options
}

func newOption(action rules.Action, sight *ghost.Sight, b belief) option {
	o := option{action: action, attempt: attemptOf(action), cost: revealCost * utility(action.Reveals.Count())}
	if action.Claim {
		o.cost += claimCost
	}
	if !sight.GhostCheck {
		return o
	}
	// A guess stakes the game, so it is priced on the whole belief, and with
	// some distrust of it.
	const distrust = 0.1
	for _, h := range b {
		if position := sight.With(h.Placement); position.Judge(o.attempt) == ghost.Loses {
			o.risk += (1-distrust)*h.Weight + distrust/float64(len(b))
		}
	}
	return o
}
