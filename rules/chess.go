package rules

import "errant/internal/game/board"

var chess = definition{
	name:    "chess",
	title:   "Orthodox Chess",
	goal:    "The usual game, with the usual knights.",
	aliases: []string{"standard", "normal", "orthodox", "fromposition"},
	minor:   Knight,
	royal:   King,
	begin:   beginOpen(board.Orthodox),
}
