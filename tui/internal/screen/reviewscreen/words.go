package reviewscreen

import (
	"fmt"

	"errant/internal/eval"
	"errant/internal/review"
	"errant/internal/search"
	"errant/rules"
)

func notation(v *review.Verdict, action rules.Action, letters rules.Letters) string {
	return rules.ScreenNotation(v.Before.Notation(action, letters))
}

// label writes a turn with its number and mark, as in "12... Qh4??".
func label(v *review.Verdict, letters rules.Letters) string {
	dots := [...]string{rules.White: ".", rules.Black: "..."}[v.By()]
	return fmt.Sprintf("%d%s %s%s", v.Before.MoveNumber(), dots, notation(v, v.Played, letters), v.Grade().Mark())
}

// judgement finishes a sentence that begins with the turn.
func judgement(v *review.Verdict) string {
	switch grade := v.Grade(); {
	case v.Played == v.Best:
		return "is the best that the computer finds."
	case grade == review.Sound:
		return "is sound."
	case v.MissedMate():
		return fmt.Sprintf("misses mate in %d.", v.BestScore.MateIn())
	case v.AllowedMate():
		return fmt.Sprintf("is %s: it leads to mate.", withArticle(grade))
	default:
		return fmt.Sprintf("is %s: %s's chances fall from %d%% to %d%%.",
			withArticle(grade), v.By().Title(), percent(v.BestScore), percent(v.PlayedScore))
	}
}

func withArticle(g review.Grade) string {
	if g == review.Inaccuracy {
		return "an " + g.String()
	}
	return "a " + g.String()
}

func percent(score search.Score) int { return int(100*eval.Expectation(float64(score)) + 0.5) }
