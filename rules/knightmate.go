package rules

import (
	"errant/rules/board"
	"errant/rules/catalog"
)

var knightmate = definition{
	Description: catalog.Description{
		Name:     "knightmate",
		Title:    "Knightmate",
		Goal:     "Mate the royal knight. The kings are commoners.",
		Aliases:  []string{"knightmatechess"},
		Place:    3,
		Emblem:   board.E8,
		Movement: board.Knightmate,
	},
	minor: Commoner,
	royal: RoyalKnight,
	begin: beginOpen,
}
