package tui

import (
	"testing"

	"errant/rules"
	"errant/themes"
	"errant/tui/ui"
)

func TestEveryGameIsDescribedOnTheScreens(t *testing.T) {
	for _, game := range rules.Games() {
		about := game.Description()
		s := newTestHome(t, themes.Terminal{}, [2]string{"Ann", "Bo"})
		d := s.show(ui.Home{}, "down")
		d.Want(about.Title)
		d = s.show(ui.NewGame{Setup: game.Start()})
		d.Want("New game", about.Title)
		d.Press("ctrl+r")
		d.Want("The rules of " + about.Title)
		d.Press("esc", "enter", "?")
		for _, move := range about.Moves {
			d.Want(move.Example)
		}
	}
}
