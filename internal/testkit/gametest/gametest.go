// Package gametest sets up games for the tests of other packages.
package gametest

import (
	"testing"

	"errant/rules"
)

// New starts a game from a FEN, or from the usual position if fen is empty, and plays
// some actions.
func New(t testing.TB, variant rules.Variant, fen string, actions ...string) *rules.Game {
	t.Helper()
	setup := variant.Start()
	if fen != "" {
		var err error
		setup, _, err = rules.ReadFEN(variant, fen)
		if err != nil {
			t.Fatalf("%s: %v", fen, err)
		}
	}
	game, err := rules.NewGame(setup)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	for _, text := range actions {
		if err := game.Apply(Parse(t, game, text)); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return game
}

// Parse reads the next action of a game.
func Parse(t testing.TB, game *rules.Game, text string) rules.Action {
	t.Helper()
	action, err := game.Parse(text, rules.EngineLetters)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return action
}

// ToAct returns the view of the side that must act.
func ToAct(game *rules.Game) *rules.View { return game.View(rules.SeatOf(game.ToAct())) }
