package review

import (
	"fmt"
	"math"
	"strings"

	"errant/ai"
	judging "errant/ai/review"
	"errant/rules"
	"errant/rules/text"
)

// Describe says in whole sentences why a turn is marked, how it is refuted and
// what was better. Of a gamble it gives the odds, and what was safer. Each of these
// is a line, and ends with a line break.
func Describe(v judging.Verdict, letters rules.Letters) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s %s\n", v.Label(letters), v.Judgement())
	if v.Gamble.Exists() {
		fmt.Fprintf(&out, "Safer was %s.\n", v.Before.Notation(v.Best, letters))
		return out.String()
	}
	if turns := v.RefutationNotation(letters); len(turns) > 0 {
		heading := "Refutation"
		if assumption := v.GhostAssumption(); assumption != "" {
			heading += ", " + assumption
		}
		fmt.Fprintf(&out, "%s: %s\n", heading, strings.Join(turns, " "))
	}
	better := rules.ScreenNotation(v.Before.Notation(v.Best, letters))
	if turns := v.BestLineNotation(letters); len(turns) > 1 {
		better += ", and then " + strings.Join(turns[1:], " ")
	}
	fmt.Fprintf(&out, "Better was %s. %s's chances fall from %.0f%% to %.0f%%.\n", better, v.By().Title(), 100*v.BestChances, 100*v.Chances)
	return out.String()
}

// Summary gives a side's accuracy and counts its marks, in a sentence. It is empty
// until all that side's turns have been judged.
func (r *Review) Summary(side rules.Color) string {
	accuracy, known := r.Accuracy(side)
	if !known {
		return ""
	}
	var counts [judging.Blunder + 1]int
	for _, v := range r.Verdicts() {
		if v.By() == side {
			counts[v.Grade()]++
		}
	}
	inaccuracies := fmt.Sprint(counts[judging.Inaccuracy], " inaccuracies")
	if counts[judging.Inaccuracy] == 1 {
		inaccuracies = "1 inaccuracy"
	}
	return fmt.Sprintf("%s: accuracy %.0f%%, with %s, %s and %s.", side.Title(), accuracy,
		inaccuracies, text.Count(counts[judging.Mistake], "mistake"), text.Count(counts[judging.Blunder], "blunder"))
}

// A TurnReport is a verdict as `errant review --json` prints it.
type TurnReport struct {
	Game        int           `json:"game"`
	Move        int           `json:"move"`
	Side        string        `json:"side"`
	Played      string        `json:"played"`
	Best        string        `json:"best"`
	Mark        string        `json:"mark"`
	Chances     float64       `json:"chances"`
	BestChances float64       `json:"best_chances"`
	Accuracy    float64       `json:"accuracy"`
	Reason      string        `json:"reason,omitempty"`
	Refutation  []string      `json:"refutation,omitzero"`
	BestLine    []string      `json:"best_line,omitzero"`
	Placement   []string      `json:"placement,omitempty"`
	Gamble      *GambleReport `json:"gamble,omitempty"`
}

// A GambleReport is the odds of a gamble, as they are printed and cached.
type GambleReport struct {
	Chance float64 `json:"chance"` // that the enemy overlooks the ghost
	Victim string  `json:"victim"`
	Target string  `json:"target"` // the victim's square
}

// reportGamble returns nil for a turn that is no gamble.
func reportGamble(g ai.Gamble) *GambleReport {
	if !g.Exists() {
		return nil
	}
	return &GambleReport{Chance: g.Chance, Victim: g.Victim.String(), Target: g.Target.String()}
}

// TurnReports returns a report for each verdict so far. The game is the one under
// review, and gameNumber is its place in its file.
func (r *Review) TurnReports(game *rules.Game, gameNumber int, letters rules.Letters) []TurnReport {
	var accuracies [2]float64
	for _, side := range []rules.Color{rules.White, rules.Black} {
		accuracies[side], _ = r.Accuracy(side) // It is 0 while it is unknown.
	}
	var reports []TurnReport
	for _, v := range r.Verdicts() {
		report := TurnReport{
			Game:        gameNumber,
			Move:        v.Before.MoveNumber(),
			Side:        v.By().String(),
			Played:      judging.RecordNotation(game, v.Index, letters),
			Best:        v.Before.Notation(v.Best, letters),
			Mark:        v.Grade().Mark(),
			Chances:     toThreeDecimals(v.Chances),
			BestChances: toThreeDecimals(v.BestChances),
			Accuracy:    math.Round(accuracies[v.By()]),
		}
		if v.Best == v.Played {
			report.Best = report.Played
		}
		if v.Gamble.Exists() {
			report.Gamble = reportGamble(v.Gamble)
			report.Gamble.Chance = toThreeDecimals(v.Gamble.Chance)
		}
		if v.IsMarked() {
			report.Reason = v.Reason
			report.Refutation = v.RefutationNotation(letters)
			report.BestLine = v.BestLineNotation(letters)
			report.Placement = strings.Fields(v.Placement.String())
		}
		reports = append(reports, report)
	}
	return reports
}

func toThreeDecimals(x float64) float64 { return math.Round(1000*x) / 1000 }
