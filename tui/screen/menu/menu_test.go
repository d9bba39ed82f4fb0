package menu

import (
	"strings"
	"testing"

	"errant/play/career"
	"errant/play/library"
	"errant/play/profile"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func TestAPasteThatIsNotMarkedAsOneIsOpened(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	for _, pasted := range []string{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
		"q3k3/8/8/8/8/8/8/4K3 w",
		"[Event \"quiet\"]\n\n1. e4 e5",
	} {
		env := uitest.NewEnv()
		d := uitest.Show(t, env, New(env, library.New(profile.Load()), career.New(profile.Load()), nil))
		d.PasteUnmarked(pasted)
		d.Until("the paste", func() bool { return len(d.Routes) > 0 })
		if len(d.Routes) != 1 || d.Routes[0] != (ui.Paste{Text: pasted}) {
			t.Errorf("%q opened %v", pasted, d.Routes)
		}
	}
}

func TestEveryOptionIsShownWholeInTheSmallestWindow(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	env := uitest.NewEnv()
	s := New(env, library.New(profile.Load()), career.New(profile.Load()), nil)
	d := uitest.Show(t, env, s)
	d.Resize(40, 16)
	visitOptions := func() {
		for range s.shown.options() {
			d.Want(s.shown.selected().label)
			d.Want(strings.Fields(s.shown.selected().about)...)
			d.Press("down")
		}
	}
	visitOptions()
	for _, label := range []string{"Play the computer", "Learn", "Results", "Games"} {
		d.Click(label)
		visitOptions()
		d.Click("Back")
		d.Want("Play a friend")
	}
	if len(d.Routes) > 0 {
		t.Errorf("the menu opened %v", d.Routes)
	}
}

func TestOnlyALoneQQuits(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	env := uitest.NewEnv()
	d := uitest.Show(t, env, New(env, library.New(profile.Load()), career.New(profile.Load()), nil))
	d.Press("q")
	d.Until("the end", func() bool { return d.Quit })
}
