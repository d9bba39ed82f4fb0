package review

import (
	"fmt"
	"strings"

	"errant/ai"
	"errant/ai/explain"
	"errant/rules"
	"errant/rules/text"
)

// Label writes a judged turn with its number and mark, as in "12... Qh4??".
func Label(v Verdict, letters rules.Letters) string {
	dots := [...]string{rules.White: ".", rules.Black: "..."}[v.By()]
	return fmt.Sprintf("%d%s %s%s", v.Before.MoveNumber(), dots, rules.ScreenNotation(v.Before.Notation(v.Played, letters)), v.Grade().Mark())
}

// Judgement finishes a sentence that begins with the turn, and adds the reason.
func Judgement(v Verdict) string {
	switch grade := v.Grade(); {
	case v.Played == v.Best:
		return "is the best that the computer finds."
	case grade == ai.Sound:
		return "is sound."
	case grade == ai.Inaccuracy:
		return "is an inaccuracy. " + v.Reason
	default:
		return "is a " + grade.String() + ". " + v.Reason
	}
}

// Refutation lists the turns that follow a marked one, in record notation.
func Refutation(v Verdict, letters rules.Letters) []string {
	turns := notation(v.RefutationGame(), letters)
	return turns[min(1, len(turns)):]
}

// BestLine lists the turns of the best play in its place.
func BestLine(v Verdict, letters rules.Letters) []string { return notation(v.BestGame(), letters) }

func notation(game *rules.Game, letters rules.Letters) []string {
	turns := []string{}
	for i := 0; game != nil && i < game.Len(); i++ {
		if game.Entry(i).Action.Kind == rules.Play {
			turns = append(turns, AsRecorded(game, i, letters))
		}
	}
	return turns
}

// AsRecorded writes a game's i-th action as its record does. In Ghostrider that
// tells more than its player's view would: of a hidden ghost taken, or of mate.
func AsRecorded(game *rules.Game, i int, letters rules.Letters) string {
	if game.Variant().Hidden() {
		return game.Entry(i).Text
	}
	return game.ViewAt(i, rules.Public).Notation(game.Entry(i).Action, letters)
}

// Supposing says where a verdict's lines have the enemy's ghosts, or is empty.
func Supposing(v Verdict) string {
	if v.Placement == 0 {
		return ""
	}
	return explain.Supposing(v.By().Other(), v.Placement)
}

// Summary is a side's accuracy and marks, in words. It is empty until they are known.
func (r *Review) Summary(side rules.Color) string {
	accuracy, ok := r.Accuracy(side)
	if !ok {
		return ""
	}
	var marks [ai.Blunder + 1]int
	for _, v := range r.Verdicts() {
		if v.By() == side {
			marks[v.Grade()]++
		}
	}
	inaccuracies := strings.Replace(text.Count(marks[ai.Inaccuracy], "inaccuracy"), "ys", "ies", 1)
	return fmt.Sprintf("%s: accuracy %.0f%%, with %s, %s and %s.", side.Title(), accuracy,
		inaccuracies, text.Count(marks[ai.Mistake], "mistake"), text.Count(marks[ai.Blunder], "blunder"))
}
