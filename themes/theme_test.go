package themes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// folderAt reads UTF-8 only. Package ui tests other encodings, with the real decoder.
func folderAt(path string) Folder {
	return Folder{Path: path, Decode: func(data []byte) string { return string(data) }}
}

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestBuiltInThemesNameEveryColourAtBothEnds(t *testing.T) {
	list, problems := Folder{}.List()
	if len(problems) > 0 || list[0].Name != defaultName {
		t.Fatalf("List gave %q first, and %v", list[0].Name, problems)
	}
	for _, name := range []string{"light", "dark", "high-contrast", "colorblind"} {
		if !slices.ContainsFunc(list, func(theme *Theme) bool { return theme.Name == name }) {
			t.Errorf("no theme is called %s", name)
		}
	}
	for _, theme := range list {
		for _, depth := range []Depth{TrueColor, Colors16} {
			for s := range slotCount {
				if _, named := theme.named(depth, s); !named {
					t.Errorf("%s has no %s at depth %v", theme.Name, slotNames[s], depth)
				}
			}
		}
	}
}

func TestSquaresThatMatterStandOut(t *testing.T) {
	list, _ := Folder{}.List()
	for _, theme := range list {
		for _, depth := range []Depth{Colors16, Colors256, TrueColor} {
			p := theme.Palette(depth)
			plain := []Color{p.Square(Plain, false), p.Square(Plain, true)}
			if plain[0].luminance() <= plain[1].luminance() {
				t.Errorf("%s at %v: light squares are not the lighter", theme.Name, depth)
			}
			for _, tint := range []Tint{GhostCertain, LastTurn, Hint, Check, Selected, Cursor} {
				if slices.Contains(plain, p.Square(tint, false)) || slices.Contains(plain, p.Square(tint, true)) {
					t.Errorf("%s at %v: tint %d looks like a plain square", theme.Name, depth, tint)
				}
			}
		}
	}
}

func TestVersion1ThemesOpen(t *testing.T) {
	for _, c := range []struct {
		name        string
		depth       Depth
		light, dark string
	}{
		{"full", TrueColor, "#b08d62", "#885e3e"},
		{"full", Colors256, "137", "95"},
		{"full", Colors16, "7", "8"},
		{"small", TrueColor, "#5f9c9c", "#2f6f73"},
		{"small", Colors256, "66", "30"}, // not ocean's blues, which stood in for the replaced colours
		{"small", Colors16, "7", "6"},
	} {
		theme, err := folderAt("testdata/v1").Find(c.name)
		if err != nil {
			t.Fatal(err)
		}
		p := theme.Palette(c.depth)
		if light, dark := p.Square(Plain, false).String(), p.Square(Plain, true).String(); light != c.light || dark != c.dark {
			t.Errorf("%s at %v has squares %s and %s, want %s and %s", c.name, c.depth, light, dark, c.light, c.dark)
		}
	}
}

func TestAThemeIsReadHoweverItWasWritten(t *testing.T) {
	const plain = "[colors]\nlight = \"#aabbcc\"\n"
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(plain, "\n", "\r\n"),
		"no-break spaces": strings.ReplaceAll(plain, " ", "\u00a0"),
		"capitals":        strings.ToUpper(plain),
		"dotted key":      "colors.light = '#abc'",
		"inline table":    `colors = { light = "#AABBCC" }`,
		"British":         strings.ReplaceAll(plain, "colors", "colours"),
	} {
		theme, err := parseUserTheme("mine", text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := theme.Palette(TrueColor).Square(Plain, false).String(); got != "#aabbcc" {
			t.Errorf("%s: light squares are %s", name, got)
		}
	}
}

func TestABadThemeIsReportedByLine(t *testing.T) {
	for text, want := range map[string]string{
		"[colors]\n\nlight = \"tan\"":             `line 3: light is "tan", but must be a colour like`,
		"[colors]\nlight = \"#12345\"":            `line 2: light is "#12345"`,
		"[colors]\nlight = #a98f6c":               "line 2: put the colour in quotes",
		"[colors]\nlite = \"#123456\"":            `line 2: unknown colour "lite"`,
		"light = \"#123456\"":                     `line 1: unknown key "light"`,
		"[colors256]\ndark = 256":                 "line 2: dark is \"256\", but must be a number from 0 to 255",
		"[colors16]\ndark = \"brown\"":            "line 2: dark is \"brown\", but must be one of black,",
		"\nextends = \"oak\"":                     `line 2: extends "oak", which is not a built-in theme`,
		"sparkle = true\nversion = 2":             "line 2: version 2 needs a newer errant",
		"version = 0":                             `line 1: version is "0"`,
		"\n\n[colors":                             "line 3: ",
		"[colors]\ndark = '#111'\ndark = '#222'":  "line 3: ",
		"[colors]\ndark = '#111'\n\n[colors]\n":   "line 4: ",
		"[colors]\ndark = ['#111111', '#222222']": "line 2: dark is",
	} {
		theme, err := folderAt(folderWith(t, map[string]string{"mine.toml": text})).Find("Mine")
		if err == nil || !strings.HasPrefix(err.Error(), "mine.toml: "+want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
		if theme.Name != defaultName {
			t.Errorf("%q left the theme %s in force", text, theme.Name)
		}
	}
}

func TestUserThemesJoinAndReplaceTheBuiltInOnes(t *testing.T) {
	dir := folderWith(t, map[string]string{
		"Aqua.TOML":   `description = "mine"`,
		"ocean.toml":  `description = "mine"`,
		"broken.toml": "?",
		".#aqua.toml": "?",
		"notes.txt":   "?",
	})
	list, problems := folderAt(dir).List()
	var mine []string
	for _, theme := range list {
		if theme.Description == "mine" {
			mine = append(mine, theme.Name)
		}
	}
	if !slices.Equal(mine, []string{"aqua", "ocean"}) || len(list) != len(builtinNames())+1 || len(problems) != 1 {
		t.Errorf("got %d themes, of which %v are the user's, and %v", len(list), mine, problems)
	}
	if theme, err := folderAt(dir).Find("../ocean"); err == nil || theme.Name != defaultName {
		t.Errorf("a path gave the theme %s and %v", theme.Name, err)
	}
}

func FuzzTheme(f *testing.F) {
	paths, _ := filepath.Glob("testdata/v1/*")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Add([]byte("description = \"\\u001b[2J\"\ncolors = { light = '#fff' }\n[[colors16]]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		theme, err := parseUserTheme("mine", strings.ToValidUTF8(string(data), "?"))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") || strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("the error is %q", err)
			}
			return
		}
		if strings.ContainsFunc(theme.Description, unicode.IsControl) {
			t.Fatalf("the description is %q", theme.Description)
		}
		for depth := Colors16; depth <= TrueColor; depth++ {
			palette := theme.Palette(depth)
			for tint := range tintCount {
				if c := palette.Square(tint, true); c.depth == NoColor || c.depth > depth {
					t.Fatalf("a terminal of depth %v is sent %q", depth, c)
				}
			}
		}
	})
}

func TestAThemeKeepsTheMarksOfTheOneItExtends(t *testing.T) {
	for source, want := range map[string]bool{
		``: false, `marks = true`: true, `extends = "colorblind"`: true, "extends = \"colorblind\"\nmarks = false": false,
	} {
		if theme, err := parseUserTheme("mine", source); err != nil || theme.Marks != want {
			t.Errorf("%q gives %+v, %v", source, theme, err)
		}
	}
	if _, err := parseUserTheme("mine", `marks = "often"`); err == nil {
		t.Error("marks took a word")
	}
}
