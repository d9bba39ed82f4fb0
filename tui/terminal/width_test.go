package terminal

import (
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func wantLibraryWidth(t rapid.TB, line string) {
	t.Helper()
	if got, want := Width(line), ansi.StringWidth(line); got != want {
		t.Fatalf("%q is %d wide, want %d", line, got, want)
	}
}

func TestNarrowCharactersAreMeasuredAsTheLibraryDoes(t *testing.T) {
	for r := range rune(unicode.MaxRune) {
		if isKnownNarrow(r) {
			wantLibraryWidth(t, strings.ReplaceAll("__a_\x1b[1m_", "_", string(r)))
		}
	}
}

func TestMixedLinesAreMeasuredAsTheLibraryDoes(t *testing.T) {
	parts := rapid.SampledFrom([]string{
		"a", "1", "m", " ", "[", ";", "▄", "▶", "♟", "\ufe0e", "\ufe0f", "\u0301", "\u200d", "馬", "🐴", "\xff", "\t",
		"\x1b", "\x1b[", "\x1b[0m", "\x1b[38;5;12m", "\x1b[K", "\x1b_inset 1 2\x1b\\",
	})
	rapid.Check(t, func(t *rapid.T) { wantLibraryWidth(t, strings.Join(rapid.SliceOf(parts).Draw(t, "parts"), "")) })
}

func FuzzWidth(f *testing.F) {
	f.Add("\x1b[48;5;137m ♟\ufe0e \x1b[0m▄ · 馬")
	f.Fuzz(func(t *testing.T, line string) { wantLibraryWidth(t, line) })
}
