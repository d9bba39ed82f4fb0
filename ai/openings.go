package ai

import (
	"errant/ai/book"
	"errant/ai/search"
	"errant/rules"
)

// Openings lists the opening book's turns in a view's position, the best first,
// each with the book's main line after it. It is nil out of the book, and in a
// game that has none.
func Openings(v *rules.View) (lines []Line) {
	if v.Variant().Hidden() || v.Outcome().Over() {
		return nil
	}
	p := v.Position()
	if entry := book.Find(&p); entry != nil {
		for _, turn := range entry.Turns {
			lines = append(lines, lineOf(p, search.Variation{Line: turn.MainLine(), Score: turn.Score}))
		}
	}
	return lines
}
