package ui

import (
	"errant/puzzles"
	"errant/rules"
)

// Trainer is the menu of puzzles and lessons, open at one game.
type Trainer struct{ Variant rules.Variant }

// Practice is the trainer on a player's own puzzles.
type Practice struct {
	Title   string
	Puzzles []puzzles.Puzzle
}

// Lessons is the list of a game's lessons.
type Lessons struct{ Variant rules.Variant }

func (Trainer) route()  {}
func (Practice) route() {}
func (Lessons) route()  {}

// Progress returns the player's progress in the puzzles, which is read when it
// is first wanted. If that fails, ProgressWarning says why.
func (e *Env) Progress() *puzzles.Progress {
	if e.progress == nil {
		e.progress, e.ProgressWarning = puzzles.OpenProgress(e.ProgressPath)
	}
	return e.progress
}
