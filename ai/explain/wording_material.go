package explain

import (
	"fmt"

	"errant/rules"
	"errant/rules/text"
)

// This file has the clauses for a claim that material is lost or missed.

var motifNames = map[Motif]string{
	Fork: "a fork", Pin: "a pin", Skewer: "a skewer", DiscoveredAttack: "a discovered attack", Trapped: "a trap",
}

// materialClause says what the turn did, and how the winner then gains material.
func (w Writer) materialClause(c Claim) (clause string) {
	if c.Motif == Hanging || c.Motif == Uncovered {
		clause = w.immediateCaptureClause(c)
	} else {
		clause = w.tacticLead(c) + w.tacticClause(c)
	}
	return clause + w.recaptureClause(c) + w.betterStepClause(c)
}

// immediateCaptureClause is for a victim that the winner's first turn takes.
func (w Writer) immediateCaptureClause(c Claim) (clause string) {
	victim, capturer := w.piece(c.Victim), w.piece(c.Capturer)
	cause := c.Cause
	switch {
	case cause.Kind == StepWouldHelp:
		clause = w.tacticLead(c) + capturer + " takes " + victim
	case cause.Kind == WrongCapturer:
		clause = fmt.Sprintf("takes %s with the wrong piece, and misses taking it with %s", victim, capturer)
	case c.LostFirst.exists():
		return fmt.Sprintf("gives away %s first, when %s could take %s at once", w.piece(c.LostFirst), capturer, victim)
	case c.Missed:
		clause = "misses taking " + victim + " with " + capturer
	case cause.Kind == Exposes && cause.Took != rules.NoRole:
		clause = fmt.Sprintf("takes a guarded %s: %s takes back on %s", cause.Took, capturer, c.Victim.Square)
	case cause.Kind == Exposes:
		clause = fmt.Sprintf("%s, where %s takes it", w.causeClause(c), capturer)
	case cause.Kind == Overlooks:
		clause = fmt.Sprintf("leaves %s under attack: %s takes it", victim, capturer)
	case cause.Target == c.Victim:
		clause = fmt.Sprintf("%s: %s takes it", w.causeClause(c), capturer)
	case w.causeClause(c) != "":
		clause = fmt.Sprintf("%s: %s takes %s", w.causeClause(c), capturer, victim)
	default:
		clause = "leaves " + victim + " to " + capturer
	}
	switch {
	case c.First.CutsOff.exists():
		clause += fmt.Sprintf(" once a knight step to %s cuts off %s", c.First.Step.To, w.piece(c.First.CutsOff))
	case c.Motif == Uncovered && !c.Missed:
		clause += fmt.Sprint(" once the knight steps from ", c.Helper.Square)
	}
	switch {
	case len(c.AlsoWon) == 0 && len(c.Given) == 0:
	case c.Recapture.Index > 0: // What is won in all depends on whether the loser takes back.
	case c.Missed:
		clause += ", which " + gainPhrase(c, allWon(c))
	default:
		clause += fmt.Sprintf(", and %s %s", c.winner().Title(), gainPhrase(c, allWon(c)))
	}
	return clause
}

// tacticLead is the start of a sentence about a tactic, up to the clause for that.
func (w Writer) tacticLead(c Claim) string {
	name, named := motifNames[c.Motif]
	switch {
	case c.Cause.Kind == StepWouldHelp:
		return fmt.Sprintf("after a step to %s the same move would work: ", c.Cause.Piece.Square)
	case c.Cause.Kind == Exposes:
		return w.causeClause(c) + ", and then "
	case w.causeClause(c) != "":
		return w.causeClause(c) + ": "
	case named:
		return allowsOrMisses(c) + " " + name + ": "
	case c.Missed:
		return "misses a win of material: "
	default:
		return "loses material: "
	}
}

// tacticClause says how a claim's winner gains its victim in more than one turn.
func (w Writer) tacticClause(c Claim) string {
	winner := c.winner().Title()
	victim, partner := w.piece(c.Victim), w.pieceOrRoyal(c.Partner)
	winsIt := gainPhrase(c, "the "+c.Victim.Role.String())
	if c.Partner.Role == c.Victim.Role {
		winsIt = gainPhrase(c, victim)
	}
	opening := w.firstTurnClause(c)
	switch c.Motif {
	case Exchange:
		return fmt.Sprintf("%s %s in the exchanges on %s", winner, gainPhrase(c, allWon(c)), c.Helper.Square)
	case Fork:
		return fmt.Sprintf("%s, forks %s and %s, and %s", opening, partner, victim, winsIt)
	case Pin:
		return fmt.Sprintf("%s, pins %s to %s, and %s", opening, victim, partner, winsIt)
	case Skewer:
		return fmt.Sprintf("%s, skewers %s and %s, and %s", opening, partner, victim, winsIt)
	case Trapped:
		return fmt.Sprintf("%s, after which %s cannot get away without loss, and %s %s", opening, victim, winner, winsIt)
	case ForcedStep:
		return fmt.Sprintf("%s and %s, since %s that shields it must step", opening, gainPhrase(c, victim), w.piece(c.Helper))
	case DiscoveredAttack:
		return fmt.Sprintf("%s and uncovers %s, which %s", opening, w.piece(c.Capturer), gainPhrase(c, victim))
	default:
		return opening + w.threatClause(c) + w.outcomeClause(c)
	}
}

// firstTurnClause names the winner's first move: "Black's queen takes the pawn on b5 with check".
func (w Writer) firstTurnClause(c Claim) string {
	first := c.First
	clause := fmt.Sprintf("%s's %s ", c.winner().Title(), first.Piece.Role)
	if first.Step.From != first.Step.To && c.Cause.Kind != StepWouldHelp {
		clause = fmt.Sprintf("%s's knight steps to %s, the %s ", c.winner().Title(), first.Step.To, first.Piece.Role)
	}
	switch {
	case first.Takes.exists():
		clause += "takes " + w.piece(first.Takes)
	case first.Promotes:
		clause += fmt.Sprint("promotes on ", first.To)
	default:
		clause += fmt.Sprint("goes to ", first.To)
	}
	if first.Checks && !c.Partner.isRoyal() {
		clause += " with check"
	}
	return clause
}

// threatClause says what the winner's first turn threatens.
func (w Writer) threatClause(c Claim) (clause string) {
	first := c.First
	if first.ThreatensMate {
		return ", which threatens mate"
	}
	var ownTargets []string
	for _, threat := range []Threat{first.Threat, first.OtherThreat} {
		switch {
		case !threat.exists():
		case threat.Attacker.Square == first.To:
			ownTargets = append(ownTargets, w.threatened(threat))
		case c.Length == 2: // In a longer line another piece's attack is seldom what wins.
			clause += fmt.Sprintf(", while %s attacks %s", w.piece(threat.Attacker), w.threatened(threat))
		}
	}
	if len(ownTargets) > 0 {
		clause = " and attacks " + text.List(ownTargets, "and") + clause
	}
	return clause
}

// threatened names a threat's victim, and says if it is pinned.
func (w Writer) threatened(t Threat) string {
	if t.Pinned && !w.unsureGhosts.Has(t.Victim.Square) {
		return fmt.Sprintf("the pinned %s on %s", t.Victim.Role, t.Victim.Square)
	}
	return w.piece(t.Victim)
}

// outcomeClause says what an unnamed combination wins. Only a gain on the second turn is
// stated outright, since in a longer line another defence may lose something else.
func (w Writer) outcomeClause(c Claim) string {
	winner := c.winner().Title()
	first := c.First
	takenNext := c.Turns == 2 && c.Length == 2
	attacked := first.attacks(c.Victim)
	turns := text.Count(c.Length, TurnWord(c.TwoPartTurns))
	switch {
	case c.Unproved:
		return fmt.Sprintf(", and in the best play found %s %s within %s", winner, gainPhrase(c, allWon(c)), turns)
	case takenNext && first.Recaptured && (first.Checks || first.Takes.exists()) && !attacked:
		return fmt.Sprintf(", and once it is taken %s takes the %s on %s, so that %s %s",
			w.piece(c.Capturer), c.Victim.Role, c.Line[c.firstIndex()+2].Move.To, winner, gainPhrase(c, allWon(c)))
	case takenNext && attacked && first.Takes.exists():
		return fmt.Sprintf(", and in all %s %s", winner, gainPhrase(c, allWon(c)))
	case attacked && !first.ThreatensMate && !first.Takes.exists() && c.Ghosts.Unsure == 0:
		return fmt.Sprintf("; every defence loses material, and in the line shown %s %s", winner, gainPhrase(c, allWon(c)))
	case takenNext && first.Checks && c.Line[c.firstIndex()+1].Move.From != c.Victim.Square:
		return fmt.Sprintf(", and %s then %s", winner, gainPhrase(c, w.piece(c.Victim)))
	default:
		return fmt.Sprintf(", and in the line shown %s %s within %s", winner, gainPhrase(c, allWon(c)), turns)
	}
}

// recaptureClause says why the loser cannot take back, beginning with a semicolon.
func (w Writer) recaptureClause(c Claim) string {
	r := c.Recapture
	guard := w.piece(r.Guard)
	switch {
	case !r.Guard.exists(), c.Length > 1 && c.Motif != Exchange: // Further on, the line says it better than words.
		return ""
	case r.Pinned:
		return "; " + guard + " is pinned, and cannot take back"
	case r.Mated:
		return fmt.Sprintf("; if %s takes back, %s mates", guard, c.winner().Title())
	case r.Victim.exists() && r.Victim.Square == c.Line[r.Index].Move.To:
		return fmt.Sprintf("; if %s takes back, %s takes it", guard, w.piece(r.Capturer))
	case r.Victim.exists():
		return fmt.Sprintf("; if %s takes back, %s takes %s", guard, w.piece(r.Capturer), w.piece(r.Victim))
	default:
		return fmt.Sprintf("; if %s takes back, %s still wins material in the line shown", guard, c.winner().Title())
	}
}
