package ui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"errant/play/profile"
	"errant/themes"
	"errant/tui/ui/uitest"
)

func TestAThemeFileIsReadInAnyUsualEncoding(t *testing.T) {
	const source = "# Thème\ndescription = \"Café\"\n[colors]\nlight = \"#aabbcc\"\n"
	t.Setenv("ERRANT_HOME", t.TempDir())
	folder := uitest.EnvOf(profile.Load(), themes.Terminal{}).Themes()
	if err := os.MkdirAll(folder.Path, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, encoding := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Latin-1":           charmap.ISO8859_1,
	} {
		for _, lineEnding := range []string{"\n", "\r\n", "\r"} {
			data, _ := encoding.NewEncoder().String(strings.ReplaceAll(source, "\n", lineEnding))
			if err := os.WriteFile(filepath.Join(folder.Path, "mine.toml"), []byte(data), 0o600); err != nil {
				t.Fatal(err)
			}
			theme, err := folder.Find("mine")
			light := theme.Palette(themes.TrueColor).Square(themes.Plain, false).String()
			if err != nil || theme.Description != "Café" || light != "#aabbcc" {
				t.Errorf("%s with %q: got %q, %s and %v", name, lineEnding, theme.Description, light, err)
			}
		}
	}
}
