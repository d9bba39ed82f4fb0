package explain

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"errant/ai/solver"
	"errant/rules"
)

// A Try is a natural answer that the solver refutes. In Ghostrider its game has a
// placement in which it fails, which need not be the true one.
type Try struct {
	Deed
	Failure Failure
	// Reply is the opponent's, for the failures that have one.
	Reply Deed
	// It misses in Some of All the placements.
	Some, All int
}

// Failure is how a try fails.
type Failure uint8

// The failures.
const (
	NoTry      Failure = iota // nothing else is tempting
	Ends                      // it ends the game, and not as it should
	Misses                    // in Some placements it does not take the ghost that it must
	Blocked                   // the Reply undoes it
	Mated                     // the Reply mates
	Taken                     // the Reply takes its man
	Escaped                   // it checks, and the Reply is the royal piece's
	Interposed                // it checks, and the Reply stands in the way
	Answered                  // by the Reply, in some other way
)

// A Step is what the lesser half of a key does: the knight's step in Peaceful
// Knights, or a reveal in Ghostrider.
type Step struct {
	Use StepUse
	// Man is whom it lets through, or whom it hinders.
	Man Man
	// Twin is the key's move after another step, which the Man refutes.
	Twin Try
}

// StepUse is a use for a step.
type StepUse uint8

// The uses.
const (
	AnyStep     StepUse = iota // none was found
	MakesWay                   // the key's move needs the square that it leaves
	Shields                    // it lands between the Man and the king that this checks
	Unveils                    // the move is legal only with the reveal
	CutsOff                    // after another step, the Man defends by passing over its square
	TakesSquare                // after another step, the Man defends by landing on its square
)

const (
	// mostTries is how many tempting answers are put to the solver.
	mostTries = 6
	// leastTempting is the temptation of a check that simply loses the checker.
	leastTempting = 20
)

// naturalTry returns the most tempting answer that fails. Where that is the key's
// move after another step, its failure shows what the right step is for.
func (p *Point) naturalTry(ctx context.Context, known rules.Action) (Try, Step) {
	budget, key := solver.NewBudget(ctx, mostTries*proofBudget), p.key()
	var twin Try
	step := p.plainStep()
	if step.Use == AnyStep && key.HasStep() && key.HasMove() {
		twin, step = p.otherStep(budget)
	}
	if known != (rules.Action{}) && known.Move != key.Move && key.view().Check(known) == nil {
		if try := p.refute(budget, known); try.Failure != NoTry {
			return try, step
		}
	}
	if step.Use == CutsOff || step.Use == TakesSquare {
		return twin, step
	}
	for _, action := range p.temptations() {
		if try := p.refute(budget, action); try.Failure != NoTry {
			return try, step
		}
	}
	return twin, step
}

func (p *Point) plainStep() Step {
	key := p.key()
	switch threat := key.view().Threat(); {
	case key.Reveals != 0 && errors.Is(key.view().Check(rules.Action{Move: key.Move, Claim: key.Claim}), rules.ErrNeedsReveal):
		return Step{Use: Unveils}
	case !key.HasStep() || !key.HasMove():
		return Step{}
	case path(key.Move).With(key.Move.To).Has(key.Step.From):
		return Step{Use: MakesWay, Man: key.mover()}
	case threat.Line.Has(key.Step.To) && threat.Checkers.Count() == 1:
		return Step{Use: Shields, Man: diagramOf(key.Game).man(threat.Checkers.First(), key.by().Other())}
	default:
		return Step{}
	}
}

// otherStep refutes the key's move after other steps, until one shows what the right step does.
func (p *Point) otherStep(budget *solver.Budget) (first Try, step Step) {
	key, tried := p.key(), 0
	for _, action := range key.view().Actions() {
		if action.Move != key.Move || action.Step.From != key.Step.From || action.Step == key.Step || tried == mostTries/2 {
			continue
		}
		tried++
		try := p.refute(budget, action)
		switch reply := try.Reply; {
		case reply.HasMove() && path(reply.Move).Has(key.Step.To):
			return try, Step{CutsOff, reply.mover(), try}
		case reply.HasMove() && reply.Move.To == key.Step.To:
			return try, Step{TakesSquare, reply.mover(), try}
		case reply.HasStep() && reply.Step.To == key.Step.To && try.Failure == Interposed:
			return try, Step{TakesSquare, Man{rules.Knight, reply.Step.From}, try}
		case first.Failure == NoTry && (len(p.Line) == 1 || reply.Move != p.Line[1].Move):
			first = try
		}
	}
	return first, Step{}
}

// temptations lists the answers that a player would look at, the likeliest first.
func (p *Point) temptations() []rules.Action {
	key, d := p.key(), diagramOf(p.key().Game)
	actions := key.view().Choices()
	if key.HasStep() || key.Kind != rules.Play {
		actions = key.view().Actions()
	}
	lure := map[rules.Action]int{}
	for _, action := range actions {
		if action.Move != key.Move || action.Reveals != key.Reveals || !action.HasMove() && action != key.Action {
			lure[action] = p.temptation(d, Deed{key.Game, action})
		}
	}
	actions = slices.DeleteFunc(slices.Clone(actions), func(a rules.Action) bool { return lure[a] < leastTempting })
	slices.SortStableFunc(actions, func(a, b rules.Action) int { return cmp.Compare(lure[b], lure[a]) })
	seen := map[rules.Move]bool{}
	actions = slices.DeleteFunc(actions, func(a rules.Action) bool {
		defer func() { seen[a.Move] = true }()
		return seen[a.Move]
	})
	return actions[:min(len(actions), mostTries)]
}

// temptation weighs how natural an answer looks. The weights are a judgement.
func (p *Point) temptation(d *diagram, try Deed) (lure int) {
	key, view, move := p.key(), try.view(), try.Move
	switch {
	case !try.HasMove() && (p.Goal == solver.Draw || !try.HasStep()):
		return 60 // The other answer to an offer, or another step that ends the game.
	case !try.HasMove() || move.Promotion != rules.NoRole && move.Promotion != rules.Queen:
		return 0
	case move.From == key.Move.From && move.To == key.Move.To:
		return 100 // The key without its reveal, or with a queen.
	case p.Goal == solver.Draw:
		return 0
	}
	if try.Step == key.Step {
		lure++
	}
	if _, next, ok := p.sequel(); ok && next.Move == move {
		lure += 40
	}
	if tracker := view.Tracker(); tracker != nil && p.Goal != solver.Mate && couldTakeGhost(try) {
		if uses := tracker.Uses(move.To); uses > 0 || p.Idea.Kind == Finds && p.Idea.Squares.Has(move.To) {
			return lure + 50 + 40*uses/tracker.Count()
		}
	}
	if p.Goal == solver.Ghost || p.Goal == solver.Survive {
		return 0
	}
	perPawn, forCheck := 10, 15
	if p.Goal == solver.Mate {
		perPawn, forCheck = 3, 45
	}
	if lure += perPawn * worth(move.Promotion); view.At(move.To).Color != try.by() {
		lure += perPawn * worth(view.At(move.To).Role)
	}
	if p.Idea.Kind == Parries && parryOf(d, try, p.Idea.Threat) != elsewhere {
		lure += 50
	}
	after := diagramOf(try.settled())
	if royal := after.royal(try.by().Other()); len(after.attackers(royal.Square, try.by())) > 0 {
		lure += forCheck - 3*after.safeExits(royal, try.by().Other()).Count()
	}
	if len(after.attackers(move.To, try.by().Other())) > 0 {
		lure -= 10 + worth(try.mover().Role)
	}
	return lure
}

// couldTakeGhost reports whether an attempt would take a hidden ghost where it lands.
func couldTakeGhost(try Deed) bool {
	role := try.mover().Role
	return try.view().At(try.Move.To).Role == rules.NoRole &&
		(role != rules.Ghost || try.Claim) && (role != rules.Pawn || try.Move.From.File() != try.Move.To.File())
}

// A parry is how a turn seems to meet a threat.
type parry uint8

const (
	elsewhere parry = iota
	byTaking
	byBlocking
	byGuarding
	byFleeing
)

func parryOf(before *diagram, turn, threat Deed) parry {
	us, after, line := turn.by(), diagramOf(turn.settled()), path(threat.Move)
	switch {
	case turn.HasMove() && turn.Move.To == threat.Move.From:
		return byTaking
	case turn.HasMove() && line.Has(turn.Move.To), turn.HasStep() && line.With(threat.Move.To).Has(turn.Step.To):
		return byBlocking
	case after.royal(us) != before.royal(us):
		return byFleeing
	case len(after.attackers(threat.Move.To, us)) > len(before.attackers(threat.Move.To, us)):
		return byGuarding
	default:
		return elsewhere
	}
}

// refute says how an answer fails, if it does so in a way that can be told.
func (p *Point) refute(budget *solver.Budget, action rules.Action) Try {
	refutation, fails := p.Task.Refute(budget, action)
	game, at := refutation.Game, refutation.From
	if !fails || budget.Err() != nil || game.Len() == at {
		return Try{}
	}
	try := Try{Deed: Deed{game.Prefix(at), action}}
	if p.Goal == solver.Survive || p.Goal == solver.Ghost && p.Task.Turns() == 1 {
		try.Some, try.All = countWorlds(p.Task.View(), action, func(d Deed) bool {
			if p.Goal == solver.Survive {
				return d.settled().Outcome().Reason == rules.GhostCheck
			}
			return d.victim().Role != rules.Ghost
		})
	}
	next := at + 1
	if next < game.Len() && game.Entry(next).Action.Kind == rules.Allow {
		next++
	}
	if next < game.Len() && game.Entry(next).By != try.by() {
		try.Reply = Deed{game.Prefix(next), game.Entry(next).Action}
	}
	try.Failure = try.failure()
	return try
}

func (t Try) failure() Failure {
	reply := t.Reply
	switch {
	case t.Some > 0:
		return Misses
	case reply.Kind == rules.Block:
		return Blocked
	case t.settled().Outcome().Over():
		return Ends
	case reply.Game == nil || !reply.HasMove():
		return NoTry
	case reply.settled().Outcome().Result == rules.WinFor(reply.by()):
		return Mated
	case t.HasMove() && reply.Move.To == t.Move.To && reply.victim().Role != rules.NoRole:
		return Taken
	case !t.checks():
		return Answered
	case reply.mover() == diagramOf(reply.Game).royal(reply.by()):
		return Escaped
	case reply.shield().Role != rules.NoRole:
		return Interposed
	default:
		return Answered
	}
}

// shield returns the man that a reply puts in the way of a check, where it lands.
func (d Deed) shield() Man {
	switch line := d.view().Threat().Line; {
	case d.HasStep() && line.Has(d.Step.To):
		return Man{rules.Knight, d.Step.To}
	case line.Has(d.Move.To):
		return Man{d.mover().Role, d.Move.To}
	case line&d.Reveals != 0:
		return Man{rules.Ghost, (line & d.Reveals).First()}
	default:
		return Man{}
	}
}
