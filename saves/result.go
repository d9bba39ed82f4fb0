package saves

import (
	"fmt"

	"errant/rules"
	"errant/saves/pgn"
)

// readResult ends the game with the result that its record states, unless the board
// gives one that a record cannot overrule.
func (r *Record) readResult(written *pgn.Game) error {
	stated, conflict := r.statedOutcome(written)
	onBoard := r.Game.Outcome()
	boardDecides := onBoard.Over() && onBoard.Reason != rules.Repetition && onBoard.Reason != rules.FiftyMoves
	switch {
	case conflict != nil && !boardDecides:
		return conflict
	case conflict != nil:
		r.warn("the file gives two results, and the board decides: %v", onBoard)
	case written.Ending.BothLose:
		r.warn("the result 0-0, a loss for both sides, is read as no result")
	default:
		r.applyOutcome(stated, written)
	}
	return nil
}

// applyOutcome ends the game as its record states, and warns if the board overrules that.
func (r *Record) applyOutcome(stated rules.Outcome, written *pgn.Game) {
	_ = r.Game.ReplayOutcome(stated) // it fails if no result is stated, or if the board overrules it
	outcome := r.Game.Outcome()
	switch {
	case outcome.Result == stated.Result:
	case stated.Result != rules.Unfinished:
		r.warn("the result %s is overruled by the board: %v", stated.Result, outcome)
	case written.Ending.Marked && !isLichessChapter(written): // a chapter has no result, even after a mate
		r.warn("the moves end with *, but the game is over: %v", outcome)
	}
}

// statedOutcome puts together what the tags and the end of the moves say. It fails if
// they name two results.
func (r *Record) statedOutcome(written *pgn.Game) (rules.Outcome, error) {
	result, err := r.statedResult(written)
	if err != nil {
		return rules.Outcome{}, err
	}
	reason := written.Ending.Reason
	for _, name := range [...]string{tagReason, tagTermination} {
		if tag, ok := written.Tag(name); ok && reason == rules.NoReason {
			reason = pgn.ReasonIn(tag.Value)
		}
	}
	isDraw := result == rules.Draw
	needsWinner := reason == rules.Resignation || reason == rules.Abandonment
	if needsWinner && isDraw || reason == rules.Agreement && !isDraw {
		r.warn("the reason %q does not fit the result %s, and is ignored", reason, result)
		reason = rules.NoReason
	}
	return rules.Outcome{Result: result, Reason: reason}, nil
}

// statedResult chooses between the Result tag and the result at the end of the moves.
func (r *Record) statedResult(written *pgn.Game) (rules.Result, error) {
	ending := written.Ending
	atEnd := r.resultOf(ending)
	tag, _ := written.Tag(tagResult)
	tagEnding, isResult := pgn.ParseResult(tag.Value)
	inTag := r.resultOf(tagEnding)
	if !isResult && !pgn.IsPlaceholder(tag.Value) && !ending.BothLose {
		r.warn("line %d: the Result tag %s names no result, and is dropped", tag.Line, excerpt(tag.Value))
	}

	switch {
	case inTag == rules.Unfinished && ending.MoverLoses:
		r.warn("line %d: %s names no side, so %s, who is to move, loses", ending.Line, excerpt(ending.Written), r.Game.ToAct().Title())
		return atEnd, nil
	case inTag == rules.Unfinished:
		if tagEnding.Marked && atEnd != rules.Unfinished {
			r.warn("line %d: the Result tag says *, but the moves end with %s, which is taken", tag.Line, excerpt(ending.Written))
		}
		return atEnd, nil
	case atEnd == rules.Unfinished && ending.Marked && !ending.BothLose:
		r.warn("line %d: the moves end with *, but the Result tag says %s, which is taken", ending.Line, inTag)
	case atEnd != rules.Unfinished && atEnd != inTag && !ending.MoverLoses:
		return atEnd, tagError(tag, fmt.Errorf("the moves end with another result, %s on line %d", excerpt(ending.Written), ending.Line))
	}
	return inTag, nil
}

// resultOf returns an ending's result. Words that name no side mean that the side to
// move in the last position loses.
func (r *Record) resultOf(ending pgn.Ending) rules.Result {
	if ending.MoverLoses {
		return rules.WinFor(r.Game.ToAct().Other())
	}
	return ending.Result
}
