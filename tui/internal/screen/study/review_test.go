package study

import (
	"testing"

	"errant/internal/play/study"
	"errant/rules"
	"errant/tui/internal/ui/uitest"
)

func review(t *testing.T, pgn string) (*uitest.Driver, *Screen) {
	t.Helper()
	d, screen := open(t, pgn, study.Review)
	d.Until("every turn is judged", func() bool {
		verdicts, turns := screen.study.Verdicts()
		return len(verdicts) == turns
	})
	return d, screen
}

const foolsMate = "1. f3 e5 2. g4 Qh4# 0-1"

func TestMistakeIsShownAndRetried(t *testing.T) {
	d, _ := review(t, foolsMate)
	d.Click("g4?")
	d.Want("it leads to mate", "Better was")
	d.Type("better\n")
	d.WantNo("Better was")

	d.Type("retry\n")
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
	d, _ := review(t, foolsMate)
	d.Click("g4?")
	d.Type("keep\n")
	d.Wait("Kept.")
}

func TestGhostriderShowsThePlayersOwnView(t *testing.T) {
	d, screen := review(t, "1. e4 Gc6 2. e5 Gxe5 3. d4 Gf3+ 4. f4 0-1")
	d.Press("end")
	d.Want("4. f4?", "Judged by what White could know")
	d.Type("retry\n")
	if view := screen.study.Board(); view.Ghosts(rules.Black) != 0 {
		t.Error("the board shows the enemy's ghosts")
	}
}

func TestEmptyGame(t *testing.T) {
	d, _ := review(t, `[Variant "knightmate"] 1-0`)
	d.Press("right", "down")
	d.Want("nothing to review")
}
