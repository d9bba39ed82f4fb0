package ui

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/terminal"
)

// A Titler is a Screen with something to say in the window's title, such as whose
// move it is. The title is that of the topmost Titler with one, even if it is covered.
type Titler interface{ WindowTitle() string }

// awayAfter is how long without input the user is taken to be elsewhere, on a
// terminal that does not report its focus. By default tmux does not.
const awayAfter = 30 * time.Second

// attention tracks whether the user is looking at the window.
type attention struct {
	focusReported bool
	blurred       bool
	lastInput     time.Time
	alerts        int            // counts those that were signalled
	alert         terminal.Alert // the latest
}

// observe learns from any message.
func (a *attention) observe(msg tea.Msg) {
	switch msg.(type) {
	case tea.FocusMsg:
		a.focusReported = true
		a.blurred = false
	case tea.BlurMsg:
		a.focusReported = true
		a.blurred = true
	case tea.KeyMsg, tea.MouseMsg:
		a.lastInput = time.Now()
	case tea.ResumeMsg: // The terminal is taken afresh, and would signal the alert again.
		a.alert = terminal.Alert{}
	}
}

func (a *attention) isAway() bool {
	if a.focusReported {
		return a.blurred
	}
	return time.Since(a.lastInput) >= awayAfter
}

// Alert calls a user who is in another window, with the bell and a notification.
// It does nothing if the user is here, or has turned the setting off.
func (e *Env) Alert(text string) {
	a := &e.attention
	if e.Settings.Notify && a.isAway() {
		a.alerts++
		a.alert = terminal.Alert{Number: a.alerts, Text: text}
	}
}

// Window implements terminal.Model.
func (r *Root) Window() terminal.Window {
	return terminal.Window{Title: r.title, Alert: r.env.attention.alert}
}

func (r *Root) windowTitle() string {
	title := "errant"
	for _, entry := range slices.Backward(r.stack) {
		titler, ok := entry.screen.(Titler)
		if !ok {
			continue
		}
		if own := titler.WindowTitle(); own != "" {
			title = own + " · " + title
			break
		}
	}
	if r.env.ASCII {
		return strings.Map(toASCII, title)
	}
	return title
}
