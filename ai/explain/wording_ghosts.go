package explain

import (
	"fmt"
	"slices"

	"errant/ai/solver"
	"errant/rules"
)

// This file has the clauses for the ideas that only Ghostrider puzzles have.

// probeClause is for a key that is refused in some placements of the ghosts.
func (w Writer) probeClause(p *Point, keyName string) string {
	probe := fmt.Sprintf("%s is a probe, refused %s: ", keyName, inPlacements(p.Idea.Some, p.Idea.All))
	switch {
	case len(p.Line) == 2 && p.isUndone(0) && p.last().victim().Role == rules.Ghost && p.last().isCertain(p.last().victim()):
		return probe + fmt.Sprintf("here it is refused, so a ghost must be on %s, and %s takes it", p.last().Move.To, w.move(p.last()))
	case len(p.Line) > 1 && p.isUndone(0):
		return probe + "here it is refused, and " + w.resultClause(p)
	case p.Gain.Kind != Positional:
		return probe + "here it stands, and " + w.resultClause(p)
	default:
		return probe + "played or refused, it tells enough to " + goalPhrase(p.Goal)
	}
}

// inThisPlacement returns those words if a clause is about a ghost that the player of an
// action cannot be sure of, and otherwise nothing.
func inThisPlacement(a PlayedAction, pieces ...PlacedPiece) string {
	if slices.ContainsFunc(pieces, func(piece PlacedPiece) bool { return !a.isCertain(piece) }) {
		return "with the ghosts as they are here, "
	}
	return ""
}

// preparedBlockClause is for a key whose answer the player blocks with a hidden ghost.
func (w Writer) preparedBlockClause(p *Point, keyName string) string {
	answer := p.Line[1]
	ghost := p.Idea.Squares
	if victim := p.key().victim(); victim.exists() && answer.Move.To == victim.Square {
		clause := fmt.Sprintf("%s takes %s, and the hidden ghost on %s blocks the recapture from %s",
			keyName, w.piece(victim), ghost, answer.Move.From)
		if p.Goal == solver.Mate {
			clause += ", which forces mate"
		}
		return clause
	}
	if len(p.Threats) > 0 {
		keyName += " threatens " + w.move(p.Threats[0]) + " and"
	}
	return fmt.Sprintf("%s relies on the hidden ghost on %s, which blocks the answer by %s, and %s",
		keyName, ghost, w.pieceOrRoyal(answer.mover()), w.resultClause(p))
}

// clueClause says which announcement proved that a ghost is on the square where the key takes it.
func clueClause(p *Point) string {
	square := p.key().Move.To
	heard, ok := p.Idea.Clue.Last()
	var when string
	switch {
	case !ok || p.Idea.Clue.Earlier() == nil:
		return fmt.Sprintf("a ghost has been on %s from the start", square)
	case heard.Kind == rules.GhostMoved && heard.Move.To == square:
		return fmt.Sprintf("a ghost gave itself away by its capture on %s, and is still there", square)
	case heard.Kind == rules.GhostMoved && heard.GhostCheck:
		return fmt.Sprintf("the ghost check at move %d could only come from %s", heard.Number, square)
	case heard.Kind == rules.GhostMoved:
		return fmt.Sprintf("a ghost moved at move %d, and only placements with one on %s fit what was heard", heard.Number, square)
	case heard.Kind == rules.MoveRefused:
		when = fmt.Sprint("after the refusal at move ", heard.Number)
	case heard.Kind == rules.Moved:
		when = fmt.Sprintf("once %s's %s has gone to %s", heard.By.Title(), heard.Role, heard.Move.To)
	default:
		when = fmt.Sprint("by move ", heard.Number)
	}
	const maxListed = 3
	clause := fmt.Sprintf("%s, a ghost must be on %s", when, square)
	if ruledOut := p.Idea.Squares; ruledOut != 0 && ruledOut.Count() <= maxListed {
		clause += " and none on " + listSquares(ruledOut, "or")
	}
	return clause
}

// pendingMoveClause is for a key that blocks or allows the opponent's move over a hidden ghost.
func (w Writer) pendingMoveClause(p *Point) string {
	key := p.key()
	pending, _ := key.view().Offer()
	move := pending.Text
	if w.Spoken {
		move = fmt.Sprint("the move to ", pending.Move.To)
	}
	clause := fmt.Sprintf("the block on %s undoes %s", key.Square, move)
	if key.Kind == rules.Allow {
		clause = "letting " + move + " stand keeps the ghost hidden"
	}
	last := p.last()
	endsGame := last.outcome().Over()
	switch {
	case endsGame && len(p.Line) == 1:
		return clause + ", and " + p.opponentName() + " has no other way out of check, so it is mate"
	case endsGame && last.by() == key.by():
		return clause + ", and " + p.opponentName() + " cannot then escape " + w.matingMove(last)
	default:
		return clause + ", which is enough to " + goalPhrase(p.Goal)
	}
}

// enemyGhostClause says what an enemy ghost does, and whether it is sure to be on its square.
func enemyGhostClause(p *Point, square rules.Square, verbPhrase string) string {
	if tracker := p.Task.View().Tracker(); tracker.Uses(square) == tracker.Count() {
		return fmt.Sprintf("the ghost on %s can %s", square, verbPhrase)
	}
	return fmt.Sprintf("a ghost could be on %s, and %s", square, verbPhrase)
}
