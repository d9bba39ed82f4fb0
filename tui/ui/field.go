package ui

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// A Field is one line of text being edited. It holds only printable characters.
type Field struct {
	// Placeholder shows while the field is empty.
	Placeholder string
	input       textinput.Model
	value       string // the input's, which copies kilobytes of styles at each call
}

// NewField returns an empty field for at most limit characters.
func NewField(limit int) *Field {
	input := textinput.New()
	input.CharLimit = limit
	input.KeyMap.Paste.SetEnabled(false)      // it would read the host's clipboard over SSH
	input.Cursor.SetMode(cursor.CursorStatic) // blinking costs CPU while idle
	input.Focus()
	return &Field{input: input}
}

// Value is the text.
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
	if k.Runes = f.printable(k.Runes); k.Paste {
		k.Runes = []rune(strings.TrimSpace(string(k.Runes)))
	}
	before := f.value
	f.input, _ = f.input.Update(k)
	f.value = f.input.Value()
	return f.value != before
}

func (f *Field) printable(runes []rune) []rune {
	var kept []rune
	for _, r := range runes {
		switch {
		case len(kept) == f.input.CharLimit:
			return kept
		case unicode.IsSpace(r):
			kept = append(kept, ' ')
		case unicode.IsPrint(r):
			kept = append(kept, r)
		}
	}
	return kept
}

// Draw shows the text on a line, scrolled so that the cursor is in sight.
func (f *Field) Draw(c *Canvas, line Rect, focused bool) {
	text, at := []rune(f.Value()), f.input.Position()
	before, after := string(text[:at]), string(text[at:])
	if len(text) == 0 {
		after = c.Styles.Muted.Render(f.Placeholder)
	}
	if !focused {
		c.Lines(line, before+after)
		return
	}
	caret := c.Styles.Accent.Render("_")
	if at < len(text) && c.Styles.Selected != c.Styles.Plain {
		caret, after = c.Styles.Selected.Render(string(text[at])), string(text[at+1:])
	}
	if over := Width(before+caret) + 1 - line.W; over > 0 {
		before = ansi.TruncateLeft(before, over+1, "…")
	}
	c.Lines(line, before+caret+after)
}
