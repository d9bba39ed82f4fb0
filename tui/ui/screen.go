// Package ui is the toolkit that every screen is built from: the root model with
// its stack of screens, a canvas that cannot overflow the window, and basic
// widgets that work with both the keyboard and the mouse.
package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/terminal"
)

// A Screen fills the window. All its methods run on the event loop's goroutine.
//
// Only the top screen gets keys and mouse events. Typed text arrives one
// character at a time, and a paste as one message: see [PastedText]. The result
// of a command goes to the screen that returned it, even while another screen
// covers it, and is dropped if that screen has closed. Commands may be combined
// with tea.Batch, but not with tea.Sequence.
type Screen interface {
	Update(tea.Msg) tea.Cmd
	Draw(*Canvas)
}

// A Starter is a Screen that has something to do when it joins the stack.
type Starter interface{ Init() tea.Cmd }

// A Closer is a Screen that has something to release when it leaves the stack or
// the program ends.
type Closer interface{ Close() }

// A PasteCollector is a Screen that would misbehave if it got a paste key by key, as
// some terminals send one. The root collects such keys into a paste, by the
// screen's rule.
type PasteCollector interface{ PasteRule() terminal.PasteRule }

// ShownMsg tells a screen that the screen covering it has closed.
type ShownMsg struct{}

// SuspendMsg tells every screen that the program is about to be suspended.
type SuspendMsg struct{}
