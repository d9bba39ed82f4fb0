package ui

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Styles are the kinds of text. Some terminals show none of them, not even
// bold, so a style may only repeat what the characters already say.
type Styles struct {
	Plain, Title, Bold, Muted, Accent lipgloss.Style
	Good, Warning, Error              lipgloss.Style
	// Selected is the row or button that has the focus.
	Selected lipgloss.Style

	profile termenv.Profile
}

func newStyles(r *lipgloss.Renderer) Styles {
	plain := r.NewStyle()
	return Styles{
		Plain: plain, Title: plain.Bold(true), Bold: plain.Bold(true), Muted: plain.Faint(true), Accent: plain,
		Good: plain, Warning: plain, Error: plain, Selected: plain.Reverse(true), profile: r.ColorProfile(),
	}
}
