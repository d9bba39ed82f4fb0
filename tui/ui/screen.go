// Package ui is the kit that every screen is built from: the root model with
// its stack of screens, a canvas that cannot overflow the window, and widgets
// that take both the keyboard and the mouse.
package ui

import tea "github.com/charmbracelet/bubbletea"

// A Screen fills the window. Its methods all run on the program's goroutine.
//
// Only the top screen gets keys and the mouse. Typed text arrives one rune a
// message, and a paste as one message with Paste set. The result of a command
// goes to the screen that returned it, even while another covers it, and is
// dropped once that screen has left. Commands may be batched but not sequenced.
type Screen interface {
	Update(tea.Msg) tea.Cmd
	Draw(*Canvas)
}

// A Starter is a Screen with something to do when it joins the stack.
type Starter interface{ Init() tea.Cmd }

// A Closer is a Screen with something to release when it leaves the stack or
// the program ends.
type Closer interface{ Close() }

// ShownMsg tells a screen that the one covering it has left.
type ShownMsg struct{}

// SuspendMsg tells every screen that the program is about to be suspended.
type SuspendMsg struct{}
