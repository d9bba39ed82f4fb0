package review

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"errant/ai"
	judging "errant/ai/review"
	"errant/rules"
)

// Describe says in whole sentences why a turn is marked, how it is refuted and what
// was better. Of a gamble it gives the odds and what was safer, and of a praised turn
// its merit. Each of these is a line, and ends with a line break.
func Describe(v judging.Verdict, letters rules.Letters) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s %s\n", v.Label(letters), v.Judgement())
	if v.Gamble.Exists() {
		fmt.Fprintf(&out, "Safer was %s.\n", v.Before.Notation(v.Best, letters))
	}
	if !v.IsMarked() {
		return out.String()
	}
	assumption := ""
	if ghosts := v.GhostAssumption(); ghosts != "" {
		assumption = ", " + ghosts
	}
	if turns := v.RefutationNotation(letters); len(turns) > 0 {
		fmt.Fprintf(&out, "Refutation%s: %s\n", assumption, strings.Join(turns, " "))
		assumption = ""
	}
	better := rules.ScreenNotation(v.Before.Notation(v.Best, letters))
	if turns := v.BestLineNotation(letters); len(turns) > 1 {
		better += ", and then " + strings.Join(turns[1:], " ") + assumption
	}
	fmt.Fprintf(&out, "Better was %s.", better)
	if from, to := math.Round(100*v.BestChances), math.Round(100*v.Chances); from > to {
		fmt.Fprintf(&out, " %s's chances fall from %.0f%% to %.0f%%.", v.By().Title(), from, to)
	}
	out.WriteString("\n")
	return out.String()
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
	Decisive    bool          `json:"decisive,omitempty"`
	Merit       judging.Merit `json:"merit,omitempty"`
	Reason      *string       `json:"reason,omitempty"` // empty, and not nil, for a mark without one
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
	summary, _ := r.Summary() // No turn is decisive until all are judged.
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
			Decisive:    slices.ContainsFunc(summary.Decisive, func(d judging.Verdict) bool { return d.Index == v.Index }),
			Merit:       v.Merit,
		}
		if v.Best == v.Played {
			report.Best = report.Played
		}
		if v.Gamble.Exists() {
			report.Gamble = reportGamble(v.Gamble)
			report.Gamble.Chance = toThreeDecimals(v.Gamble.Chance)
		}
		if v.IsMarked() || v.IsPraised() {
			report.Reason = &v.Reason
		}
		if v.IsMarked() {
			report.Refutation = v.RefutationNotation(letters)
			report.BestLine = v.BestLineNotation(letters)
			report.Placement = strings.Fields(v.Placement.String())
		}
		reports = append(reports, report)
	}
	return reports
}

func toThreeDecimals(x float64) float64 { return math.Round(1000*x) / 1000 }
