package library

import (
	"cmp"
	"fmt"

	"errant/rules"
	"errant/saves"
)

// Player names one of the players.
func Player(players [2]saves.Player, color rules.Color) string {
	player := players[color]
	switch {
	case player.IsComputer():
		return cmp.Or(player.Name, fmt.Sprint("Computer, level ", player.Level))
	case players[color.Other()].IsComputer():
		return cmp.Or(player.Name, "You")
	default:
		return cmp.Or(player.Name, color.Title())
	}
}

// Players names both players, White first.
func Players(players [2]saves.Player) string {
	return Player(players, rules.White) + " - " + Player(players, rules.Black)
}

// Progress returns the result, or how far an unfinished game has come.
func Progress(game saves.Summary) string {
	if game.Outcome.Over() {
		return game.Outcome.Result.String()
	}
	return fmt.Sprintf("move %d", game.MoveNumber)
}

// Sentence says which game it is and how it stands.
func Sentence(game saves.Summary) string {
	if game.Outcome.Over() {
		return fmt.Sprintf("%s. %s.", game.Variant.Title(), game.Outcome)
	}
	return fmt.Sprintf("%s. Unfinished, at move %d.", game.Variant.Title(), game.MoveNumber)
}
