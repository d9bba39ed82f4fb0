package ui

import (
	"slices"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
)

// A Binding is a key from the table in keytable.go, or another entry for a help line.
// The zero Binding matches no key, and a help line leaves it out.
type Binding struct {
	names  []string // of the key and its alternatives, as Bubble Tea spells them
	label  string   // the key as a screen shows it
	action string   // what it does, in a word or two
	click  tea.Msg  // what a click on an entry that has no key sends
}

func bind(label, action string, names ...string) Binding {
	return Binding{names: names, label: label, action: action}
}

// HelpText returns an entry for a help line that is only text, such as "type a move".
func HelpText(text string) Binding { return Binding{action: text} }

// HelpLink returns an entry for a help line that has no key, and sends a message when clicked.
func HelpLink(text string, click tea.Msg) Binding { return Binding{action: text, click: click} }

// CommandKey returns the key of a typed command, or the zero Binding if it has none.
func CommandKey(word string) Binding {
	for _, b := range commandKeys {
		if b.action == word {
			return b
		}
	}
	return Binding{}
}

// As returns a general key with the words for what it does on one screen, such as "enter start".
func (b Binding) As(action string) Binding {
	b.action = action
	return b
}

// If returns the binding if the condition holds, and otherwise the zero Binding.
func (b Binding) If(condition bool) Binding {
	if !condition {
		return Binding{}
	}
	return b
}

// Label returns the key as a screen shows it, such as "^t".
func (b Binding) Label() string { return b.label }

// Labels returns the labels of some keys, with spaces between them.
func Labels(keys ...Binding) string {
	labels := make([]string, len(keys))
	for i, key := range keys {
		labels[i] = key.label
	}
	return strings.Join(labels, " ")
}

// Msg returns the message that a click on the binding's entry sends, or nil. For a key
// it is a press of that key.
func (b Binding) Msg() tea.Msg {
	if len(b.names) == 0 {
		return b.click
	}
	return Key(b.names[0])
}

// Is reports whether the message is one of the keys.
func Is(msg tea.Msg, keys ...Binding) bool {
	k, ok := msg.(tea.KeyMsg)
	if !ok {
		return false
	}
	name := k.String()
	return slices.ContainsFunc(keys, func(b Binding) bool { return slices.Contains(b.names, name) })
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
