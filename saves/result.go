package saves

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"errant/internal/sys/text"
	"errant/rules"
	"errant/saves/internal/pgn"
)

// complete adds to the moves all else that a written game says.
func (r *Record) complete(written *pgn.Game) error {
	if isSave(written) && !written.Ending.Marked {
		return fmt.Errorf("line %d: the game has been cut short: its moves should end with a result or *", written.Line)
	}
	if err := r.conclude(written); err != nil {
		return err
	}
	r.Intro = strings.Join(slices.Concat(written.Title, written.Intro.Comments), " ")
	r.readNames(written.Title)
	return r.readTags(written)
}

// conclude gives the game the record's result, unless the rules give one.
func (r *Record) conclude(written *pgn.Game) error {
	if r.Game.Outcome().Over() {
		return nil
	}
	said := r.outcomeOf(written.Ending)
	if tag, ok := written.Tag(tagResult); ok {
		ending, _ := pgn.ParseResult(tag.Value)
		switch tagged := r.outcomeOf(ending); {
		case said.Result == rules.Unfinished, written.Ending.MoverLoses && tagged.Result != rules.Unfinished:
			said.Result = tagged.Result
		case tagged.Result != rules.Unfinished && tagged.Result != said.Result:
			return tagError(tag, fmt.Errorf("the moves end with another result, %s on line %d", excerpt(written.Ending.Written), written.Ending.Line))
		}
	}
	if said.Result == rules.Unfinished {
		return nil
	}
	if tag, ok := written.Tag(tagTermination); ok && said.Reason == rules.NoReason {
		said.Reason = pgn.ReasonIn(tag.Value)
	}
	if isDraw := said.Result == rules.Draw; said.Reason == rules.Resignation && isDraw || said.Reason == rules.Agreement && !isDraw {
		said.Reason = rules.NoReason
	}
	return r.Game.Conclude(said)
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
