package compose

import (
	"errors"
	"fmt"
	"slices"

	"errant/rules"
	"errant/rules/text"
)

// letterSets are Knightmate's two sets of piece letters. K is the royal knight in
// the first, and the commoner in the second.
var letterSets = []rules.Letters{rules.EngineLetters, rules.InventorLetters}

// Readings returns the legal moves that a typed move can mean, in either set of piece
// letters. There are several only if the two sets name different pieces.
func Readings(view *rules.View, typed string) []rules.Action {
	var readings []rules.Action
	fitsSeveralPieces := false
	for _, letters := range letterSets {
		action, err := view.Parse(typed, letters)
		if errors.Is(err, rules.ErrAmbiguous) {
			fitsSeveralPieces = true
		}
		if err == nil && !slices.Contains(readings, action) {
			readings = append(readings, action)
		}
	}
	if !fitsSeveralPieces || len(readings) == 0 {
		return readings
	}
	// One set names the royal knight, and the other fits more than one commoner.
	target := readings[0].Move.To
	for _, choice := range view.Choices() {
		if choice.Move.To == target && view.At(choice.Move.From).Role == rules.Commoner {
			readings = append(readings, choice)
		}
	}
	return readings
}

// ParseInAnyLetters parses a move in the preferred piece letters or, if it is illegal
// in those and fits in the other set, in that one.
func ParseInAnyLetters(view *rules.View, typed string, preferred rules.Letters) (rules.Action, error) {
	action, err := view.Parse(typed, preferred)
	if !errors.Is(err, rules.ErrIllegal) {
		return action, err
	}
	for _, letters := range letterSets {
		other, otherErr := view.Parse(typed, letters)
		if otherErr == nil || errors.Is(otherErr, rules.ErrAmbiguous) {
			return other, otherErr
		}
	}
	return action, err
}

// ambiguousReadings returns the moves that a typed line can mean if there are several, and
// otherwise nil. A move that is typed in words names its piece, and has no letter.
func (c *Composer) ambiguousReadings(line string) []rules.Action {
	if !c.AnyLetters {
		return nil
	}
	if readings := Readings(c.Shown(), line); len(readings) > 1 {
		return readings
	}
	return nil
}

// askWhichPiece asks the player to choose among the readings of a typed move.
func (c *Composer) askWhichPiece(readings []rules.Action) {
	q := &Question{Tone: Warning, Focus: NoFocus}
	var coordinates, choices []string
	for _, action := range readings {
		move := action.Move
		role := c.Shown().At(move.From).Role
		coordinates = append(coordinates, move.From.String()+move.To.String())
		choices = append(choices, fmt.Sprintf("the %s on %s", role, move.From))
		q.Answers = append(q.Answers, Answer{
			Label: fmt.Sprintf("%s %s", role, move.From),
			Do:    func() error { return c.propose(action, false) },
		})
	}
	q.Advice = "name the piece, or type " + text.List(coordinates, "or")
	target := readings[0].Move.To
	q.Text = c.wording(
		fmt.Sprintf("K is one piece on the board and another in a letter. Which goes to %s?", target),
		fmt.Sprintf("Which piece goes to %s, %s? %s", target, text.List(choices, "or"), text.Sentence(q.Advice)))
	c.askAbout(rules.Move{}, q)
}
