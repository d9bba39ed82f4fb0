package cli

import (
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules/catalog"
	"errant/saves"
)

func TestARegisteredVariantAppearsOnTheCommandLine(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	joust, form := gametest.RegisterJoust(t)
	about := catalog.Of(joust)
	for _, c := range []struct {
		line, typed string
		want        []string
	}{
		{"--help", "", []string{about.Name, about.Goal, form.String()}},
		{"__complete play j", "", []string{about.Title, form.Title()}},
		{"rules joust", "", []string{about.Title, about.Moves[0].Meaning}},
		{"perft joust 1", "", []string{"18"}},
		{"uci", "uci\n", []string{"var joust"}},
		{"play joust --plain --level 1", "e4\nhelp\n", []string{about.Title, "Black: ", about.Moves[0].Meaning}},
		{"--plain", "rules\njoust\n", []string{"4, Joust.", about.Moves[0].Meaning}},
		{"--plain", "new\nnight\nfriend\n\ne4\nmenu\n", []string{"4, Joust.", "Continue " + form.Title()}},
	} {
		said := runLine(t, c.typed, strings.Fields(c.line)...)
		for _, want := range c.want {
			if !strings.Contains(said, want) {
				t.Errorf("errant %s, with %q typed, lacks %q:\n%s", c.line, c.typed, want, said)
			}
		}
	}
	if settings, err := saves.LoadSettings(saves.SettingsPath()); err != nil || settings.Variant != form.String() {
		t.Errorf("the settings remember %q: %v", settings.Variant, err)
	}
}
