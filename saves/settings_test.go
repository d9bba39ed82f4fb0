package saves

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"errant/rules/text"
)

func fileWith(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func contentOf(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestErrantHomeReplacesBothFolders(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ERRANT_HOME", home)
	if SettingsPath() != filepath.Join(home, "settings.toml") || GamesDir() != filepath.Join(home, "games") {
		t.Errorf("got %s and %s", SettingsPath(), GamesDir())
	}
}

func TestANewSettingsFileIsCommented(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config", "settings.toml")
	want, err := LoadSettings(path)
	if err != nil || want != DefaultSettings() {
		t.Fatalf("a missing file gave %+v, %v", want, err)
	}
	change := func(s *Settings) { s.Name, s.Tracker, s.Level = `Jo "$1" \ # é`, false, 8 }
	if err := UpdateSettings(path, change); err != nil {
		t.Fatal(err)
	}
	change(&want)
	if got, err := LoadSettings(path); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	if got := contentOf(t, path); strings.Count(got, "\n\n# ") != len(want.options())+1 {
		t.Errorf("not every line has its comment:\n%s", got)
	}
}

func TestUpdateKeepsWhatTheUserWrote(t *testing.T) {
	path := fileWith(t, "settings.toml", "\ufeff# mine: level = 1\r\n  level=5 # hard\r\n'name' = '''Jo\r\n'''\r\ncolors = 256\r\nside = \"Black\"")
	if err := UpdateSettings(path, func(s *Settings) { s.Level, s.Name, s.Guest = 6, "Al", "Bo" }); err != nil {
		t.Fatal(err)
	}
	want := "# mine: level = 1\n  level=6 # hard\n'name' = \"Al\"\ncolors = 256\nside = \"Black\"\n\n# The other player's name in hot-seat games.\nguest = \"Bo\"\n"
	if got := contentOf(t, path); got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestSettingsFromAWordProcessor(t *testing.T) {
	if got, err := LoadSettings(fileWith(t, "settings.toml", "name\u00a0= “Al”\n")); err != nil || got.Name != "Al" {
		t.Errorf("got %q, %v", got.Name, err)
	}
}

func TestUpdatesFromSeveralCopiesMerge(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	want := DefaultSettings()
	var group sync.WaitGroup
	for _, change := range []func(*Settings){
		func(s *Settings) { s.Name = "Al" }, func(s *Settings) { s.Level = 7 }, func(s *Settings) { s.Pieces = "letters" },
	} {
		change(&want)
		group.Go(func() {
			if err := UpdateSettings(path, change); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got, err := LoadSettings(path); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDamagedSettingsAreReportedAndKept(t *testing.T) {
	for line, want := range map[string]string{
		"theme = dusk":      "line 2: ",
		"level = 9":         `level must be a number from 1 to 8, not "9"`,
		`pieces = "wooden"`: `"glyphs" or "letters", not "wooden"`,
		"tracker = 7":       "true or false",
		"guest = 7":         "text in quotes",
		`thme = "dusk"`:     `no setting "thme"`,
		`name = "again"`:    "name",
		"version = 2":       "newer errant",
	} {
		content := "name = \"Al\"\n" + line + "\nside = \"black\"\n"
		path := fileWith(t, "settings.toml", content)
		got, err := LoadSettings(path)
		if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want the file's name and %s", line, err, want)
		}
		if got.Name == "" || got.Side != "black" || got.Level != DefaultSettings().Level {
			t.Errorf("%s: the rest did not load: %+v", line, got)
		}
		err = UpdateSettings(path, func(s *Settings) { s.Level = 1 })
		if err == nil || contentOf(t, path) != content || errors.Is(err, ErrNewerFormat) != (line == "version = 2") {
			t.Errorf("%s: the update gave %v and left %q", line, err, contentOf(t, path))
		}
	}
}

func TestAnInvalidChangeIsNotWritten(t *testing.T) {
	path := fileWith(t, "settings.toml", "level = 2\n")
	if err := UpdateSettings(path, func(s *Settings) { s.Level = 99 }); err == nil || contentOf(t, path) != "level = 2\n" {
		t.Errorf("got %v and %q", err, contentOf(t, path))
	}
}

func TestVersionOneSettingsStillLoad(t *testing.T) {
	want := DefaultSettings()
	want.Theme, want.Pieces, want.Colors, want.Charset, want.Letters, want.Tracker = "dusk", "letters", "256", "ascii", "engine", false
	want.Name, want.Guest, want.Variant, want.Opponent, want.Side, want.Level, want.Clock = "José", "Ada", "knightmate", "human", "random", 6, "5+3"
	if got, err := LoadSettings(filepath.Join("..", "testdata", "v1", "settings.toml")); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

// FuzzSettings checks that any file gives usable settings, and that a file
// which loads can be changed in one line without harm to the others.
func FuzzSettings(f *testing.F) {
	f.Add(formatSettings(DefaultSettings()), "Al")
	f.Add("'name' = '''a\n''' # b\nlevel=0x3\nguest = \"\"\"\\u001b\"\"\"", `"\`)
	f.Fuzz(func(t *testing.T, document, name string) {
		document = settingsText([]byte(document))
		settings, err := parseSettings(document)
		if again, againErr := parseSettings(formatSettings(settings)); againErr != nil || again != settings {
			t.Fatalf("%+v came back as %+v, %v", settings, again, againErr)
		}
		if err != nil {
			wantPrintable(t, err.Error())
			return
		}
		changed := settings
		changed.Name, changed.Level = text.Line(name), settings.Level%maxLevel+1
		if got, err := parseSettings(rewriteSettings(document, settings, changed)); err != nil || got != changed {
			t.Fatalf("wanted %+v, got %+v, %v", changed, got, err)
		}
	})
}

func TestTimeControls(t *testing.T) {
	for written, want := range map[string]string{"5+3": "5+3", " 10 ": "10+0", "0.5 + 1.5": "0.5+1.5", "": "", "None": ""} {
		if got, err := ParseTimeControl(written); err != nil || got.String() != want {
			t.Errorf("%q gave %q, %v", written, got, err)
		}
	}
	for _, written := range []string{"0", "0+5", "-1", "5+", "+3", "5+-1", "NaN", "1e3", "9999999", "5+3+1", "five"} {
		if got, err := ParseTimeControl(written); err == nil {
			t.Errorf("%q gave %q", written, got)
		}
	}
}
