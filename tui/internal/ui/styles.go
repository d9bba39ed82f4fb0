package ui

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"errant/themes"
)

// Styles are the kinds of text. Some terminals show none of them, not even
// bold, so a style may only repeat what the characters already say.
type Styles struct {
	Plain, Title, Bold, Muted, Accent lipgloss.Style
	Good, Warning, Error              lipgloss.Style
	// Selected is the row or button that has the focus.
	Selected lipgloss.Style

	unstyled bool
}

func newStyles(r *lipgloss.Renderer, text themes.Text) Styles {
	plain := r.NewStyle()
	ink := func(c themes.Color) lipgloss.Style { return plain.Foreground(lipgloss.Color(c.String())) }
	return Styles{
		Plain:    plain,
		Title:    ink(text.Accent).Bold(true),
		Bold:     plain.Bold(true),
		Muted:    ink(text.Muted),
		Accent:   ink(text.Accent),
		Good:     ink(text.Good),
		Warning:  ink(text.Warning),
		Error:    ink(text.Error),
		Selected: ink(text.OnAccent).Background(lipgloss.Color(text.Accent.String())).Bold(true),
		unstyled: r.ColorProfile() == termenv.Ascii,
	}
}
