package ghostai

import (
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// The cost of letting the enemy know where a ghost is.
const (
	revealCost utility = 0.012
	claimCost  utility = 0.004
)

// An option is an attempt that the player could make.
type option struct {
	action           rules.Action
	attempt          ghost.Attempt
	cost             utility // of its reveals and its claim
	lossChance       float64 // the probability that it loses at once, by not answering a ghost check
	isProbe          bool    // it is a capture on a square that looks empty
	forfeitsCastling bool    // it is a king's step while castling is still allowed
	inMixture        bool    // it is not the leader but the defence would play it, so it is searched too
	gamble           Gamble  // set only for analysis
	wasBest          bool    // it has been the best move in some world
	required         bool    // it is searched whether it looks good or not
}

// listOptions lists the moves, with only the reveals that they need. A ghost's move to a
// square where the belief allows a hidden enemy ghost is listed again with a claim.
func listOptions(v *rules.View, sight *ghost.Sight, b belief) []option {
	claimable := b.possibleSquares() &^ sight.Solid()
	var options []option
	for _, action := range v.Choices() {
		options = append(options, newOption(action, sight, b))
		a := attemptOf(action)
		if sight.Mover(a) == board.Knight && !a.Claim && claimable.Has(a.To) {
			action.Claim = true
			options = append(options, newOption(action, sight, b))
		}
	}
	return options
}

func newOption(action rules.Action, sight *ghost.Sight, b belief) option {
	o := option{action: action, attempt: attemptOf(action), cost: revealCost * utility(action.Reveals.Count())}
	o.isProbe = sight.IsBlindCapture(o.attempt)
	mayCastle := sight.Castling&sight.Side(sight.Player) != 0
	o.forfeitsCastling = mayCastle && sight.Mover(o.attempt) == board.King && board.KingAttacks(o.attempt.From).Has(o.attempt.To)
	if action.Claim {
		o.cost += claimCost
	}
	if !sight.GhostCheck {
		return o
	}
	// A wrong guess at the checking ghost loses the game. So the risk is taken from the
	// whole belief, not from the worlds.
	for _, h := range b {
		if position := sight.With(h.Placement); position.Judge(o.attempt) == ghost.Loses {
			o.lossChance += h.Weight
		}
	}
	return o
}
