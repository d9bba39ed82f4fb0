package ui_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"errant/play/profile"
	"errant/themes"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func colourEnv() *ui.Env {
	return uitest.EnvOf(profile.Guest(), themes.Terminal{Depth: themes.TrueColor})
}

func TestNothingDrawnLeavesTheWindow(t *testing.T) {
	env := colourEnv()
	words := rapid.SliceOf(rapid.SampledFrom([]string{"a", "knight ", "騎士", "é", "♟\ufe0e", "\n", "\t", "👻"}))
	rapid.Check(t, func(t *rapid.T) {
		env.Width, env.Height = rapid.IntRange(1, 30).Draw(t, "width"), rapid.IntRange(1, 3).Draw(t, "height")
		c := ui.NewCanvas(env)
		for range 8 {
			text := env.Styles.Selected.Render(strings.Join(words.Draw(t, "text"), ""))
			c.Put(rapid.IntRange(-9, 35).Draw(t, "x"), rapid.IntRange(-1, 3).Draw(t, "y"), text)
		}
		lines := strings.Split(c.String(), "\n")
		if len(lines) != env.Height || slices.ContainsFunc(lines, func(line string) bool { return ui.Width(line) > env.Width }) {
			t.Fatalf("overflow: %q", lines)
		}
	})
}

func TestLaterDrawingCoversEarlier(t *testing.T) {
	env := uitest.NewEnv()
	env.Width, env.Height = 10, 2
	c := ui.NewCanvas(env)
	c.Put(0, 0, "abcdefghijkl")
	c.Put(3, 0, "XY")
	c.Put(0, 1, "騎士騎士")
	c.Put(3, 1, "XY")
	if got, want := c.String(), "abcXYfghij\n騎 XY 士"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnASCIITerminalGetsStandIns(t *testing.T) {
	env := uitest.EnvOf(profile.Guest(), themes.Terminal{ASCII: true})
	d := uitest.Show(t, env, &probe{draw: func(c *ui.Canvas) {
		c.Page("✓ ✗ ▶ …", ui.UpDown, ui.Back)
		ui.Notice("Title", "Text").Draw(c, c.Bounds())
	}})
	if strings.ContainsFunc(d.Frame(), func(r rune) bool { return r > unicode.MaxASCII || r == '\x1b' }) {
		t.Errorf("not plain ASCII:\n%s", d.Frame())
	}
}

// The global renderer sees no terminal in a test, and so has no colour.
func TestStylesFollowTheRendererPassedIn(t *testing.T) {
	if text := colourEnv().Styles.Accent.Render("x"); !strings.Contains(text, "38;2;") {
		t.Errorf("no true colour in %q", text)
	}
}

func TestWrap(t *testing.T) {
	got := ui.Wrap("castle O-O-O now\n\nabcdefghijklm 騎士騎士騎士", 10)
	want := []string{"castle", "O-O-O now", "", "abcdefghij", "klm", "騎士騎士騎", "士"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSentence(t *testing.T) {
	for clause, want := range map[string]string{
		"knights cannot be captured here": "Knights cannot be captured here.",
		"b4 is empty":                     "b4 is empty.",
		"games/a.pgn is damaged!":         "games/a.pgn is damaged!",
	} {
		if got := ui.Sentence(clause); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
