package rules_test

import (
	"fmt"
	"log"

	"errant/rules"
)

func Example() {
	game, err := rules.NewGame(rules.Ghostrider.Start())
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"e4", "Gc6", "e5", "Gxe5", "d4", "Gf3"} {
		view := game.View(rules.SeatOf(game.ToAct()))
		action, err := view.Parse(text, rules.EngineLetters)
		if err != nil {
			log.Fatal(err)
		}
		if err := game.Apply(action); err != nil {
			log.Fatal(err)
		}
	}

	white := game.View(rules.WhiteSeat)
	heard, _ := white.Last()
	fmt.Println(heard)
	for _, placement := range white.Tracker().Placements() {
		fmt.Println(placement)
	}
	// Output:
	// Black: a ghost moves. Ghost check.
	// d3 g8
	// f3 g8
}
