// Package gametest sets up games for the tests of other packages.
package gametest

import (
	"testing"

	"errant/rules"
	"errant/rules/catalog"
)

// New starts a game from a FEN, or from the usual position if that is empty,
// and plays some actions.
func New(t testing.TB, variant rules.Variant, fen string, actions ...string) *rules.Game {
	t.Helper()
	setup, err := variant.Start(), error(nil)
	if fen != "" {
		setup, err = rules.ParseFEN(variant, fen)
	}
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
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

// Register adds a variant for the length of a test, which must not be parallel.
// It has the pieces and the referee of a built-in one.
func Register(t testing.TB, playedAs rules.Variant, d catalog.Description) rules.Variant {
	base := catalog.Of(playedAs)
	d.PlayedAs, d.Movement, d.Hidden = base.PlayedAs, base.Movement, base.Hidden
	variant := rules.Variant(catalog.Len())
	t.Cleanup(catalog.Register(d))
	return variant
}

// RegisterJoust registers a game that no other code has heard of, and a form of it.
func RegisterJoust(t testing.TB) (game, form rules.Variant) {
	game = Register(t, rules.Knightmate, catalog.Description{
		Name: "joust", Title: "Joust", Goal: "Unhorse the other knight.", Place: 8,
		Moves: []catalog.Term{{Example: "tilt e5", Meaning: "lower the lance"}},
	})
	return game, Register(t, game, catalog.Description{
		Name: "joust-night", Title: "Joust at night", Goal: "The same, in the dark.", Place: 9,
		Form: catalog.Form{Of: "joust", Label: "By torchlight"},
	})
}
