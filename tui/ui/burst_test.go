package ui_test

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// keyRecorder records the keys that it gets. A paste shows in square brackets.
type keyRecorder struct {
	kind terminal.PasteRule
	keys []string
}

func (l *keyRecorder) PasteRule() terminal.PasteRule { return l.kind }
func (l *keyRecorder) Draw(*ui.Canvas)               {}

func (l *keyRecorder) Update(msg tea.Msg) tea.Cmd {
	if k, ok := msg.(tea.KeyMsg); ok {
		l.keys = append(l.keys, k.String())
	}
	return nil
}

func TestAnUnmarkedPasteIsToldFromKeys(t *testing.T) {
	for _, test := range []struct {
		kind         terminal.PasteRule
		pasted, want string
	}{
		{terminal.PasteIfSeveralKeys, "day", "[day]"},
		{terminal.PasteIfSeveralKeys, "1. e4 e5\n", "[1. e4 e5\n]"},
		{terminal.PasteIfSeveralKeys, "v\n", "v enter"},
		{terminal.PasteIfSeveralKeys, "uuuu", "u u u u"},
		{terminal.PasteIfManyLines, "e4\nyes\n", "e 4 enter y e s enter"},
		{terminal.PasteIfManyLines, "Hi,\n\n1. e4\nAnn", "[Hi,\n\n1. e4\nAnn]"},
		{terminal.NeverPaste, "day", "d a y"},
	} {
		screen := &keyRecorder{kind: test.kind}
		uitest.Show(t, uitest.NewEnv(), screen).PasteUnmarked(test.pasted)
		if got := strings.Join(screen.keys, " "); got != test.want {
			t.Errorf("%q arrived as %q, want %q", test.pasted, got, test.want)
		}
	}
}

func TestHeldKeysKeepTheirOrderAndArriveUnaided(t *testing.T) {
	screen := &keyRecorder{kind: terminal.PasteIfSeveralKeys}
	d := uitest.Show(t, uitest.NewEnv(), screen)
	var timer tea.Cmd
	for _, name := range []string{"K", "left", "q"} {
		_, timer = d.Root.Update(ui.Key(name))
	}
	d.Send(timer())
	if !slices.Equal(screen.keys, []string{"K", "left", "q"}) {
		t.Errorf("got %q", screen.keys)
	}
}

func TestAnUnmarkedPasteAnswersNoDialog(t *testing.T) {
	env, deleted := uitest.NewEnv(), false
	d := uitest.Show(t, env, &keyRecorder{})
	env.Ask(ui.Confirm("Delete?", "", "Delete", func() tea.Cmd { deleted = true; return nil }))
	d.Press("f9")
	d.PasteUnmarked("my move\n")
	if deleted || !d.Shows("Delete?") {
		t.Errorf("deleted: %v, on\n%s", deleted, d.Text())
	}
}
