package library

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/play/profile"
)

func TestAnExportGoesThroughADanglingLinkOnceAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink("target", "link"); err != nil {
		t.Skip(err)
	}
	l := New(profile.Guest())
	if err := l.Export("link", "1. e4", false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("unasked, got %v", err)
	}
	err := l.Export("link", "1. e4", true)
	if data, _ := os.ReadFile("target"); err != nil || string(data) != "1. e4" {
		t.Errorf("the target holds %q, after %v", data, err)
	}
}

func TestAnExportNeverLosesOtherGamesOrErrantsOwnFiles(t *testing.T) {
	running, err := os.ReadFile(filepath.Join("..", "..", "testdata", "v3", "ghostrider.pgn"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	t.Setenv("ERRANT_HOME", "home")
	l := New(profile.Load())
	for _, c := range []struct{ path, content, want string }{
		{path: "two.pgn", content: "1. e4 *\n\n1. d4 *", want: "holds 2 games"},
		{path: "one-bad.pgn", content: "1. e4 *\n\n[Variant \"Atomic\"]\n1. d4 *", want: "holds 2 games"},
		{path: "positions.epd", content: "7k/8/8/8/8/8/8/RK6 w - -\n7k/8/8/8/8/8/8/RK6 b - -", want: "holds 2 games"},
		{path: "utf-16.pgn", content: "e\x004\x00", want: "cannot be checked"},
		{path: "copy.pgn", content: string(running), want: "running game"},
		{path: "home/games/a.pgn", content: "1. e4 *", want: "your saved games"},
		{path: "home/settings.toml", want: "errant's own"},
		{path: "home/record.json", want: "errant's own"},
		{path: "home/themes/mine.toml", want: "errant's own"},
		{path: "home/server/games/a.pgn", want: "errant's own"},
	} {
		writeFile(t, c.path, c.content)
		link := "link-to-" + strings.ReplaceAll(c.path, "/", "-")
		if err := os.Symlink(c.path, link); err != nil {
			t.Skip(err)
		}
		for _, path := range []string{c.path, link} {
			for _, replace := range []bool{false, true} {
				err := l.Export(path, "1. c4 *", replace)
				content, _ := os.ReadFile(c.path)
				if err == nil || errors.Is(err, fs.ErrExist) || !strings.Contains(err.Error(), c.want) || string(content) != c.content {
					t.Errorf("%s gave %v, and holds %.40q", path, err, content)
				}
			}
		}
	}
}

func TestAnExportSaysWhatItWouldReplace(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("ERRANT_HOME", ".")
	l := New(profile.Load())
	for content, want := range map[string]string{
		"":                                   "x.pgn already exists",
		"Some notes.\n\nMore notes.":         "x.pgn already exists",
		`[White "Ada"] [Black "Bob"] e4 1-0`: "x.pgn already exists, and holds a game that would be lost: Ada - Bob, 1-0",
	} {
		writeFile(t, "x.pgn", content)
		if err := l.Export("x.pgn", "1. c4 *", false); !errors.Is(err, fs.ErrExist) || err.Error() != want {
			t.Errorf("%q gave %v", content, err)
		}
		err := l.Export("x.pgn", "1. c4 *", true)
		if now, _ := os.ReadFile("x.pgn"); err != nil || string(now) != "1. c4 *" {
			t.Errorf("once asked, the file holds %q after %v", now, err)
		}
	}
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}
