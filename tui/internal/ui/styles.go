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

func compile(style lipgloss.Style) Style {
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
		Title:    compile(ink(text.Accent).Bold(true)),
		Bold:     compile(r.NewStyle().Bold(true)),
		Muted:    compile(ink(text.Muted)),
		Accent:   compile(ink(text.Accent)),
		Good:     compile(ink(text.Good)),
		Warning:  compile(ink(text.Warning)),
		Error:    compile(ink(text.Error)),
		Selected: compile(ink(text.OnAccent).Background(lipgloss.Color(text.Accent.String())).Bold(true)),
		Alarm:    compile(ink(text.Error).Bold(true).Reverse(true)),
	}
}
