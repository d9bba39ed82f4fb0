package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	judging "errant/ai/review"
	"errant/rules"
	"errant/rules/text"
)

// maxSummaryTurns is the most turns that a summary names under one heading.
const maxSummaryTurns = 3

// A Summary is what a complete review says of the whole game.
type Summary struct {
	// Sides has each side that played a turn, White first.
	Sides []SideSummary
	// Decisive has the few mistakes that mattered most, and WellPlayed the best of the
	// turns that have a merit. Both are in the order of the game.
	Decisive, WellPlayed []judging.Verdict
	// Finished is true if the game has a result.
	Finished bool
}

// A SideSummary is a side's accuracy, from 0 to 100, and the counts of its marks.
type SideSummary struct {
	Side     rules.Color
	Accuracy float64
	Marks
}

// Marks counts one side's turns of each grade.
type Marks struct{ Blunders, Mistakes, Inaccuracies int }

// A Section is a part of a summary in words. The first has no heading.
type Section struct {
	Heading string
	Items   []Item
}

// An Item is a sentence or two of a summary.
type Item struct {
	Text string
	// Verdict is on the turn that the text is about, or nil if it is about none.
	Verdict *judging.Verdict
}

// Summary sums the game up. It reports false until every turn has been judged.
func (r *Review) Summary() (Summary, bool) {
	verdicts := r.Verdicts()
	if len(verdicts) < len(r.turns) {
		return Summary{}, false
	}
	s := Summary{Decisive: decisiveTurns(verdicts, r.outcome), WellPlayed: wellPlayedTurns(verdicts), Finished: r.outcome.Over()}
	for _, side := range []rules.Color{rules.White, rules.Black} {
		if accuracy, played := r.Accuracy(side); played {
			s.Sides = append(s.Sides, SideSummary{Side: side, Accuracy: accuracy, Marks: r.Marks(side)})
		}
	}
	return s, true
}

// Marks counts a side's marked turns, among those that have been judged.
func (r *Review) Marks(side rules.Color) Marks {
	var counts [judging.Blunder + 1]int
	for _, v := range r.Verdicts() {
		if v.By() == side {
			counts[v.Grade()]++
		}
	}
	return Marks{Blunders: counts[judging.Blunder], Mistakes: counts[judging.Mistake], Inaccuracies: counts[judging.Inaccuracy]}
}

// decisiveTurns picks the mistakes that gave away most. They include the loser's last
// marked turn in a position that could still be held, even if that is only an inaccuracy.
func decisiveTurns(verdicts []judging.Verdict, outcome rules.Outcome) []judging.Verdict {
	const holdable = 0.35
	lastChance := -1 // the index of that turn's action
	if winner, won := outcome.Winner(); won {
		for _, v := range verdicts {
			if v.By() != winner && v.BestChances >= holdable {
				lastChance = -1
				if v.IsMarked() {
					lastChance = v.Index
				}
			}
		}
	}
	weight := func(v judging.Verdict) float64 {
		if v.Index == lastChance {
			return 1 + v.Loss()
		}
		return v.Loss()
	}
	candidates := slices.DeleteFunc(slices.Clone(verdicts), func(v judging.Verdict) bool { return !v.IsMistake() && v.Index != lastChance })
	return heaviest(candidates, weight)
}

// wellPlayedTurns picks among the turns that have a merit, the sacrifices first.
func wellPlayedTurns(verdicts []judging.Verdict) []judging.Verdict {
	candidates := slices.DeleteFunc(slices.Clone(verdicts), func(v judging.Verdict) bool { return !v.IsPraised() })
	return heaviest(candidates, func(v judging.Verdict) float64 {
		if v.Merit == judging.Sacrifice {
			return 1 + v.Chances
		}
		return v.Chances
	})
}

// heaviest returns the few verdicts of the greatest weight, in the order of the game.
func heaviest(verdicts []judging.Verdict, weight func(judging.Verdict) float64) []judging.Verdict {
	slices.SortStableFunc(verdicts, func(a, b judging.Verdict) int { return cmp.Compare(weight(b), weight(a)) })
	verdicts = verdicts[:min(len(verdicts), maxSummaryTurns)]
	slices.SortFunc(verdicts, func(a, b judging.Verdict) int { return cmp.Compare(a.Index, b.Index) })
	return verdicts
}

// Sections puts the summary into words.
func (s Summary) Sections(letters rules.Letters) []Section {
	if len(s.Sides) == 0 {
		return []Section{{Items: []Item{{Text: "No turn was played."}}}}
	}
	var sides Section
	for _, side := range s.Sides {
		sides.Items = append(sides.Items, Item{Text: side.String()})
	}

	decisive := Section{Heading: "What mattered most"}
	if s.Finished {
		decisive.Heading = "What decided the game"
	}
	for _, v := range s.Decisive {
		decisive.Items = append(decisive.Items, Item{Text: v.Label(letters) + " " + changeOfStanding(&v), Verdict: &v})
	}
	if len(decisive.Items) == 0 {
		decisive.Items = []Item{{Text: "No single mistake."}}
	}
	if len(s.WellPlayed) == 0 {
		return []Section{sides, decisive}
	}

	wellPlayed := Section{Heading: "Well played"}
	for _, v := range s.WellPlayed {
		wellPlayed.Items = append(wellPlayed.Items, Item{Text: v.Label(letters) + " was " + v.Assessment() + ".", Verdict: &v})
	}
	return []Section{sides, decisive, wellPlayed}
}

// Lines returns sections as plain lines: each heading, and then its items.
func Lines(sections []Section) (lines []string) {
	for _, section := range sections {
		if section.Heading != "" {
			lines = append(lines, section.Heading+":")
		}
		for _, item := range section.Items {
			lines = append(lines, item.Text)
		}
	}
	return lines
}

// Text is the summary's lines, each of which ends with a line break.
func (s Summary) Text(letters rules.Letters) string {
	return strings.Join(Lines(s.Sections(letters)), "\n") + "\n"
}

// String gives the accuracy and the marks in a sentence.
func (s SideSummary) String() string {
	return fmt.Sprintf("%s: accuracy %.0f%%, with %s.", s.Side.Title(), s.Accuracy, cmp.Or(text.List(s.Words(), "and"), "no mistakes"))
}

// Words gives the counts that are not zero, as in "2 blunders", the worst grade first.
func (m Marks) Words() (counts []string) {
	if m.Blunders > 0 {
		counts = append(counts, text.Count(m.Blunders, "blunder"))
	}
	if m.Mistakes > 0 {
		counts = append(counts, text.Count(m.Mistakes, "mistake"))
	}
	if m.Inaccuracies == 1 {
		counts = append(counts, "1 inaccuracy")
	} else if m.Inaccuracies > 1 {
		counts = append(counts, fmt.Sprint(m.Inaccuracies, " inaccuracies"))
	}
	return counts
}

// changeOfStanding completes a sentence that begins with a marked turn.
func changeOfStanding(v *judging.Verdict) string {
	player := v.By().Title()
	before, after := standing(v.BestChances), standing(v.Chances)
	if before == after {
		return fmt.Sprintf("cut %s's chances from %.0f%% to %.0f%%.", player, 100*v.BestChances, 100*v.Chances)
	}
	return fmt.Sprintf("took %s from %s (%.0f%%) to %s (%.0f%%).", player, before, 100*v.BestChances, after, 100*v.Chances)
}

// standing is the word for a player's chances.
func standing(chances float64) string {
	switch {
	case chances >= 0.8:
		return "winning"
	case chances >= 0.6:
		return "better"
	case chances > 0.4:
		return "level"
	case chances > 0.2:
		return "worse"
	default:
		return "losing"
	}
}
