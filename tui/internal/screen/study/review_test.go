package reviewscreen

import (
	"strings"
	"testing"

	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/ui/uitest"
)

func open(t *testing.T, pgn string) (*uitest.Driver, *Screen) {
	t.Helper()
	for record, err := range saves.Read(strings.NewReader(pgn), saves.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		env := uitest.NewEnv()
		screen := New(env, ui.Review{Record: record})
		d := uitest.Show(t, env, screen)
		d.Until("every turn is judged", func() bool { return len(screen.verdicts) == screen.turns })
		return d, screen
	}
	t.Fatal("no game")
	return nil, nil
}

const foolsMate = "1. f3 e5 2. g4 Qh4# 0-1"

func TestMistakeIsShownAndRetried(t *testing.T) {
	d, _ := open(t, foolsMate)
	d.Click("2. g4?")
	d.Want("it leads to mate", "Better was")
	d.Press("b")
	d.WantNo("Better was")

	d.Press("r")
	d.Type("g4\n")
	d.Want("Your tries", "g4 is a")
	d.Type("Nc3\n")
	d.Until("the try is judged", func() bool { return d.Shows("2. Nc3") })
	d.WantNo("2. Nc3??", "leads to mate")
	d.Press("esc")
	d.Press("right")
	d.Want("Qh4# is the best")
}

func TestMistakeIsKeptAsPuzzle(t *testing.T) {
	d, _ := open(t, foolsMate)
	d.Click("2. g4?")
	d.Press("k")
	d.Wait("Kept.")
}

func TestGhostriderShowsThePlayersOwnView(t *testing.T) {
	d, screen := open(t, "1. e4 Gc6 2. e5 Gxe5 3. d4 Gf3+ 4. f4 0-1")
	d.Press("end")
	d.Want("4. f4?", "Judged by what White could know")
	if view := screen.current().Before; view.Ghosts(view.Turn().Other()) != 0 {
		t.Error("the board shows the enemy's ghosts")
	}
}

func TestEmptyGame(t *testing.T) {
	d, _ := open(t, `[Variant "knightmate"] 1-0`)
	d.Press("right", "down", "r", "k")
	d.Want("nothing to review")
}
