package ui

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// A Field is one line of text being edited. It holds only printable characters.
type Field struct {
	// Placeholder shows while the field is empty.
	Placeholder string
	input       textinput.Model
	value       string // caches input.Value, which copies kilobytes of styles on every call
}

// editingKeys has only keys from the table. In particular it has none for pasting, which
// on a server would read the host's clipboard.
var editingKeys = textinput.KeyMap{
	CharacterBackward:       editingKey(Left),
	CharacterForward:        editingKey(Right),
	LineStart:               editingKey(First, lineStartKey),
	LineEnd:                 editingKey(Last, lineEndKey),
	DeleteCharacterBackward: editingKey(Backspace),
	DeleteCharacterForward:  editingKey(Delete),
	DeleteWordBackward:      editingKey(deleteWordKey),
	DeleteBeforeCursor:      editingKey(ClearLineKey),
	DeleteAfterCursor:       editingKey(deleteRestKey),
}

func editingKey(keys ...Binding) key.Binding {
	var names []string
	for _, b := range keys {
		names = append(names, b.names...)
	}
	return key.NewBinding(key.WithKeys(names...))
}

// NewField returns an empty field for at most limit characters.
func NewField(limit int) *Field {
	input := textinput.New()
	input.CharLimit = limit
	input.KeyMap = editingKeys
	input.Cursor.SetMode(cursor.CursorStatic) // Blinking costs CPU while idle.
	input.Focus()
	return &Field{input: input}
}

// Value returns the text.
func (f *Field) Value() string { return f.value }

// Set replaces the text, and puts the cursor at its end.
func (f *Field) Set(text string) {
	f.input.SetValue(string(f.printable([]rune(text))))
	f.input.CursorEnd()
	f.value = f.input.Value()
}

// Update edits the text, and reports whether it changed.
func (f *Field) Update(msg tea.Msg) (changed bool) {
	k, ok := msg.(tea.KeyMsg)
	if !ok {
		return false
	}
	k.Runes = f.printable(k.Runes)
	if k.Paste {
		k.Runes = []rune(strings.TrimSpace(string(k.Runes)))
	}
	before := f.value
	f.input, _ = f.input.Update(k)
	f.value = f.input.Value()
	return f.value != before
}

// printable drops control characters, turns all white space into spaces, and
// stops at the field's limit.
func (f *Field) printable(runes []rune) []rune {
	var result []rune
	for _, r := range runes {
		switch {
		case len(result) == f.input.CharLimit:
			return result
		case unicode.IsSpace(r):
			result = append(result, ' ')
		case unicode.IsPrint(r):
			result = append(result, r)
		}
	}
	return result
}

// Draw shows the text on a line, scrolled so that the cursor is visible.
func (f *Field) Draw(c *Canvas, line Rect, focused bool) {
	text := []rune(f.Value())
	at := f.input.Position()
	before, after := string(text[:at]), string(text[at:])
	if len(text) == 0 {
		after = c.Styles.Muted.Render(f.Placeholder)
	}
	if !focused {
		c.Lines(line, before+after)
		return
	}
	caret := c.Styles.Accent.Render("_")
	canHighlight := c.Styles.Selected != c.Styles.Plain
	if at < len(text) && canHighlight {
		caret = c.Styles.Selected.Render(string(text[at]))
		after = string(text[at+1:])
	}
	if overflow := Width(before+caret) + 1 - line.W; overflow > 0 {
		before = ansi.TruncateLeft(before, overflow+1, "…")
	}
	c.Lines(line, before+caret+after)
}
