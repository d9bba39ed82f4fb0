package movelist

import (
	"math/rand/v2"
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func drawn(l *List, width, height int) string {
	env := uitest.NewEnv()
	env.Width, env.Height = width, height
	c := ui.NewCanvas(env)
	l.Draw(c, c.Bounds())
	return c.String()
}

func wantDrawn(t *testing.T, l *List, width int, want ...string) {
	t.Helper()
	if got := drawn(l, width, len(want)); got != strings.Join(want, "\n") {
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

func TestFollowingAGameListsWhatStartingAfreshWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, variant := range rules.Games() {
		game := gametest.New(t, variant, "")
		var scrolledTo List
		for step := 0; step < 80 && !game.Outcome().Over(); step++ {
			actions := game.View(rules.SeatOf(game.ToAct())).Actions()
			if err := game.Apply(actions[random.IntN(len(actions))]); err != nil {
				t.Fatal(err)
			}
			if step%13 == 12 {
				game.TakeBack(game.Len() - 3)
			}
			letters, draft := []rules.Letters{rules.EngineLetters, rules.InventorLetters}[step/30%2], []string{"Nf3,...", "", "", "", ""}[step%5]
			var fresh List
			for _, l := range []*List{&scrolledTo, &fresh} {
				l.Follow(game.View(rules.WhiteSeat), letters, draft)
			}
			wantDrawn(t, &scrolledTo, 30, strings.Split(drawn(&fresh, 30, 6), "\n")...)
		}
	}
}

func TestVariationsStandUnderTheirMove(t *testing.T) {
	l := List{Current: 3}
	l.Set([]Move{
		{Number: 1, Text: "Nf3,e4", Glyph: "!", Commented: true},
		{Number: 1, Text: "d4", Depth: 1, Branches: true},
		{Number: 1, By: rules.Black, Text: "d5", Depth: 1},
		{Number: 1, By: rules.Black, Text: "f5", Depth: 2, Branches: true},
		{Number: 2, Text: "c4", Depth: 1},
		{Number: 1, By: rules.Black, Text: "e5"},
	})
	wantDrawn(t, &l, 30, "  1. Nf3, e4! *", " ├ 1.d4▸d5", " │├ 1...f5", " │ 2.c4", "  1. ...          e5")
	for rows, want := range map[int]int{-2: 0, -1: 1, 1: 4, 9: 6} {
		if got := l.PositionRowsAway(rows); got != want {
			t.Errorf("%d rows away is move %d, want %d", rows, got, want)
		}
	}
}
