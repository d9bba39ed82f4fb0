package movelist

import (
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/ui/uitest"
)

func wantDrawn(t *testing.T, l *List, width int, want ...string) {
	t.Helper()
	env := uitest.NewEnv()
	env.Width, env.Height = width, len(want)
	c := ui.NewCanvas(env)
	l.Draw(c, c.Bounds())
	if got := c.String(); got != strings.Join(want, "\n") {
		t.Errorf("got\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

func TestASeatsMovesInColumns(t *testing.T) {
	game := gametest.New(t, rules.Ghostrider, "", strings.Fields("e4 Gc6 a3 Ga5 a4 Gc4 Bb5")...)
	if err := game.Apply(rules.Action{Kind: rules.Block, Square: rules.SquareAt(2, 3)}); err != nil {
		t.Fatal(err)
	}
	var l List
	l.Follow(game.View(rules.WhiteSeat), rules.EngineLetters, "")
	wantDrawn(t, &l, 30, "  2. a3           G?", "  3. a4           G?", "  4. (Bb5)")
	l.Scroll(-5)
	wantDrawn(t, &l, 30, "  1. e4           G?", "  2. a3           G?")
	wantDrawn(t, &l, 12, " 3. a4", "    G?", " 4. (Bb5)")
}
