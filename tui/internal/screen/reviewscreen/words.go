package reviewscreen

import (
	"fmt"

	"errant/ai"
	"errant/rules"
)

func notation(v *ai.Verdict, action rules.Action, letters rules.Letters) string {
	return rules.ScreenNotation(v.Before.Notation(action, letters))
}

// label writes a turn with its number and mark, as in "12... Qh4??".
func label(v *ai.Verdict, letters rules.Letters) string {
	dots := [...]string{rules.White: ".", rules.Black: "..."}[v.By()]
	return fmt.Sprintf("%d%s %s%s", v.Before.MoveNumber(), dots, notation(v, v.Played, letters), v.Grade().Mark())
}

// judgement finishes a sentence that begins with the turn.
func judgement(v *ai.Verdict) string {
	switch grade := v.Grade(); {
	case v.Played == v.Best:
		return "is the best that the computer finds."
	case grade == ai.Sound:
		return "is sound."
	case v.MissedMate():
		return fmt.Sprintf("misses mate in %d.", v.BestScore.MateIn())
	case v.AllowedMate():
		return fmt.Sprintf("is %s: it leads to mate.", withArticle(grade))
	default:
		best, played := v.Chances()
		return fmt.Sprintf("is %s: %s's chances fall from %.0f%% to %.0f%%.", withArticle(grade), v.By().Title(), 100*best, 100*played)
	}
}

func withArticle(g ai.Grade) string {
	if g == ai.Inaccuracy {
		return "an " + g.String()
	}
	return "a " + g.String()
}
