package ui

import (
	"strings"
	"sync"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// The keys that mean the same on every screen.
var (
	Up       = key.NewBinding(key.WithKeys("up"))
	Down     = key.NewBinding(key.WithKeys("down"))
	Left     = key.NewBinding(key.WithKeys("left"))
	Right    = key.NewBinding(key.WithKeys("right"))
	PageUp   = key.NewBinding(key.WithKeys("pgup"))
	PageDown = key.NewBinding(key.WithKeys("pgdown"))
	First    = key.NewBinding(key.WithKeys("home"))
	Last     = key.NewBinding(key.WithKeys("end"))
	Next     = key.NewBinding(key.WithKeys("tab"))
	Previous = key.NewBinding(key.WithKeys("shift+tab"))
	Space    = key.NewBinding(key.WithKeys(" "))
	Enter    = Bind("enter", "choose")
	Back     = Bind("esc", "back")
)

// Bind returns a binding for a key and its alternatives, with a description for the help line.
func Bind(name, description string, alternatives ...string) key.Binding {
	label := strings.Replace(name, "ctrl+", "^", 1)
	if name == " " {
		label = "space"
	}
	return key.NewBinding(key.WithKeys(append([]string{name}, alternatives...)...), key.WithHelp(label, description))
}

// HelpEntry returns an entry for the help line that matches no key, such as "↑↓ move".
func HelpEntry(keys, description string) key.Binding {
	return key.NewBinding(key.WithKeys(""), key.WithHelp(keys, description))
}

// Is reports whether the message is one of the keys.
func Is(msg tea.Msg, keys ...key.Binding) bool {
	k, ok := msg.(tea.KeyMsg)
	return ok && key.Matches(k, keys...)
}

// PastedText returns the text of a message that is a paste.
func PastedText(msg tea.Msg) (text string, isPaste bool) {
	k, _ := msg.(tea.KeyMsg)
	if !k.Paste {
		return "", false
	}
	return string(k.Runes), true
}

// Click reports whether the message is a press of the left button, and on which cell.
func Click(msg tea.Msg) (x, y int, ok bool) {
	m, ok := msg.(tea.MouseMsg)
	return m.X, m.Y, ok && m.Action == tea.MouseActionPress && m.Button == tea.MouseButtonLeft
}

// Wheel returns -1 for a turn of the mouse wheel up, 1 for a turn down,
// and 0 for any other message.
func Wheel(msg tea.Msg) int {
	m, _ := msg.(tea.MouseMsg)
	switch m.Button {
	case tea.MouseButtonWheelUp:
		return -1
	case tea.MouseButtonWheelDown:
		return 1
	default:
		return 0
	}
}

// Key returns the message for a key's name, such as "enter", "ctrl+u" or "q".
func Key(name string) tea.KeyMsg {
	if name == " " {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	if t, ok := keyTypes()[name]; ok {
		return tea.KeyMsg{Type: t}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// keyTypes maps the name of each special key to its type.
var keyTypes = sync.OnceValue(func() map[string]tea.KeyType {
	types := map[string]tea.KeyType{}
	for t := tea.KeyF20; t <= tea.KeyBackspace; t++ {
		if name := t.String(); name != "" {
			types[name] = t
		}
	}
	return types
})
