package trainer

import (
	"fmt"
	"slices"

	"errant/puzzles"
	"errant/rules/text"
)

// Lines returns the mode that sets each line of a study's chapter. A line that is missed,
// or needs a hint, comes back a little later, until it is played without a fault.
func Lines(chapter string, lines []puzzles.Line) Mode {
	const linesBeforeRepeat = 2
	var order []int // of the lines, with their repeats
	for i := range lines {
		order = append(order, i)
	}
	missed := make([]bool, len(lines))
	known := 0
	set := 0 // how many exercises have been set
	progress := func() string { return fmt.Sprintf("%d of %s known", known, text.Count(len(lines), "line")) }

	return Mode{exercise: func(n int) *Exercise {
		if n == len(order) {
			return nil
		}
		line := order[n]
		e := &Exercise{
			Title:   fmt.Sprintf("%s, line %d of %d", chapter, line+1, len(lines)),
			Heading: progress(), NextLabel: "Next line", Line: true, Start: lines[line].Start,
		}
		if missed[line] {
			e.Title += ", again"
		}
		e.score = func(result puzzles.Result) {
			if result != puzzles.Solved {
				missed[line] = true
				e.Score = "This line will come back."
				e.Text = e.Score
				// The player may have gone back to this line, and exercises that are set cannot move.
				order = slices.Insert(order, min(max(n+1+linesBeforeRepeat, set), len(order)), line)
				return
			}
			known++
			e.Heading = progress()
			e.Score = progress()
			if n+1 == len(order) {
				e.NextLabel = "Finish"
			}
		}
		set = n + 1
		return e
	}}
}
