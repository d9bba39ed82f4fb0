package review

import (
	"fmt"
	"strings"

	"errant/ai/explain"
	"errant/rules"
)

// Label writes the turn with its number and mark, as in "12... Qh4??".
func (v *Verdict) Label(letters rules.Letters) string {
	dots := "."
	if v.By() == rules.Black {
		dots = "..."
	}
	turn := rules.ScreenNotation(v.Before.Notation(v.Played, letters))
	return fmt.Sprintf("%d%s %s%s", v.Before.MoveNumber(), dots, turn, v.Sign())
}

// Sign returns the mark of the turn's grade, "!?" for a gamble, or "!" for a merit.
func (v *Verdict) Sign() string {
	switch {
	case v.Gamble.Exists():
		return "!?"
	case v.IsPraised():
		return "!"
	default:
		return v.Grade().Mark()
	}
}

// Assessment names a marked or praised turn's grade or merit, as in "a blunder".
func (v *Verdict) Assessment() string {
	switch {
	case v.Merit == OnlyMove:
		return "the only good move"
	case v.Merit == Sacrifice:
		return "a sound sacrifice"
	case v.Grade() == Inaccuracy:
		return "an inaccuracy"
	default:
		return "a " + v.Grade().String()
	}
}

// GambleOdds says in a sentence what a gamble stands to win and lose.
func (v *Verdict) GambleOdds() string {
	return fmt.Sprintf("It wins the %v on %v if %s overlooks it (%.0f%% likely), and otherwise loses the ghost.",
		v.Gamble.Victim, v.Gamble.Target, v.By().Other().Title(), 100*v.Gamble.Chance)
}

// Judgement completes a sentence that begins with the turn, such as "is a
// blunder.", and adds the reason.
func (v *Verdict) Judgement() string {
	switch {
	case v.Gamble.Exists():
		return "is a gamble. " + v.GambleOdds()
	case v.IsMarked() || v.IsPraised():
		return strings.TrimSpace("is " + v.Assessment() + ". " + v.Reason)
	case v.Played == v.Best:
		return "is the best that the computer finds."
	default:
		return "is sound."
	}
}

// RefutationNotation lists the turns that follow a marked one, in record notation.
func (v *Verdict) RefutationNotation(letters rules.Letters) []string {
	turns := turnsInNotation(v.RefutationGame(), letters)
	if len(turns) == 0 {
		return turns
	}
	return turns[1:] // The first is the marked turn itself.
}

// BestLineNotation lists the turns of the best play in place of a marked turn, in record notation.
func (v *Verdict) BestLineNotation(letters rules.Letters) []string {
	if len(v.BestLine) == 0 {
		return []string{v.Before.Notation(v.Best, letters)}
	}
	return turnsInNotation(v.BestGame(), letters)
}

// GhostAssumption says where the verdict's lines assume the enemy's ghosts to be,
// as in "with Black's ghosts on b8 and f6". It is empty if they assume none.
func (v *Verdict) GhostAssumption() string {
	if v.Placement == 0 {
		return ""
	}
	return explain.WithGhostsOn(v.By().Other(), v.Placement)
}

// turnsInNotation lists a game's turns. A nil game gives an empty list that is
// not nil, so that JSON has [] for it.
func turnsInNotation(game *rules.Game, letters rules.Letters) []string {
	turns := []string{}
	if game == nil {
		return turns
	}
	for i := range game.Len() {
		if game.Entry(i).Action.Kind == rules.Play {
			turns = append(turns, RecordNotation(game, i, letters))
		}
	}
	return turns
}

// RecordNotation writes a game's i-th action as its record does. In Ghostrider that
// tells more than its player's view would, such as that it took a hidden ghost or mated.
func RecordNotation(game *rules.Game, i int, letters rules.Letters) string {
	if game.Variant().Hidden() {
		return game.Entry(i).Text
	}
	return game.ViewAt(i, rules.Public).Notation(game.Entry(i).Action, letters)
}
