package explain

import (
	"fmt"
	"strings"

	"errant/rules"
	"errant/rules/text"
)

// ClaimPattern is a regular expression that matches every sentence of [Writer.Claim],
// so that one can be found again in a comment. Past its first word, the only
// capitals in such a sentence are those of White and Black.
const ClaimPattern = `(?:Allows|Misses|Loses|Leaves|Puts|Gives|Opens|Lets|The|Ends the|Is a|Steps into|A ghost|No) (?:[^.A-Z]|White|Black)+\.`

// maxCertainTurns is the longest win of material that is stated as a fact. A longer
// one is said to be only the best play that the search found.
const maxCertainTurns = 4

// Claim returns a claim as a sentence, whose unspoken subject is the turn: "Allows
// mate in 2." It has no notation, so it is the same in any letters and can be spoken.
func (w Writer) Claim(c Claim) string {
	ghosts := c.Ghosts
	w.namedGhost = ghosts.Ghost
	clause := w.claimClause(c)
	share := inPlacements(ghosts.Some, ghosts.All)
	takenAtOnce := c.Kind == Material && !c.Missed && (c.Motif == Hanging || c.Motif == EnPrise)
	switch {
	case takenAtOnce && ghosts.Ghost.Has(c.Capturer.Square):
		clause = fmt.Sprintf("a ghost could be on %s %s, and take %s%s", ghosts.Ghost, share, w.piece(c.Victim), otherCaptures(c))
	case ghosts.Ghost != 0:
		hasSubject := strings.HasPrefix(clause, "the ")
		if !hasSubject {
			clause = "the move then " + clause
		}
		clause = fmt.Sprintf("a ghost could be on %s %s: %s", ghosts.Ghost, share, clause)
	case ghosts.Some > 0 && ghosts.Some < ghosts.All:
		if strings.Contains(clause, ",") {
			clause += ","
		}
		clause += " " + share
	case ghosts.Some == 0 && ghosts.Placement != 0 && c.Kind != Positional:
		clause += ", " + WithGhostsOn(c.Player.Other(), ghosts.Placement)
	}
	return text.Sentence(clause)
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
			return "is a guess at the ghost check that loses at once"
		}
		return "steps into checkmate: no move is left after the knight's step"
	case Mate:
		return fmt.Sprintf("%s mate in %d", verb, c.Turns)
	case MatingAttack:
		return verb + " a mating attack"
	case Material:
		if c.Motif == EnPrise && len(c.Given) > 0 {
			return fmt.Sprintf("gives %s for %s: %s takes on %s", allWon(c), countRoles(c.Given), w.piece(c.Capturer), c.Victim.Square)
		}
		return w.motifClause(c) + otherCaptures(c)
	case Promotion:
		if c.Missed {
			return "misses the promotion of " + w.piece(c.Capturer)
		}
		return "lets " + w.piece(c.Capturer) + " promote"
	case Draw:
		if len(c.Line) == 1 && !c.Missed {
			verb = "ends the game in"
		}
		return verb + " a draw " + drawnBy(c.Ending)
	case Repetition:
		return verb + " a drawing repetition"
	default:
		return aspectClause(c)
	}
}

var motifNames = map[Motif]string{Fork: "fork", Pin: "pin", Skewer: "skewer"}

// motifClause says how a claim's victim is won.
func (w Writer) motifClause(c Claim) string {
	victim, capturer := w.piece(c.Victim), w.piece(c.Capturer)
	helper := c.Helper
	loses := "loses"
	if c.Missed {
		loses = "misses winning"
	}
	switch c.Motif {
	case Hanging, Uncovered:
		clause := "leaves " + victim + " to " + capturer
		if c.Missed {
			clause = "misses taking " + victim + " with " + capturer
		}
		if c.Motif == Uncovered {
			clause += fmt.Sprint(", once the knight steps from ", helper.Square)
		}
		return clause
	case EnPrise:
		return fmt.Sprintf("puts the %s on %s, where %s takes it", c.Victim.Role, c.Victim.Square, capturer)
	case Screen:
		return fmt.Sprintf("the %s had to stay on %s, where it blocked %s, which now takes %s", helper.Role, helper.Square, capturer, victim)
	case Unblocked:
		return fmt.Sprintf("opens the line from %s to %s, which is lost", capturer, victim)
	case Unguarded:
		return fmt.Sprintf("%s was guarding %s, which now falls to %s", w.piece(helper), victim, capturer)
	case Exchange:
		return fmt.Sprintf("%s a %s in the exchanges on %s", loses, c.Victim.Role, helper.Square)
	case Fork, Pin, Skewer:
		return fmt.Sprintf("%s a %s by a %s on %s, which wins %s", allowsOrMisses(c), motifNames[c.Motif], helper.Role, helper.Square, victim)
	case Trapped:
		if c.Missed {
			return "misses trapping " + victim
		}
		return "allows " + victim + " to be trapped"
	case ForcedStep:
		return fmt.Sprintf("%s %s, since %s that shields it must step", loses, victim, w.piece(helper))
	case DiscoveredAttack:
		return fmt.Sprintf("%s a discovered attack by %s, which wins %s", allowsOrMisses(c), capturer, victim)
	}
	clause := fmt.Sprintf("%s %s in %s", loses, victim, text.Count(c.Turns, TurnWord(c.TwoPartTurns)))
	if c.Turns > maxCertainTurns {
		clause += " of the best play found"
	}
	switch c.Motif {
	case MateThreat:
		clause += ", through a threat of mate"
	case Checks:
		clause += ", through a series of checks"
	}
	return clause
}

// otherCaptures says what is won and given besides a claim's victim, beginning with a comma.
func otherCaptures(c Claim) (clause string) {
	if len(c.AlsoWon) > 0 {
		clause = ", with " + countRoles(c.AlsoWon) + " besides"
	}
	if len(c.Given) > 0 {
		clause += ", for " + countRoles(c.Given)
	}
	return clause
}

// aspectClause states a positional claim.
func aspectClause(c Claim) string {
	if c.Aspect == NoAspect {
		return "no single reason was found: the search prefers another plan"
	}
	royal := royalRole(c.Variant)
	names := [AspectCount]string{
		Balance:     "the balance of material",
		Safety:      fmt.Sprintf("the safety of %s's %s", c.Player.Title(), royal),
		Attack:      fmt.Sprintf("the attack on %s's %s", c.Player.Other().Title(), royal),
		Activity:    "the activity of the pieces",
		Structure:   "the pawn structure",
		PassedPawns: "the passed pawns",
		Threats:     "the threats to the pieces",
	}
	return "no tactic was found; the evaluation falls most for " + names[c.Aspect]
}

// Fault names the claim's kind of mistake, so that a player's mistakes can be counted by kind.
func (c Claim) Fault() string {
	mates := c.Kind == Mate || c.Kind == MatingAttack
	winsMaterial := c.Kind == Material || c.Kind == Promotion
	switch {
	case c.Kind == Positional:
		return "positional slips"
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
	case c.Ghosts.Ghost != 0:
		return "overlooking a hidden ghost"
	case c.Turns == 1:
		return "leaving a piece to be taken"
	default:
		return "allowing a combination"
	}
}
