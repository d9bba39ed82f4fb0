package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestLine(t *testing.T) {
	for in, want := range map[string]string{
		"  Aldo \t\r\n Kustrin ":   "Aldo Kustrin",
		"José\u00a0Raúl":           "José Raúl",
		"\x1b]0;title\x07red":      "]0;titlered",
		"\u009b31mred":             "31mred",
		"left\u202eright":          "leftright",
		"bad\xffbyte\x00":          "badbyte",
		"می\u200cخواهم":            "می\u200cخواهم",
		"\x1b \x1b name \x1b \x1b": "name",
	} {
		if got := Line(in); got != want {
			t.Errorf("Line(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestBlockKeepsLines(t *testing.T) {
	if got, want := Block("a\r\n\tb\x1b[2J\rc\n"), "a\n b[2J\nc\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShorten(t *testing.T) {
	for n, want := range map[int]string{7: "äöüäöüß", 6: "äöü...", 3: "...", 1: ".", 0: "", -1: ""} {
		if got := Shorten("äöüäöüß", n); got != want {
			t.Errorf("Shorten to %d = %q, want %q", n, got, want)
		}
	}
	if got := Name(strings.Repeat("é", 100)); utf8.RuneCountInString(got) != MaxName {
		t.Errorf("Name kept %q", got)
	}
}
