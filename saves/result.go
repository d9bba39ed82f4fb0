package saves

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/pgn"
)

// complete adds to the moves all else that a written game says.
func (r *Record) complete(written *pgn.Game) error {
	if err := r.conclude(written); err != nil {
		return err
	}
	r.Intro = joinWords(strings.Join(written.Title, " "), joinComments(written.Intro.Comments))
	r.readNames(written.Title)
	return r.readTags(written)
}

// conclude gives the game the record's result, unless the rules give one that
// a record cannot overrule.
func (r *Record) conclude(written *pgn.Game) error {
	said, err := r.statedOutcome(written)
	switch onBoard := r.Game.Outcome(); {
	case err != nil && (!onBoard.Over() || onBoard.Reason == rules.Repetition || onBoard.Reason == rules.FiftyMoves):
		return err
	case written.Ending.BothLose:
		r.warn("the result 0-0, a loss for both sides, is read as no result")
	case err == nil:
		_ = r.Game.ReplayOutcome(said) // it refuses no result, and one that the board overrules
	}
	return nil
}

// statedOutcome puts together what the tags and the end of the moves say.
func (r *Record) statedOutcome(written *pgn.Game) (rules.Outcome, error) {
	said := r.outcomeOf(written.Ending)
	if tag, ok := written.Tag(tagResult); ok {
		ending, _ := pgn.ParseResult(tag.Value)
		switch tagged := r.outcomeOf(ending); {
		case said.Result == rules.Unfinished, written.Ending.MoverLoses && tagged.Result != rules.Unfinished:
			said.Result = tagged.Result
		case tagged.Result != rules.Unfinished && tagged.Result != said.Result:
			return said, tagError(tag, fmt.Errorf("the moves end with another result, %s on line %d", excerpt(written.Ending.Written), written.Ending.Line))
		}
	}
	for _, name := range [...]string{tagReason, tagTermination} {
		if tag, ok := written.Tag(name); ok && said.Reason == rules.NoReason {
			said.Reason = pgn.ReasonIn(tag.Value)
		}
	}
	isDraw := said.Result == rules.Draw
	needsWinner := said.Reason == rules.Resignation || said.Reason == rules.Abandonment
	if needsWinner && isDraw || said.Reason == rules.Agreement && !isDraw {
		said.Reason = rules.NoReason
	}
	return said, nil
}

func (r *Record) outcomeOf(ending pgn.Ending) rules.Outcome {
	outcome := rules.Outcome{Result: ending.Result, Reason: ending.Reason}
	if ending.MoverLoses {
		outcome.Result = rules.WinFor(r.Game.ToAct().Other())
	}
	return outcome
}

// sideLabel matches the labels in "White: Aldo Kustrin. Black: Michael Keller".
var sideLabel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(white|black) ?:`) })

// readNames takes the players' names from a title that labels them.
func (r *Record) readNames(title []string) {
	for _, line := range title {
		labels := sideLabel().FindAllStringSubmatchIndex(line, len(colors))
		for i, label := range labels {
			end, color := len(line), rules.White
			if i+1 < len(labels) {
				end = labels[i+1][0]
			}
			if strings.EqualFold(line[label[2]:label[3]], "black") {
				color = rules.Black
			}
			r.Players[color].Name = text.Name(strings.Trim(line[label[1]:end], " .,;-–—"))
		}
	}
}
