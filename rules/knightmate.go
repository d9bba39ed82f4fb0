package rules

import (
	"errant/rules/board"
)

var knightmate = Description{
	Name:     "knightmate",
	Title:    "Knightmate",
	Goal:     "Mate the royal knight. The kings are commoners.",
	Aliases:  []string{"knightmatechess"},
	Emblem:   board.E8,
	Movement: board.Knightmate,
	minor:    Commoner,
	royal:    RoyalKnight,
}
