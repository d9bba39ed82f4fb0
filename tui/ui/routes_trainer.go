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
	LeftOut error // why others of the same file are not among them
}

func (Trainer) route()  {}
func (Practice) route() {}
