package tui

import (
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/rules/catalog"
	"errant/themes"
	"errant/tui/ui"
)

func TestARegisteredVariantAppearsOnTheScreens(t *testing.T) {
	joust, _ := gametest.RegisterJoust(t)
	about := catalog.Of(joust)
	s := newStage(t, themes.Terminal{}, [2]string{"Ann", "Bo"})
	s.env.Settings.Opponent = "human"

	d := s.show(ui.Home{})
	d.Click(about.Title)
	d.Want("New game", about.Title, about.Goal, "From move one")
	d.Press("ctrl+r")
	d.Want("The rules of "+about.Title, about.Moves[0].Meaning)
	d.Press("esc", "down", "right")
	d.Want("By torchlight")
	d.Press("left", "enter")
	d.Type("e4\n")
	d.Want(about.Title, "e4")
	d.Press("?")
	d.Want(about.Moves[0].Example, about.Moves[0].Meaning)

	d = s.show(ui.Rules{Variant: rules.Games()[0]}, "left")
	d.Want("The rules of " + about.Title)

	d = s.lobby("Create a game")
	d.Press("left", "enter")
	d.Want("Waiting for an opponent", about.Title)
}
