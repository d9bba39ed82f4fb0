package cli

import (
	"strings"
	"testing"

	"errant/rules"
	"errant/saves"
)

func TestEveryGameIsDescribedOnTheCommandLine(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	for _, game := range rules.Games() {
		about := game.Description()
		playing := []string{about.Title}
		for _, move := range about.Moves {
			playing = append(playing, move.Meaning)
		}
		for _, c := range []struct {
			line, typed string
			want        []string
		}{
			{line: "--help", want: []string{about.Name, about.Goal}},
			{line: "__complete play " + about.Name[:1], want: []string{about.Title}},
			{line: "rules " + about.Name, want: []string{about.Title}},
			{line: "play " + about.Name + " --plain --level 1", typed: "help\n", want: playing},
			{line: "--plain", typed: "rules\n", want: []string{about.Title}},
		} {
			said := runLine(t, c.typed, strings.Fields(c.line)...)
			for _, want := range c.want {
				if !strings.Contains(said, want) {
					t.Errorf("errant %s, with %q typed, lacks %q:\n%s", c.line, c.typed, want, said)
				}
			}
		}
	}
}

func TestThePlainMenuStartsAndRemembersAFormOfAGame(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	said := runLine(t, "friend\n3\n1\n\ne4\nmenu\n", "--plain")
	if want := "Continue " + rules.PeacefulEvent.Title(); !strings.Contains(said, want) {
		t.Errorf("the menu lacks %q:\n%s", want, said)
	}
	settings, err := saves.LoadSettings(saves.SettingsPath())
	if err != nil || settings.Variant != rules.PeacefulEvent.String() {
		t.Errorf("the settings remember %q: %v", settings.Variant, err)
	}
}
