package rules

import "errant/internal/game/board"

var knightmate = definition{
	name:    "knightmate",
	title:   "Knightmate",
	goal:    "Mate the royal knight. The kings are commoners.",
	aliases: []string{"knightmatechess"},
	minor:   Commoner,
	royal:   RoyalKnight,
	begin:   beginOpen(board.Knightmate),
}
