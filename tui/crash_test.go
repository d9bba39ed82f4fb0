//go:build unix

package tui

import (
	"io"
	"reflect"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/creack/pty"
	"golang.org/x/term"

	"errant/play/matchup"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
)

// panickingScreen is a screen whose background work panics.
type panickingScreen struct{}

func (panickingScreen) Init() tea.Cmd          { return func() tea.Msg { panic("a fault") } }
func (panickingScreen) Update(tea.Msg) tea.Cmd { return nil }
func (panickingScreen) Draw(*ui.Canvas)        {}

func TestAPanicRestoresTheTerminalAndSaysWhereTheGameIs(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ERRANT_HOME", home)
	user, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer user.Close()
	defer terminal.Close()
	go func() {
		_, _ = user.Read(make([]byte, 1)) // the terminal is raw once anything is drawn
		_, _ = user.WriteString("e4\rrules\r")
		_, _ = io.Copy(io.Discard, user)
	}()
	before, _ := term.GetState(int(terminal.Fd()))

	game, _ := rules.NewGame(rules.Knightmate.Start())
	app := New(WithTerminal(terminal, terminal), WithStart(ui.Play{Match: matchup.MatchOf(saves.NewRecord(game), nil)}))
	app.router = func(env *ui.Env, to ui.Route) (ui.Screen, error) {
		if _, ok := to.(ui.Rules); ok {
			return panickingScreen{}, nil
		}
		return app.route(env, to)
	}
	err = app.Run(t.Context())

	for _, want := range []string{"a fault", "crash_test.go", "Your game is saved in " + home, "errant resume"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in: %v", want, err)
		}
	}
	if after, _ := term.GetState(int(terminal.Fd())); !reflect.DeepEqual(before, after) {
		t.Error("the terminal is left raw")
	}
}
