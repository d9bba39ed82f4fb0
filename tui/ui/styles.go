package ui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"errant/themes"
)

// A Style is a Lip Gloss style of colours and attributes, worked out once:
// doing that for every word was a third of the cost of a frame. The zero value
// leaves text as it is.
type Style struct{ open, shut string }

// NewStyle works a style out.
func NewStyle(style lipgloss.Style) Style {
	open, shut, _ := strings.Cut(style.Render("@"), "@")
	return Style{open, shut}
}

// Render returns one line of text in the style.
func (s Style) Render(text string) string {
	if text == "" {
		return ""
	}
	return s.open + text + s.shut
}

// Styles are the kinds of text. Some terminals show none of them, not even
// bold, so a style may only repeat what the characters already say.
type Styles struct {
	Plain, Title, Bold, Muted, Accent Style
	Good, Warning, Error              Style
	// Selected is the row or button that has the focus, and Alarm the same in an emergency.
	Selected, Alarm Style
}

func newStyles(r *lipgloss.Renderer, text themes.Text) Styles {
	ink := func(c themes.Color) lipgloss.Style { return r.NewStyle().Foreground(lipgloss.Color(c.String())) }
	return Styles{
		Title:    NewStyle(ink(text.Accent).Bold(true)),
		Bold:     NewStyle(r.NewStyle().Bold(true)),
		Muted:    NewStyle(ink(text.Muted)),
		Accent:   NewStyle(ink(text.Accent)),
		Good:     NewStyle(ink(text.Good)),
		Warning:  NewStyle(ink(text.Warning)),
		Error:    NewStyle(ink(text.Error)),
		Selected: NewStyle(ink(text.OnAccent).Background(lipgloss.Color(text.Accent.String())).Bold(true)),
		Alarm:    NewStyle(ink(text.Error).Bold(true).Reverse(true)),
	}
}
