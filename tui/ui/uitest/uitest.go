// Package uitest drives screens in a test, through the real root model but
// with no terminal.
package uitest

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"errant/play/profile"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/ui"
)

// waitTimeout only ends a test that hangs. It is long because the race detector
// slows a search many times over.
const waitTimeout = 5 * time.Minute

// NewEnv returns a guest's Env with no colour.
func NewEnv() *ui.Env { return EnvOf(profile.Guest(), themes.Terminal{}) }

// EnvOf returns a user's Env on a kind of terminal.
func EnvOf(user *profile.Profile, terminal themes.Terminal) *ui.Env {
	return ui.NewEnv(context.Background(), lipgloss.NewRenderer(io.Discard), terminal, user)
}

// A Driver stands in for the user and the event loop. Commands run in the background, and
// their results are delivered only by Wait, Until and Drain.
type Driver struct {
	Root *ui.Root
	// Routes records the routes that a screen started by Show has opened, including Home.
	Routes []ui.Route
	// Quit is set once the program has ended.
	Quit bool
	// Watch, if set, is called after each message.
	Watch func()
	// HoldsAnimation leaves an animation to its timer. Otherwise Send plays all its frames at once.
	HoldsAnimation bool
	// Pointer is the cell that was clicked last.
	Pointer [2]int

	t       testing.TB
	results chan tea.Msg
	done    chan struct{}
}

// Show drives one screen at 80x24. Routes lead to a blank screen that Esc leaves.
func Show(t testing.TB, env *ui.Env, screen ui.Screen) *Driver {
	t.Helper()
	d := &Driver{}
	d.start(t, ui.NewRoot(env, func(_ *ui.Env, route ui.Route) (ui.Screen, error) {
		d.Routes = append(d.Routes, route)
		return blankScreen{env}, nil
	}, screen))
	return d
}

// Drive drives a whole program at 80x24.
func Drive(t testing.TB, root *ui.Root) *Driver {
	t.Helper()
	d := &Driver{}
	d.start(t, root)
	return d
}

func (d *Driver) start(t testing.TB, root *ui.Root) {
	t.Helper()
	d.t = t
	d.Root = root
	d.results = make(chan tea.Msg)
	d.done = make(chan struct{})
	t.Cleanup(func() {
		close(d.done)
		root.Close()
	})
	d.run(root.Init())
	d.Resize(80, 24)
}

// Restart switches the driver to a new run of the program.
func (d *Driver) Restart(root *ui.Root) {
	d.t.Helper()
	d.Root = root
	d.Quit = false
	d.t.Cleanup(root.Close)
	d.run(root.Init())
	d.Resize(80, 24)
}

// run runs a command in the background, and queues its result.
func (d *Driver) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	go func() {
		switch msg := cmd().(type) {
		case nil:
		case tea.BatchMsg:
			for _, part := range msg {
				d.run(part)
			}
		default:
			select {
			case d.results <- msg:
			case <-d.done:
			}
		}
	}()
}

// Send delivers a message. A typed character is followed by a pause, so that it is
// not taken for a paste. A panic in a screen fails the test.
func (d *Driver) Send(msg tea.Msg) {
	d.t.Helper()
	if k, ok := msg.(tea.KeyMsg); ok && k.Type == tea.KeyRunes && !k.Paste && d.Root.PasteRule() != terminal.NeverPaste {
		_, cmd := d.Root.Update(msg)
		d.run(cmd)
		msg = ui.TypingPausedMsg{}
	}
	if _, ok := msg.(tea.QuitMsg); ok {
		d.Quit = true
		return
	}
	_, cmd := d.Root.Update(msg)
	if crash := d.Root.Crash(); crash != nil {
		d.t.Fatalf("%v\n%s", crash, crash.Stack)
	}
	d.run(cmd)
	if d.Watch != nil {
		d.Watch()
	}
	if frame, animating := d.Root.NextFrame(); animating && !d.HoldsAnimation {
		d.Send(frame)
	}
}

// Resize sets the size of the window.
func (d *Driver) Resize(width, height int) {
	d.t.Helper()
	d.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Press presses keys by name: "down", "enter", "ctrl+u", "q", " ".
func (d *Driver) Press(names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.Send(ui.Key(name))
	}
}

// Type types text a key at a time. A line feed is Enter.
func (d *Driver) Type(text string) {
	d.t.Helper()
	for _, r := range text {
		d.Press(strings.Replace(string(r), "\n", "enter", 1))
	}
}

// Paste pastes text.
func (d *Driver) Paste(text string) {
	d.t.Helper()
	d.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
}

// PasteUnmarked pastes text as a terminal without paste markers does: key by key, with no pause.
func (d *Driver) PasteUnmarked(text string) {
	d.t.Helper()
	for _, r := range text {
		_, cmd := d.Root.Update(ui.Key(strings.Replace(string(r), "\n", "enter", 1)))
		d.run(cmd)
	}
	d.Send(ui.TypingPausedMsg{})
}

// ClickAt presses and releases the left button on a cell.
func (d *Driver) ClickAt(x, y int) {
	d.t.Helper()
	d.Pointer = [2]int{x, y}
	d.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionPress})
	d.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionRelease})
}

// Click clicks the last place where the text shows.
func (d *Driver) Click(text string) {
	d.t.Helper()
	frame := d.Text()
	at := strings.LastIndex(frame, text)
	if at < 0 {
		d.t.Fatalf("no %q to click in:\n%s", text, frame)
	}
	lineStart := strings.LastIndex(frame[:at], "\n") + 1
	d.ClickAt(ui.Width(frame[lineStart:at]), strings.Count(frame[:at], "\n"))
}

// Frame returns what is shown, with its styles.
func (d *Driver) Frame() string { return d.Root.View() }

// ShowPictures reports that the terminal shows pictures, with cells of 8 by 16 pixels.
func (d *Driver) ShowPictures(protocol terminal.Protocol) {
	d.t.Helper()
	d.Send(terminal.PictureSupport{
		Possible: true, Kitty: protocol == terminal.Kitty, Sixel: protocol == terminal.Sixel,
		Cell: terminal.CellSize{Width: 8, Height: 16},
	})
}

// Text returns what is shown, without styles.
func (d *Driver) Text() string { return ansi.Strip(d.Frame()) }

// Shows reports whether the text is on the screen, whatever the spacing.
func (d *Driver) Shows(text string) bool {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	return strings.Contains(squeeze(d.Text()), squeeze(text))
}

// Want fails the test unless each text is on the screen now.
func (d *Driver) Want(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if !d.Shows(text) {
			d.t.Fatalf("no %q in:\n%s", text, d.Text())
		}
	}
}

// WantNo fails the test if any of the texts is on the screen now.
func (d *Driver) WantNo(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if d.Shows(text) {
			d.t.Fatalf("unwanted %q in:\n%s", text, d.Text())
		}
	}
}

// Wait delivers the results of commands until the text is on the screen.
func (d *Driver) Wait(text string) {
	d.t.Helper()
	d.Until(text, func() bool { return d.Shows(text) })
}

// Until delivers the results of commands until the condition holds.
func (d *Driver) Until(what string, holds func() bool) {
	d.t.Helper()
	deadline := time.After(waitTimeout)
	for !holds() {
		select {
		case msg := <-d.results:
			d.Send(msg)
		case <-deadline:
			d.t.Fatalf("gave up waiting for %q in:\n%s", what, d.Text())
		}
	}
}

// Drain delivers the results that are ready, without waiting for more.
func (d *Driver) Drain() {
	d.t.Helper()
	for {
		select {
		case msg := <-d.results:
			d.Send(msg)
		default:
			return
		}
	}
}

// blankScreen stands in for any screen that a route names.
type blankScreen struct{ env *ui.Env }

func (blankScreen) Draw(*ui.Canvas) {}

func (b blankScreen) Update(msg tea.Msg) tea.Cmd {
	if ui.Is(msg, ui.Back) {
		b.env.Pop()
	}
	return nil
}
