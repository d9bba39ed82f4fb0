package play

import (
	"fmt"
	"slices"
	"testing"

	"errant/rules"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// This monkey stays at the board and need not wait for curtains, so it gets
// further into a game than the one that roams all screens.
func TestAMonkeyAtTheBoardReachesOnlyLegalPositions(t *testing.T) {
	actions := 0
	for seed, start := range []struct {
		variant rules.Variant
		fen     string
	}{
		{rules.Ghostrider, ""},
		{rules.Ghostrider, "r3k2r/1P4P1/2g2g2/8/8/2G2G2/1p4p1/R3K2R w KQkq"},
		{rules.Peaceful, "4k2n/1P4P1/8/8/8/8/1p4p1/N3K3 w"},
		{rules.PeacefulEvent, ""},
		{rules.Knightmate, "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq"},
	} {
		t.Run(fmt.Sprint(start.variant, seed), func(t *testing.T) {
			onFakeClock(t, func(t *testing.T) {
				r := hotSeat(t, start.variant, start.fen)
				view := r.screen.current.state.View
				for monkey := uitest.NewMonkey(r.Driver, uint64(seed)); monkey.Events < 800; {
					monkey.Step(r.env.Width, r.env.Height)
					if r.Root.Top() != r.screen {
						r.Resize(80, 24)
						r.Press("esc")
					}
					if slices.Contains(r.Routes, ui.Route(ui.Home{})) { // it has left for the menu
						r.screen = open(t, r.env, newRecord(t, start.variant, start.fen), nil)
						r.Routes = nil
						r.env.Push(r.screen)
						r.Resize(80, 24)
					}
					r.liftCurtain()
					r.waitOutEnding()
					if r.screen.current.state.View == view {
						continue
					}
					view, actions = r.screen.current.state.View, actions+1
					if err := view.Setup().Validate(); err != nil && !start.variant.Hidden() {
						t.Fatalf("%s: %v", view.FEN(), err)
					}
				}
			})
		})
	}
	if actions < 100 {
		t.Errorf("the monkey changed the position only %d times", actions)
	}
}
