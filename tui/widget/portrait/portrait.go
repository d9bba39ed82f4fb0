// Package portrait draws one of the computer's characters, with words beside it.
package portrait

import (
	"errant/ai"
	"errant/tui/ui"
)

// The lines of a portrait, and the columns that it takes from the words.
const (
	Height = 5
	Indent = 11
)

// Beside returns a portrait with styled lines at its right. Any more than its
// height go on below.
func Beside(opponent ai.Opponent, styles *ui.Styles, words ...string) []string {
	face := opponent.Portrait()
	lines := make([]string, max(len(face), len(words)))
	for i := range lines {
		if i < len(face) {
			lines[i] = styles.Accent.Render(face[i])
		}
		if lines[i] = ui.Pad(lines[i], Indent); i < len(words) {
			lines[i] += words[i]
		}
	}
	return lines
}
