package explain

import (
	"fmt"
	"strings"

	"errant/ai/solver"
	"errant/rules"
)

// tryClause says why a puzzle's tempting wrong answer fails.
func (w Writer) tryClause(p *Point) string {
	try := p.Try
	sameMoveAsKey := try.Kind == rules.Play && try.HasMove() && try.Move == p.key().Move
	if sameMoveAsKey && try.HasStep() && try.Own {
		return fmt.Sprintf("your try %s has the right move but the wrong step: %s", w.Turn(try.PlayedAction), w.refutationClause(p))
	}
	if sameMoveAsKey && try.HasStep() {
		return fmt.Sprintf("with the knight on %s instead, %s", try.Step.To, w.refutationClause(p))
	}
	if sameMoveAsKey && !try.Own {
		return "without the reveal, " + w.refutationClause(p)
	}

	name := w.Turn(try.PlayedAction)
	if try.Kind == rules.Play && try.Own {
		name = "your try " + name
	} else if try.Kind == rules.Play {
		name = "the try " + name
	}
	checkIsParried := try.Failure == Escaped || try.Failure == Interposed
	switch {
	case try.Failure == Misses && try.Some == try.All && p.Goal == solver.Survive:
		return name + " does not take the checking ghost, and loses at once"
	case try.Failure == Misses && try.Some == try.All:
		return name + " takes no ghost"
	case try.Failure == Misses && p.Goal == solver.Survive:
		return name + " is a guess, and loses at once " + inPlacements(try.Some, try.All)
	case try.Failure == Misses && try.isRefused() && try.isPawnCapture() && p.key().isPawnCapture():
		return name + " takes no ghost " + inPlacements(try.Some, try.All) + ", and its refusal closes the other pawn captures, so " +
			w.move(p.key()) + " can no longer be tried"
	case try.Failure == Misses && try.isRefused():
		return name + " takes no ghost " + inPlacements(try.Some, try.All) + ", and after its refusal no capture is sure"
	case try.Failure == Misses:
		return name + " takes no ghost " + inPlacements(try.Some, try.All)
	case p.Goal == solver.Mate && p.Task.Turns() == 1 && try.Failure == Answered && !try.givesCheck():
		return name + " gives no check"
	case p.Goal == solver.Mate && (try.Failure == Answered || checkIsParried && p.Task.Turns() > 1):
		return name + " gives no mate in time: " + w.refutationClause(p)
	case p.Goal == solver.Draw && try.Failure == Answered:
		return name + " forces no draw: " + w.refutationClause(p)
	case p.Goal == solver.Material && try.Failure == Answered:
		return name + " does not win enough in time: " + w.refutationClause(p)
	default:
		return name + " fails: " + w.refutationClause(p)
	}
}

// isPawnCapture reports whether the move is a pawn's capture on a square that looks empty.
func (a PlayedAction) isPawnCapture() bool {
	return a.HasMove() && a.mover().Role == rules.Pawn && couldTakeGhost(a)
}

// refutationClause says what happens after the try.
func (w Writer) refutationClause(p *Point) string {
	try := p.Try
	reply := try.Reply
	opponent := try.by().Other()
	var clause string
	switch try.Failure {
	case Ends:
		clause = "it is " + strings.ReplaceAll(try.outcome().Reason.String(), "-", " ")
		if try.outcome().Result == rules.WinFor(opponent) {
			clause = p.opponentName() + " wins at once"
		}
	case Misses:
		return "it can miss"
	case Blocked:
		return enemyGhostClause(p, reply.Square, "block it")
	case Taken:
		capturer := reply.mover()
		if capturer.Square == reply.Move.To { // Only a ghost captures without moving.
			return enemyGhostClause(p, capturer.Square, "claim it")
		}
		if capturer.Role == rules.Ghost {
			return enemyGhostClause(p, capturer.Square, "take on "+reply.Move.To.String())
		}
		clause = fmt.Sprintf("%s takes on %s", w.pieceOrRoyal(capturer), reply.Move.To)
	case Escaped:
		clause = fmt.Sprintf("the %s gets away to %s", reply.mover().Role, reply.Move.To)
	case Interposed:
		shield := reply.interposed()
		if shield.Role == rules.Ghost && shield.Square == reply.Move.To {
			return enemyGhostClause(p, reply.Move.From, "come between on "+shield.Square.String())
		}
		if shield.Role == rules.Ghost {
			return enemyGhostClause(p, shield.Square, "show itself in the way")
		}
		clause = fmt.Sprintf("a %s comes between on %s", shield.Role, shield.Square)
	case Mated:
		clause = p.opponentName() + " has " + w.matingMove(reply)
	default:
		clause = p.opponentName() + " can answer " + w.Turn(reply)
	}

	// A reply by a visible piece works wherever the ghosts are.
	dependsOnGhosts := reply.Game == nil || reply.Reveals != 0 || reply.mover().Role == rules.Ghost
	if tracker := p.Task.View().Tracker(); tracker != nil && tracker.Count() > 1 && dependsOnGhosts {
		return WithGhostsOn(opponent, try.Game.Truth().Ghosts[opponent]) + ", " + clause
	}
	return clause
}
