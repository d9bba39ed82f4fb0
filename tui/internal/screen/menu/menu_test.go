package menu

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/library"
	"errant/internal/play/profile"
	"errant/tui/internal/ui"
	"errant/tui/internal/ui/uitest"
)

func TestAPasteThatIsNotMarkedAsOneIsOpened(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	for _, pasted := range []string{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
		"q3k3/8/8/8/8/8/8/4K3 w",
		"[Event \"quiet\"]\n\n1. e4 e5",
	} {
		env := uitest.NewEnv()
		d := uitest.Show(t, env, New(env, library.New(profile.Load()), nil))
		// One key at a time, as on Windows, and with no wait between them.
		var first tea.Cmd
		for _, r := range pasted {
			if _, cmd := d.Root.Update(ui.Key(strings.Replace(string(r), "\n", "enter", 1))); first == nil {
				first = cmd
			}
		}
		d.Send(first())
		d.Until("the paste", func() bool { return len(d.Routes) > 0 })
		if len(d.Routes) != 1 || d.Routes[0] != (ui.Paste{Text: pasted}) {
			t.Errorf("%q opened %v", pasted, d.Routes)
		}
	}
}

func TestOnlyALoneQQuits(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	env := uitest.NewEnv()
	d := uitest.Show(t, env, New(env, library.New(profile.Load()), nil))
	d.Press("q")
	d.Until("the end", func() bool { return d.Quit })
}
