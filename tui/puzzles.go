package tui

import (
	"errant/puzzles"
	"errant/rules"
	"errant/tui/ui"
)

// WithTrainer starts on a game's menu of puzzles and lessons.
func WithTrainer(variant rules.Variant) Option {
	return func(c *config) { c.start = ui.Trainer{Variant: variant} }
}

// WithPuzzles starts the trainer on these puzzles, in order, under a title.
func WithPuzzles(title string, list []puzzles.Puzzle) Option { return WithPuzzleFile(title, list, nil) }

// WithPuzzleFile is [WithPuzzles] for what [puzzles.Read] returns. It first tells
// of the records that were left out, if there were any.
func WithPuzzleFile(title string, list []puzzles.Puzzle, leftOut error) Option {
	return func(c *config) { c.start = ui.Practice{Title: title, Puzzles: list, LeftOut: leftOut} }
}
