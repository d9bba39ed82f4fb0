package ui_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

type titledScreen string

func (titledScreen) Update(tea.Msg) tea.Cmd { return nil }
func (titledScreen) Draw(*ui.Canvas)        {}
func (s titledScreen) WindowTitle() string  { return string(s) }

func TestTheTitleIsTheTopmostOneAndStaysText(t *testing.T) {
	env := uitest.NewEnv()
	d := uitest.Show(t, env, titledScreen("Lobby"))
	for _, step := range []struct{ pushed, want string }{
		{"", "Lobby · errant"},
		{"Your move", "Your move · errant"},
	} {
		env.Push(titledScreen(step.pushed))
		d.Press("x")
		if got := d.Root.Window().Title; got != step.want {
			t.Errorf("the title is %q, want %q", got, step.want)
		}
	}
	sent := new(terminal.Screen).Update(terminal.Frame{Window: terminal.Window{Title: "a\a\x1b\\\u009cb"}})
	if strings.Count(sent, "\x1b") != 2 || strings.ContainsAny(sent, "\a\u009c") {
		t.Errorf("a name could end the title: %q", sent)
	}
}

func TestAnAlertRingsOnceAndOnlyForAUserWhoIsAway(t *testing.T) {
	for name, c := range map[string]struct {
		events []tea.Msg
		idle   time.Duration
		off    bool
		bells  int
	}{
		"in another window":      {events: []tea.Msg{tea.BlurMsg{}}, bells: 2},
		"turned off":             {events: []tea.Msg{tea.BlurMsg{}}, off: true},
		"back, and thinking":     {events: []tea.Msg{tea.BlurMsg{}, tea.FocusMsg{}}, idle: time.Hour},
		"focus unknown":          {idle: time.Second},
		"focus unknown and idle": {idle: time.Minute, bells: 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			env := uitest.NewEnv()
			env.Settings.Notify = !c.off
			d := uitest.Show(t, env, titledScreen(""))
			for _, event := range c.events {
				d.Send(event)
			}
			time.Sleep(c.idle)
			var screen terminal.Screen
			sent := ""
			for range 2 {
				env.Alert("Your move")
				for resizes := range 3 {
					sent += screen.Update(terminal.Frame{Window: d.Root.Window(), Resizes: resizes})
				}
			}
			if strings.Count(sent, "\a") != c.bells || strings.Count(sent, "]9;errant: Your move") != c.bells {
				t.Errorf("%s: sent %q, want %d bells", name, sent, c.bells)
			}
		})
	}
}
