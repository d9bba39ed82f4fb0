package explain

import (
	"cmp"
	"slices"

	"errant/ai/solver"
	"errant/rules"
)

// These scores say how natural an answer to a puzzle looks. They are a judgement.
const (
	// minTemptation is about the score of a check that simply loses the checker.
	minTemptation = 20

	forKeyVariation  = 100 // the key without its reveal, or with promotion to a queen
	forOtherChoice   = 60  // the other answer to a pending move, or another step that ends the game
	forSecondMove    = 40  // the solution's second move, played first
	forGuessAtGhost  = 50  // a capture on a square where a ghost may be
	forCertainGhost  = 40  // added to that, in proportion to the chance that one is there
	forApparentParry = 50
	forKeysStep      = 1   // to break ties among the steps before one move
	forEachFlight    = -3  // that a check leaves to the royal piece
	forHangingPiece  = -10 // and its worth in pawns besides
)

// temptingAnswers lists the answers other than the key that a player would look
// at, the likeliest first. Each move is listed once, with its likeliest step.
func (p *Point) temptingAnswers() []rules.Action {
	key := p.key()
	actions := key.view().Choices()
	if key.HasStep() || key.Kind != rules.Play {
		actions = key.view().Actions()
	}
	before := diagramOf(key.Game)
	scores := map[rules.Action]int{}
	var tempting []rules.Action
	for _, action := range actions {
		sameAsKey := action == key.Action || action.HasMove() && action.Move == key.Move && action.Reveals == key.Reveals
		if sameAsKey {
			continue
		}
		scores[action] = p.temptation(before, PlayedAction{Game: key.Game, Action: action})
		if scores[action] >= minTemptation {
			tempting = append(tempting, action)
		}
	}
	slices.SortStableFunc(tempting, func(a, b rules.Action) int { return cmp.Compare(scores[b], scores[a]) })

	var distinct []rules.Action
	for _, action := range tempting {
		seen := slices.ContainsFunc(distinct, func(other rules.Action) bool { return other.Move == action.Move })
		if !seen && len(distinct) < maxTries {
			distinct = append(distinct, action)
		}
	}
	return distinct
}

// temptation scores how natural an answer looks in the puzzle's position, before.
func (p *Point) temptation(before *diagram, try PlayedAction) int {
	key := p.key()
	move := try.Move
	underpromotes := move.Promotion != rules.NoRole && move.Promotion != rules.Queen
	switch {
	case !try.HasMove() && (p.Goal == solver.Draw || !try.HasStep()):
		return forOtherChoice
	case !try.HasMove() || underpromotes:
		return 0
	case move.From == key.Move.From && move.To == key.Move.To:
		return forKeyVariation
	case p.Goal == solver.Draw:
		return 0
	}
	score := 0
	if try.Step == key.Step {
		score += forKeysStep
	}
	if _, next, ok := p.continuation(); ok && next.Move == move {
		score += forSecondMove
	}
	if tracker := try.view().Tracker(); tracker != nil && p.Goal != solver.Mate && couldTakeGhost(try) {
		placements := tracker.Uses(move.To)
		justRuledOut := p.Idea.Kind == FindsGhost && p.Idea.Squares.Has(move.To)
		if placements > 0 || justRuledOut {
			return score + forGuessAtGhost + forCertainGhost*placements/tracker.Count()
		}
	}
	if p.Goal == solver.Ghost || p.Goal == solver.Survive {
		return 0
	}
	if p.Idea.Kind == Parries && parryOf(before, try, p.Idea.Threat) != noParry {
		score += forApparentParry
	}
	return score + p.forcingTemptation(try)
}

// forcingTemptation scores a move for what it captures and for giving check, less
// the risk to its own piece. Checks count for more when the goal is mate.
func (p *Point) forcingTemptation(try PlayedAction) int {
	perPawn, forCheck := 10, 15
	if p.Goal == solver.Mate {
		perPawn, forCheck = 3, 45
	}
	player, opponent := try.by(), try.by().Other()
	score := perPawn * worth(try.Move.Promotion)
	if target := try.view().At(try.Move.To); target.Color != player {
		score += perPawn * worth(target.Role)
	}
	after := diagramOf(try.afterAllowing())
	if royal := after.royal(opponent); after.isAttacked(royal.Square, player) {
		score += forCheck + forEachFlight*after.safeFlights(royal, opponent).Count()
	}
	if after.isAttacked(try.Move.To, opponent) {
		score += forHangingPiece - worth(try.mover().Role)
	}
	return score
}

// couldTakeGhost reports whether an attempt would take a hidden ghost, if one were where it lands.
func couldTakeGhost(try PlayedAction) bool {
	if try.view().At(try.Move.To).Role != rules.NoRole {
		return false
	}
	switch try.mover().Role {
	case rules.Ghost:
		return try.Claim
	case rules.Pawn:
		return try.Move.From.File() != try.Move.To.File()
	default:
		return true
	}
}

// A parry is how a turn appears to meet a threat.
type parry uint8

const (
	noParry parry = iota
	byTaking
	byBlocking
	byGuarding
	byFleeing
)

// parryOf returns how a turn, played in the position before, appears to meet a threat.
func parryOf(before *diagram, turn, threat PlayedAction) parry {
	player := turn.by()
	after := diagramOf(turn.afterAllowing())
	switch {
	case turn.HasMove() && turn.Move.To == threat.Move.From:
		return byTaking
	case turn.HasMove() && passedOver(threat.Move).Has(turn.Move.To), turn.HasStep() && route(threat.Move).Has(turn.Step.To):
		return byBlocking
	case after.royal(player) != before.royal(player):
		return byFleeing
	case len(after.attackers(threat.Move.To, player)) > len(before.attackers(threat.Move.To, player)):
		return byGuarding
	default:
		return noParry
	}
}
