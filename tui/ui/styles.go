package ui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"errant/themes"
)

// A Style is a Lip Gloss style of colours and attributes, with its escape
// sequences precomputed. Computing them for every word would be a third of the
// cost of a frame. The zero value leaves text unchanged.
type Style struct{ prefix, suffix string }

// NewStyle precomputes a style, by seeing what it puts around a sample character.
func NewStyle(style lipgloss.Style) Style {
	prefix, suffix, _ := strings.Cut(style.Render("@"), "@")
	return Style{prefix: prefix, suffix: suffix}
}

// Render returns one line of text in the style.
func (s Style) Render(text string) string {
	if text == "" {
		return ""
	}
	return s.prefix + text + s.suffix
}

// Styled returns the lines, each in the style.
func Styled(style Style, lines []string) []string {
	styled := make([]string, len(lines))
	for i, line := range lines {
		styled[i] = style.Render(line)
	}
	return styled
}

// Styles has a style for each kind of text. Some terminals show no styles, not
// even bold, so a style must never be the only sign of something.
type Styles struct {
	Plain, Title, Bold, Muted, Accent Style
	Good, Warning, Error              Style
	// Selected highlights the row or button that has the focus. Alarm is a highlight
	// in the error colour, for a clock that is running out.
	Selected, Alarm Style
	// Success is a highlight in the good colour, for a win.
	Success Style
}

func newStyles(r *lipgloss.Renderer, text themes.Text) Styles {
	colored := func(c themes.Color) lipgloss.Style { return r.NewStyle().Foreground(lipgloss.Color(c.String())) }
	return Styles{
		Title:    NewStyle(colored(text.Accent).Bold(true)),
		Bold:     NewStyle(r.NewStyle().Bold(true)),
		Muted:    NewStyle(colored(text.Muted)),
		Accent:   NewStyle(colored(text.Accent)),
		Good:     NewStyle(colored(text.Good)),
		Warning:  NewStyle(colored(text.Warning)),
		Error:    NewStyle(colored(text.Error)),
		Selected: NewStyle(colored(text.OnAccent).Background(lipgloss.Color(text.Accent.String())).Bold(true)),
		Success:  NewStyle(colored(text.Good).Bold(true).Reverse(true)),
		Alarm:    NewStyle(colored(text.Error).Bold(true).Reverse(true)),
	}
}
