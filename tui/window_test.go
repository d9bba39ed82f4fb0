package tui

import (
	"testing"

	"errant/rules"
	"errant/themes"
	"errant/tui/ui"
)

func TestAPuzzleNamesItselfInTheWindowTitle(t *testing.T) {
	d := newTestHome(t, themes.Terminal{}, [2]string{}).show(ui.Trainer{Variant: rules.Knightmate}, "enter")
	d.Wait("> ")
	if got, want := d.Root.Window().Title, "Rated puzzles · Knightmate · errant"; got != want {
		t.Errorf("the title is %q, want %q", got, want)
	}
}
