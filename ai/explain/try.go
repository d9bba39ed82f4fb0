package explain

import (
	"context"
	"errors"

	"errant/ai/solver"
	"errant/rules"
)

// A Try is a natural answer to a puzzle that the solver refutes. In Ghostrider its
// game has a placement of the ghosts in which it fails, which need not be the true one.
type Try struct {
	PlayedAction
	Failure Failure
	// Own is true of an answer that the reader gave.
	Own bool
	// Reply is the opponent's, for the failures that have one.
	Reply PlayedAction
	// If the Failure is Misses, the try misses in Some of All the placements.
	Some, All int
}

// Failure is how a try fails.
type Failure uint8

// The failures.
const (
	NoTry      Failure = iota // no wrong answer is tempting
	Ends                      // it ends the game without reaching the goal
	Misses                    // in Some placements it does not take the ghost that it must
	Blocked                   // the Reply is a block that undoes it
	Mated                     // the Reply mates
	Taken                     // the Reply takes its piece
	Escaped                   // it checks, and the Reply moves the royal piece
	Interposed                // it checks, and the Reply puts a piece in between
	Answered                  // the Reply refutes it in some other way
)

// A Step is the purpose of the part of a key that comes before its move: the knight's
// step in Peaceful Knights, or a reveal in Ghostrider.
type Step struct {
	Use StepUse
	// Piece is the one that the step lets through or hinders.
	Piece PlacedPiece
	// WithOtherStep is the key's move after another step, which the Piece refutes.
	WithOtherStep Try
}

// StepUse is what a step is for.
type StepUse uint8

// The uses.
const (
	NoUse       StepUse = iota // none was found
	MakesWay                   // the key's move needs the square that the knight leaves
	Shields                    // the knight lands between the king and the Piece that checks it
	Reveals                    // the move is legal only with the reveal
	CutsOff                    // after another step, the Piece defends by passing over the knight's square
	TakesSquare                // after another step, the Piece defends by landing on the knight's square
)

// maxTries is how many tempting answers the solver is asked to refute.
const maxTries = 6

// findTry returns the most tempting answer that fails, and what the key's step is
// for. The known try comes first, if it is not zero. Next comes the key's move after
// another step, if its failure shows what the right step is for.
func (p *Point) findTry(ctx context.Context, known rules.Action) (Try, Step) {
	budget := solver.NewBudget(ctx, maxTries*proofBudget)
	key := p.key()
	var withOtherStep Try
	step := p.evidentStep()
	if step.Use == NoUse && key.HasStep() && key.HasMove() {
		withOtherStep, step = p.tryOtherSteps(budget)
	}
	if known != (rules.Action{}) && known != key.Action && key.view().Check(known) == nil {
		if try := p.refute(budget, known); try.Failure != NoTry {
			return try, step
		}
	}
	if step.Use == CutsOff || step.Use == TakesSquare {
		return withOtherStep, step
	}
	for _, action := range p.temptingAnswers() {
		if try := p.refute(budget, action); try.Failure != NoTry {
			return try, step
		}
	}
	return withOtherStep, step
}

// evidentStep returns the use of the key's step, if that can be seen without a search.
func (p *Point) evidentStep() Step {
	key := p.key()
	threat := key.view().Threat()
	withoutReveal := rules.Action{Move: key.Move, Claim: key.Claim}
	switch {
	case key.Reveals != 0 && errors.Is(key.view().Check(withoutReveal), rules.ErrNeedsReveal):
		return Step{Use: Reveals}
	case !key.HasStep() || !key.HasMove():
		return Step{}
	case route(key.Move).Has(key.Step.From):
		return Step{Use: MakesWay, Piece: key.mover()}
	case threat.Line.Has(key.Step.To) && threat.Checkers.Count() == 1:
		return Step{Use: Shields, Piece: diagramOf(key.Game).piece(threat.Checkers.First(), key.by().Other())}
	default:
		return Step{}
	}
}

// tryOtherSteps refutes the key's move after other steps of the same knight, until
// a refutation shows what the right step is for. If none does, it returns the first
// try whose reply differs from the solution's.
func (p *Point) tryOtherSteps(budget *solver.Budget) (Try, Step) {
	const maxSteps = 3
	key := p.key()
	post := key.Step.To
	var fallback Try
	tried := 0
	for _, action := range key.view().Actions() {
		if tried == maxSteps {
			break
		}
		if action.Move != key.Move || action.Step.From != key.Step.From || action.Step == key.Step {
			continue
		}
		tried++
		try := p.refute(budget, action)
		reply := try.Reply
		switch {
		case reply.HasMove() && passedOver(reply.Move).Has(post):
			return try, Step{Use: CutsOff, Piece: reply.mover(), WithOtherStep: try}
		case reply.HasMove() && reply.Move.To == post:
			return try, Step{Use: TakesSquare, Piece: reply.mover(), WithOtherStep: try}
		case reply.HasStep() && reply.Step.To == post && try.Failure == Interposed:
			knight := PlacedPiece{Role: rules.Knight, Square: reply.Step.From}
			return try, Step{Use: TakesSquare, Piece: knight, WithOtherStep: try}
		case fallback.Failure == NoTry && (len(p.Line) == 1 || reply.Move != p.Line[1].Move):
			fallback = try
		}
	}
	return fallback, Step{}
}

// refute says how an answer fails. Its Failure is NoTry if the answer is right, or
// fails in a way that there are no words for.
func (p *Point) refute(budget *solver.Budget, action rules.Action) Try {
	refutation, fails := p.Task.Refute(budget, action)
	if !fails || budget.Err() != nil || refutation.Game.Len() == refutation.From {
		return Try{}
	}
	game := refutation.Game
	try := Try{PlayedAction: PlayedAction{Game: game.Prefix(refutation.From), Action: action}}
	if p.Goal == solver.Survive || p.Goal == solver.Ghost && p.Task.Turns() == 1 {
		try.Some, try.All = countPlacements(p.Task.View(), action, p.missesGhost)
	}
	next := refutation.From + 1
	if next < game.Len() && game.Entry(next).Action.Kind == rules.Allow {
		next++
	}
	if next < game.Len() && game.Entry(next).By != try.by() {
		try.Reply = PlayedAction{Game: game.Prefix(next), Action: game.Entry(next).Action}
	}
	try.Failure = try.classifyFailure()
	return try
}

// missesGhost reports whether an attempt fails to take the ghost that the goal requires.
func (p *Point) missesGhost(attempt PlayedAction) bool {
	if p.Goal == solver.Survive {
		return attempt.outcome().Reason == rules.GhostCheck
	}
	return attempt.victim().Role != rules.Ghost || attempt.isRefused()
}

func (t Try) classifyFailure() Failure {
	reply := t.Reply
	switch {
	case t.Some > 0:
		return Misses
	case reply.Kind == rules.Block:
		return Blocked
	case t.outcome().Over():
		return Ends
	case reply.Game == nil || !reply.HasMove():
		return NoTry
	case reply.outcome().Result == rules.WinFor(reply.by()):
		return Mated
	case t.HasMove() && reply.Move.To == t.Move.To && reply.victim().exists():
		return Taken
	case !t.givesCheck():
		return Answered
	case reply.mover().isRoyal():
		return Escaped
	case reply.interposed().exists():
		return Interposed
	default:
		return Answered
	}
}
