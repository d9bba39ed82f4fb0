package explain

import (
	"fmt"

	"errant/rules"
)

func (t teller) probes() string {
	probe := fmt.Sprintf("%s is a probe, refused in %d of %d placements: ", t.name, t.Idea.Some, t.Idea.All)
	switch {
	case len(t.Line) > 1 && t.undone(0):
		return probe + "here it is refused, and " + t.result()
	case t.Gain.Kind != Positional:
		return probe + "here it stands, and " + t.result()
	default:
		return probe + "played or refused, it tells enough to " + t.aim()
	}
}

func (t teller) baits() string {
	answer := t.Line[1]
	if victim := t.key().victim(); victim.Role != rules.NoRole && answer.Move.To == victim.Square {
		return fmt.Sprintf("%s takes %s, and the hidden ghost on %s blocks the recapture from %s", t.name, the(victim), t.Idea.Squares, answer.Move.From)
	}
	return fmt.Sprintf("%s relies on the hidden ghost on %s, which blocks the answer by %s, and %s", t.name, t.Idea.Squares, the(answer.mover()), t.result())
}

func (t teller) finds() string {
	square, ruledOut := t.key().Move.To, t.Idea.Squares
	var clue string
	switch heard, ok := t.Idea.Clue.Last(); {
	case !ok || t.Idea.Clue.Earlier() == nil:
		clue = fmt.Sprintf("a ghost has been on %s from the start", square)
	case heard.Kind == rules.GhostMoved && heard.Move.To == square:
		clue = fmt.Sprintf("a ghost gave itself away by its capture on %s, and is still there", square)
	case heard.Kind == rules.GhostMoved && heard.GhostCheck:
		clue = fmt.Sprintf("the ghost check at move %d could only come from %s", heard.Number, square)
	case heard.Kind == rules.GhostMoved:
		clue = fmt.Sprintf("a ghost moved at move %d, and only placements with one on %s fit what was heard", heard.Number, square)
	default:
		clue = fmt.Sprint("by move ", heard.Number)
		switch heard.Kind {
		case rules.MoveRefused:
			clue = fmt.Sprint("after the refusal at move ", heard.Number)
		case rules.Moved:
			clue = fmt.Sprintf("once %s's %s has gone to %s", heard.By.Title(), heard.Role, heard.Move.To)
		}
		if clue += ", a ghost must be on " + square.String(); ruledOut != 0 && ruledOut.Count() <= 3 {
			clue += " and none on " + listSquares(ruledOut, "or")
		}
	}
	return clue + ", so " + t.name + " is no guess"
}

func (t teller) offer() string {
	key := t.key()
	offer, _ := key.view().Offer()
	move := offer.Text
	if t.Spoken {
		move = fmt.Sprint("the move to ", offer.Move.To)
	}
	clause := fmt.Sprintf("the block on %s undoes %s", key.Square, move)
	if key.Kind == rules.Allow {
		clause = "letting " + move + " stand keeps the ghost hidden"
	}
	last := t.Line[len(t.Line)-1]
	switch over := last.settled().Outcome().Over(); {
	case len(t.Line) == 1 && over:
		return clause + ", and " + t.enemy() + " has no other way out of check"
	case last.by() == key.by() && over:
		return clause + ", and " + t.enemy() + " cannot then escape " + t.mating(last)
	default:
		return clause + ", which is enough to " + t.aim()
	}
}

// ghost says what an enemy ghost does, and whether it is sure to be on its square.
func (t teller) ghost(square rules.Square, verbPhrase string) string {
	if tracker := t.Task.View().Tracker(); tracker.Uses(square) == tracker.Count() {
		return fmt.Sprintf("the ghost on %s can %s", square, verbPhrase)
	}
	return fmt.Sprintf("a ghost could be on %s, and %s", square, verbPhrase)
}
