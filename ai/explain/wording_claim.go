package explain

import (
	"fmt"
	"math"
	"strings"

	"errant/rules"
	"errant/rules/text"
)

// Claim returns a claim as a sentence, whose unspoken subject is the turn: "Allows mate
// in 2." One before it names the wrong half of a turn. They have no notation, so they
// are the same in any letters and can be spoken. A [Positional] claim has no sentence.
func (w Writer) Claim(c Claim) string {
	half := halfSentence(c)
	if c.Kind == Positional {
		return half
	}
	w.unsureGhosts = c.Ghosts.Unsure
	sentences := half + " " + text.Sentence(w.claimClause(c)+ghostRemark(c))
	if c.BetterLeavesVictim {
		sentences += fmt.Sprintf(" The better %s leaves it there too, but makes taking it a mistake.", TurnWord(c.TwoPartTurns))
	}
	return strings.TrimSpace(sentences)
}

// halfSentence says which half of a turn was wrong, or is empty.
func halfSentence(c Claim) string {
	wrong, other := "knight step", "move"
	if c.WrongHalf == MoveHalf {
		wrong, other = other, wrong
	}
	switch {
	case c.WrongHalf == NoHalf:
		return ""
	case c.WrongHalf == BothHalves:
		return "Both the knight step and the move had to be different."
	case c.KeepsOtherHalf:
		return fmt.Sprintf("The %s is at fault, not the %s.", wrong, other)
	default:
		return fmt.Sprintf("The %s is more at fault than the %s.", wrong, other)
	}
}

// ghostRemark says in brackets what a Ghostrider claim depends on, if anything.
func ghostRemark(c Claim) string {
	var remarks []string
	if likelihood := likelihoodOf(c); likelihood != "" {
		remarks = append(remarks, likelihood)
	}
	if c.Ghosts.Unseen {
		remarks = append(remarks, fmt.Sprintf("%s has to find the ghost on %s, which is hidden", c.winner().Title(), c.Victim.Square))
	}
	if len(remarks) == 0 {
		return ""
	}
	return " (" + strings.Join(remarks, "; ") + ")"
}

// likelihoodOf says how likely the enemy's ghosts are to stand as a claim needs, unless that is certain.
func likelihoodOf(c Claim) string {
	const maxListed, beyondDoubt = 5, 0.95
	g := c.Ghosts
	if g.Placement == 0 || g.Probability >= beyondDoubt && g.Needed == 0 {
		return ""
	}
	likely := fmt.Sprintf("%.0f%% likely", min(max(math.Round(100*g.Probability), 1), 99))
	if g.Probability >= certain {
		likely = "all but certain"
	}
	if c.Missed {
		likely += " to work"
	}
	switch {
	case g.Needed == 0:
		return fmt.Sprintf("%s, as it depends on where %s's ghosts are", likely, c.Player.Other().Title())
	case g.Needed.Count() > maxListed:
		return fmt.Sprintf("%s: it needs a ghost on one of %d squares", likely, g.Needed.Count())
	default:
		return fmt.Sprintf("%s: it needs a ghost on %s", likely, listSquares(g.Needed, "or"))
	}
}

// winner is the side that gains by the claim's line.
func (c Claim) winner() rules.Color {
	if c.Missed {
		return c.Player
	}
	return c.Player.Other()
}

// allowsOrMisses returns the verb for a claim.
func allowsOrMisses(c Claim) string {
	if c.Missed {
		return "misses"
	}
	return "allows"
}

// claimClause states a claim without saying how it depends on the ghosts.
func (w Writer) claimClause(c Claim) string {
	verb := allowsOrMisses(c)
	switch c.Kind {
	case Loss:
		if c.Ending == rules.GhostCheck {
			return "is a guess at the ghost check, and loses at once if it is wrong"
		}
		return "steps into checkmate: no move is left after the knight's step"
	case Mate:
		return w.withCause(c, fmt.Sprintf("%s mate in %d", verb, c.Turns))
	case MatingAttack:
		return verb + " a mating attack"
	case Attack:
		return fmt.Sprintf("%s an attack on the %s, with a series of checks in the best play found", verb, royalRole(c.Variant))
	case Material:
		return w.materialClause(c)
	case Promotion:
		caveat := ""
		if c.Unproved {
			caveat = ", in the best play found"
		}
		if c.Missed {
			return "misses the promotion of " + w.piece(c.Capturer) + caveat
		}
		return w.withCause(c, "lets "+w.piece(c.Capturer)+" promote"+caveat)
	case Draw:
		if len(c.Line) == 1 && !c.Missed {
			verb = "ends the game in"
		}
		return verb + " a draw " + drawnBy(c.Ending)
	default:
		if c.Unproved {
			return verb + " a series of checks, which ends in a drawing repetition in the best play found"
		}
		return verb + " a drawing repetition"
	}
}

// withCause puts a claim's cause before a verb phrase for its result.
func (w Writer) withCause(c Claim, result string) string {
	switch c.Cause.Kind {
	case NoCause, StepWouldHelp:
		return result
	case StepWouldBlock, StepWouldOccupy:
		return result + w.betterStepClause(c)
	case Overlooks:
		return w.causeClause(c) + ", and " + result
	default:
		return w.causeClause(c) + ", which " + result
	}
}

// causeClause says what the turn did or failed to do. It is empty for a cause in the better step.
func (w Writer) causeClause(c Claim) string {
	cause := c.Cause
	mover := "the " + cause.Piece.Role.String()
	target := cause.Target.Square.String()
	if cause.Target.exists() {
		target = w.piece(cause.Target)
	}
	switch cause.Kind {
	case Overlooks:
		return "does not meet the threat"
	case Exposes:
		if cause.Took != rules.NoRole {
			return fmt.Sprintf("takes on %s with %s", cause.Piece.Square, mover)
		}
		return fmt.Sprintf("puts %s on %s", mover, cause.Piece.Square)
	case Unblocks:
		return fmt.Sprintf("%s no longer blocks the line from %s to %s", mover, cause.Other.Square, target)
	case Unguards:
		return fmt.Sprintf("%s stops guarding %s", mover, target)
	case CannotShield:
		return fmt.Sprintf("%s can no longer block a check on %s", mover, cause.Target.Square)
	case Obstructs:
		return fmt.Sprintf("%s on %s cuts %s off from %s", mover, cause.Piece.Square, w.piece(cause.Other), target)
	case FillsFlight:
		return fmt.Sprintf("%s takes %s away from %s", mover, cause.Piece.Square, w.pieceOrRoyal(cause.Other))
	default:
		return ""
	}
}

// betterStepClause says how the better step hinders the winner, beginning with a semicolon.
func (w Writer) betterStepClause(c Claim) string {
	switch c.Cause.Kind {
	case StepWouldBlock:
		return fmt.Sprintf("; a knight on %s would have been in the %s's way", c.Cause.Piece.Square, c.Cause.Other.Role)
	case StepWouldOccupy:
		return fmt.Sprintf("; this needs %s's knight on %s, where %s could have stepped first", c.winner().Title(), c.Cause.Piece.Square, c.Player.Title())
	default:
		return ""
	}
}

// Fault names the claim's kind of mistake, so that a player's mistakes can be counted by kind.
func (c Claim) Fault() string {
	mates := c.Kind == Mate || c.Kind == MatingAttack
	winsMaterial := c.Kind == Material || c.Kind == Promotion
	switch {
	case c.Kind == Positional:
		return "positional slips"
	case c.Kind == Attack && c.Missed:
		return "missing an attack"
	case c.Kind == Attack:
		return "allowing an attack"
	case c.Missed && mates:
		return "missing a mate"
	case c.Missed && winsMaterial:
		return "missing a win of material"
	case c.Missed:
		return "missing a draw"
	case c.Ending == rules.GhostCheck:
		return "guessing at a ghost check"
	case mates || c.Kind == Loss:
		return "allowing mate"
	case !winsMaterial:
		return "allowing a draw"
	case c.Ghosts.Needed != 0:
		return "overlooking a hidden ghost"
	case c.Turns == 1:
		return "leaving a piece to be taken"
	default:
		return "allowing a combination"
	}
}
