package terminal

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

// The Windows console reports AltGr as Ctrl and Alt, and each modifier as a key
// of its own with no character.
func TestAltGrTypesItsCharacterOnTheWindowsConsole(t *testing.T) {
	const typed = `@\[A{€ł[<1`
	k := KeyDecoder{windowsConsole: true}
	var got strings.Builder
	for _, r := range typed {
		for _, r := range []rune{0, 0, r} {
			for _, key := range k.Decode(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: true}) {
				got.WriteString(key.String())
			}
		}
	}
	if got.String() != typed {
		t.Errorf("got %q, want %q", &got, typed)
	}
}
