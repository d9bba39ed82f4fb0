// Package portrait draws one of the computer's characters, with text beside it.
package portrait

import (
	"errant/ai"
	"errant/tui/ui"
)

// Height is the number of lines in a portrait, and Indent the column at which the text beside it starts.
const (
	Height = 5
	Indent = 11
)

// Beside returns a portrait with styled lines to its right. Lines beyond its
// height continue below it, at the same indent.
func Beside(opponent ai.Opponent, styles *ui.Styles, text ...string) []string {
	face := opponent.Portrait()
	lines := make([]string, max(len(face), len(text)))
	for i := range lines {
		if i < len(face) {
			lines[i] = styles.Accent.Render(face[i])
		}
		lines[i] = ui.Pad(lines[i], Indent)
		if i < len(text) {
			lines[i] += text[i]
		}
	}
	return lines
}
