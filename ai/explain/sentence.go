package explain

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
)

// A win of material that takes more than surestTurns is said to be only the search's line.
const surestTurns = 4

// SentencePattern is a regular expression that matches every [Claim.Sentence], so
// that one can be found again in a comment. Past its first word, the only
// capitals in a sentence are those of White and Black.
const SentencePattern = `(?:Allows|Misses|Loses|Leaves|Puts|Gives|Opens|Lets|The|Ends the|Is a|Steps into|A ghost|No) (?:[^.A-Z]|White|Black)+\.`

// Sentence says the claim, with the turn as its unspoken subject. It has no
// notation, so it reads the same in any letters and can be spoken.
func (c Claim) Sentence() string {
	clause, g := c.clause(), c.Ghosts
	share := fmt.Sprintf("in %d of %d placements", g.Some, g.All)
	switch {
	case g.Ghost.Has(c.Taker.Square) && c.Kind == Material && !c.Missed && (c.Motif == Hanging || c.Motif == EnPrise):
		clause = fmt.Sprintf("a ghost could be on %s %s, and take %s%s", g.Ghost, share, c.name(c.Victim), c.terms())
	case g.Ghost != 0:
		if !strings.HasPrefix(clause, "the ") {
			clause = "the move then " + clause
		}
		clause = fmt.Sprintf("a ghost could be on %s %s: %s", g.Ghost, share, clause)
	case g.Some > 0 && g.Some < g.All:
		if strings.Contains(clause, ",") {
			clause += ","
		}
		clause += " " + share
	case g.Some == 0 && g.Placement != 0 && c.Kind != Positional:
		clause += ", " + Supposing(c.Player.Other(), g.Placement)
	}
	return text.Sentence(clause)
}

// Supposing says where a line has a side's ghosts: "with Black's ghosts on b8 and f6".
func Supposing(side rules.Color, placement rules.Squares) string {
	squares := slices.Sorted(strings.FieldsSeq(placement.String()))
	return fmt.Sprintf("with %s's %s on %s", side.Title(), text.Plural(len(squares), "ghost"), text.List(squares, "and"))
}

func (c Claim) clause() string {
	verb := "allows "
	if c.Missed {
		verb = "misses "
	}
	switch c.Kind {
	case Loss:
		if c.Ending == rules.GhostCheck {
			return "is a guess at the ghost check that loses at once"
		}
		return "steps into checkmate: no move is left after the knight's step"
	case Mate:
		return fmt.Sprint(verb, "mate in ", c.Turns)
	case MatingAttack:
		return verb + "a mating attack"
	case Material:
		if c.Motif == EnPrise && len(c.Price) > 0 {
			lost := pieces(append([]rules.Role{c.Victim.Role}, c.Also...))
			return fmt.Sprintf("gives %s for %s: %s takes on %s", lost, pieces(c.Price), c.name(c.Taker), c.Victim.Square)
		}
		return c.tactic(verb) + c.terms()
	case Promotion:
		if c.Missed {
			return "misses the promotion of " + c.name(c.Taker)
		}
		return "lets " + c.name(c.Taker) + " promote"
	case Draw:
		if len(c.Line) == 1 && !c.Missed {
			verb = "ends the game in "
		}
		return verb + "a draw " + strings.TrimPrefix(rules.Outcome{Result: rules.Draw, Reason: c.Ending}.String(), "Draw ")
	case Repetition:
		return verb + "a drawing repetition"
	default:
		return c.aspect()
	}
}

// Fault names the claim's kind of mistake, so that a player's can be counted.
func (c Claim) Fault() string {
	mates, wins := c.Kind == Mate || c.Kind == MatingAttack, c.Kind == Material || c.Kind == Promotion
	switch {
	case c.Kind == Positional:
		return "positional slips"
	case c.Missed && mates:
		return "missing a mate"
	case c.Missed && wins:
		return "missing a win of material"
	case c.Missed:
		return "missing a draw"
	case c.Ending == rules.GhostCheck:
		return "guessing at a ghost check"
	case mates || c.Kind == Loss:
		return "allowing mate"
	case !wins:
		return "allowing a draw"
	case c.Ghosts.Ghost != 0:
		return "overlooking a hidden ghost"
	case c.Turns == 1:
		return "leaving a piece to be taken"
	default:
		return "allowing a combination"
	}
}

// tactic says how the victim is won.
func (c Claim) tactic(verb string) string {
	victim, taker, helper := c.name(c.Victim), c.name(c.Taker), c.Helper
	loses := "loses "
	if c.Missed {
		loses = "misses winning "
	}
	switch c.Motif {
	case Hanging, Uncovered:
		clause := "leaves " + victim + " to " + taker
		if c.Missed {
			clause = "misses taking " + victim + " with " + taker
		}
		if c.Motif == Uncovered {
			clause += fmt.Sprint(", once the knight steps from ", helper.Square)
		}
		return clause
	case EnPrise:
		return fmt.Sprintf("puts the %s on %s, where %s takes it", c.Victim.Role, c.Victim.Square, taker)
	case Screen:
		return fmt.Sprintf("the %s had to stay on %s, where it blocked %s, which now takes %s", helper.Role, helper.Square, taker, victim)
	case Unblocked:
		return "opens the line from " + taker + " to " + victim + ", which is lost"
	case Unguarded:
		return c.name(helper) + " was guarding " + victim + ", which now falls to " + taker
	case Exchange:
		return fmt.Sprintf("%sa %s in the exchanges on %s", loses, c.Victim.Role, helper.Square)
	case Fork, Pin, Skewer:
		motif := map[Motif]string{Fork: "fork", Pin: "pin", Skewer: "skewer"}[c.Motif]
		return fmt.Sprintf("%sa %s by a %s on %s, which wins %s", verb, motif, helper.Role, helper.Square, victim)
	case Trapped:
		if c.Missed {
			return "misses trapping " + victim
		}
		return "allows " + victim + " to be trapped"
	case ForcedStep:
		return loses + victim + ", since " + c.name(helper) + " that shields it must step"
	case DiscoveredAttack:
		return verb + "a discovered attack by " + taker + ", which wins " + victim
	default:
		turn := "move"
		if c.TwoPart {
			turn = "turn"
		}
		means := map[Motif]string{MateThreat: ", through a threat of mate", Checks: ", through a series of checks"}[c.Motif]
		if c.Turns > surestTurns {
			means = " of the best play found" + means
		}
		return loses + victim + " in " + text.Count(c.Turns, turn) + means
	}
}

// terms says what else changes hands.
func (c Claim) terms() (clause string) {
	if len(c.Also) > 0 {
		clause = ", with " + pieces(c.Also) + " besides"
	}
	if len(c.Price) > 0 {
		clause += ", for " + pieces(c.Price)
	}
	return clause
}

// pieces lists roles, of which those alike stand together: "a rook and 2 pawns".
func pieces(roles []rules.Role) string {
	var groups []string
	for _, role := range slices.Compact(slices.Clone(roles)) {
		n := len(slices.DeleteFunc(slices.Clone(roles), func(r rules.Role) bool { return r != role }))
		groups = append(groups, strings.Replace(text.Count(n, role.String()), "1 ", "a ", 1))
	}
	return text.List(groups, "and")
}

func (c Claim) name(man Man) string {
	if man.Role == rules.Ghost && c.Ghosts.Ghost.Has(man.Square) {
		return "that ghost"
	}
	return fmt.Sprintf("the %s on %s", man.Role, man.Square)
}

func (c Claim) aspect() string {
	us, them, royal := c.Player.Title(), c.Player.Other().Title(), c.Variant.Roles()[0]
	what := [Aspects]string{
		Balance:     "the balance of material",
		Safety:      fmt.Sprintf("the safety of %s's %s", us, royal),
		Attack:      fmt.Sprintf("the attack on %s's %s", them, royal),
		Activity:    "the activity of the pieces",
		Structure:   "the pawn structure",
		PassedPawns: "the passed pawns",
		Threats:     "the threats to the pieces",
	}[c.Aspect]
	if what == "" {
		return "no single reason was found: the search prefers another plan"
	}
	return "no tactic was found; the evaluation falls most for " + what
}
