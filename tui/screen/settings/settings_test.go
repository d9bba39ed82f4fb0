package settings

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errant/play/profile"
	"errant/saves"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func open(t *testing.T) (*uitest.Driver, *ui.Env) {
	t.Helper()
	t.Setenv("ERRANT_HOME", t.TempDir())
	env := uitest.EnvOf(profile.Load(), themes.Terminal{Depth: themes.TrueColor})
	return uitest.Show(t, env, New(env)), env
}

func saved(t *testing.T) saves.Settings {
	t.Helper()
	settings, err := saves.LoadSettings(saves.SettingsPath())
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestEveryOptionIsSavedAndReadBack(t *testing.T) {
	d, env := open(t)
	list := themes.Builtin()
	for _, c := range choices(list) {
		for i := range c.options {
			d.Press("right")
			want := c.options[(i+1)%len(c.options)].value
			if got := c.get(saved(t)); got != want || c.get(env.Settings.Settings) != want {
				t.Errorf("%s is %q in the file and %q in force, want %q", c.label, got, c.get(env.Settings.Settings), want)
			}
		}
		d.Press("down")
	}
}

func TestEachAutomaticSaysWhatItCameToAndWhy(t *testing.T) {
	tmux := terminal.PictureSupport{}
	sixel := terminal.PictureSupport{Possible: true, Sixel: true, Cell: terminal.CellSize{Width: 8, Height: 16}}
	for _, c := range []struct {
		environ       string
		support       terminal.PictureSupport
		width, height int
		row, is, why  string
	}{
		{"TERM=tmux-256color", tmux, 100, 28, "Pieces", "symbols", "91×29,"},
		{"TERM=tmux-256color", tmux, 91, 29, "Pieces", "drawn", "91×29."},
		{"TERM=tmux-256color", tmux, 80, 24, "Graphics", "off", "tmux"},
		{"TERM=tmux-256color", tmux, 80, 24, "Colours", "256", "COLORTERM"},
		{"TERM=tmux-256color", tmux, 80, 24, "Marks", "off", "enough"},
		{"TERM=xterm", sixel, 80, 24, "Pieces", "pictures", "picture:"},
		{"TERM=xterm", sixel, 80, 24, "Graphics", "Sixel", "says"},
		{"TERM=xterm", sixel, 80, 24, "Colours", "256", "promises 16"},
		{"TERM=xterm", terminal.PictureSupport{Possible: true, Sixel: true}, 80, 24, "Graphics", "off", "cells"},
		{"TERM=xterm", tmux, 80, 24, "Marks", "on", "16 colours"},
		{"TERM=xterm NO_COLOR=1", sixel, 80, 24, "Colours", "none", "NO_COLOR"},
		{"TERM=xterm NO_COLOR=1", sixel, 80, 24, "Graphics", "off", "Symbols,"},
		{"TERM=xterm LANG=C", tmux, 40, 16, "Text", "ASCII", "LANG"},
		{"TERM=xterm LANG=C", tmux, 40, 16, "Pieces", "letters", "ASCII,"},
	} {
		env := uitest.EnvOf(profile.Guest(), themes.Detect(strings.Fields(c.environ)))
		screen := New(env)
		d := uitest.Show(t, env, screen)
		d.Send(c.support)
		d.Resize(c.width, c.height)
		for range slices.IndexFunc(screen.choices, func(row choice) bool { return row.label == c.row }) {
			d.Press("down")
		}
		if !d.Shows(c.row+" ‹ auto: "+c.is+" ›") && !d.Shows(c.row+" < auto: "+c.is+" >") {
			t.Errorf("%s: %s is not %q in\n%s", c.environ, c.row, c.is, d.Text())
		}
		d.Want(c.why)
	}
}

func TestAChangeShowsAtOnce(t *testing.T) {
	d, _ := open(t)
	d.Want("♜")
	d.Click("Text")
	d.Press("left")
	d.Want("ASCII", "R N B Q K")
	d.WantNo("♜")
}

func TestThePickerPreviewsUntilKeptOrCancelled(t *testing.T) {
	d, env := open(t)
	form := d.Frame()
	d.Press("enter")
	d.Click("ocean")
	if env.Settings.Theme != "ocean" || saved(t).Theme != "" {
		t.Errorf("a preview left %q in force and %q saved", env.Settings.Theme, saved(t).Theme)
	}
	d.Press("esc")
	if d.Frame() != form {
		t.Errorf("cancelling left\n%s", d.Frame())
	}
	d.Press("enter")
	d.Click("ocean")
	d.Press("enter")
	d.Want("Settings", "ocean")
	if theme := saved(t).Theme; theme != "ocean" {
		t.Errorf("%q was saved", theme)
	}
}

func TestTheListStaysPutWhenAThemeChangesTheBoardsSize(t *testing.T) {
	d, _ := open(t)
	d.Resize(120, 40)
	d.Press("enter")
	d.Click("maple")
	first := d.Pointer
	d.Click("maple")
	if d.Pointer != first {
		t.Errorf("the row moved from %v to %v", first, d.Pointer)
	}
}

func TestAThemeCanBeMendedBesideThePicker(t *testing.T) {
	d, env := open(t)
	path := filepath.Join(env.Settings.ThemesDir(), "mine.toml")
	write(t, path, "[colors]\nlight = 'tan'")
	d.Press("enter")
	d.Want("mine.toml: line 2")
	write(t, path, "description = 'All my own'\n[colors]\nlight = '#a08060'")
	d.Press("r")
	d.Click("mine")
	d.Want("All my own")
}

func TestAChangeThatCannotBeSavedSaysSoAndHolds(t *testing.T) {
	d, env := open(t)
	write(t, saves.SettingsPath(), "version = 999")
	d.Press("left")
	d.Want("Not saved", "tournament")
	if env.Settings.Theme != "tournament" {
		t.Errorf("the theme is %q", env.Settings.Theme)
	}
}
