package compose

import (
	"math/rand/v2"
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
)

// A turn that takes nothing can be typed just as it is spoken.
func TestSpokenTurnsAreReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, variant := range []rules.Variant{rules.Peaceful, rules.Knightmate, rules.Ghostrider} {
		game := gametest.New(t, variant, "r3k2r/1P4p1/2n5/8/8/5N2/1p4P1/R3K2R w")
		if variant == rules.Knightmate {
			game = gametest.New(t, variant, "r3k2r/1P4p1/2m5/8/8/5M2/1p4P1/R3K2R w")
		}
		for range 12 {
			view := game.View(rules.SeatOf(game.ToAct()))
			actions := view.Actions()
			for _, action := range actions {
				words := view.Describe(action)
				if !action.HasMove() || action.Claim || action.Reveals != 0 || strings.Contains(words, "taking") {
					continue
				}
				notation := notationOf(words, variant, rules.InventorLetters)
				if got, err := view.Parse(notation, rules.InventorLetters); got != action {
					t.Fatalf("%s: %q became %q: %v", variant, words, notation, err)
				}
			}
			if len(actions) > 0 {
				if err := game.Apply(actions[random.IntN(len(actions))]); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
