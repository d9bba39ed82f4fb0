package tui

import (
	"fmt"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"errant/rules"
	"errant/themes"
)

// The files are whole frames, so cat shows them. After a deliberate change, look
// at the new ones that this writes: go test ./tui -run Golden -update
func TestGoldenScreens(t *testing.T) {
	pickUpD4 := []string{"up", "up", "left", "enter"}
	pressed := map[rules.Variant][]string{rules.Peaceful: nil, rules.Knightmate: pickUpD4, rules.Ghostrider: pickUpD4}
	for look, terminal := range map[string]themes.Terminal{"colour": {Depth: themes.TrueColor}, "ascii": {ASCII: true}} {
		for variant, keys := range pressed {
			for _, size := range [][2]int{{40, 16}, {80, 24}, {120, 40}, {200, 60}} {
				t.Run(fmt.Sprintf("%v-%dx%d-%s", variant, size[0], size[1], look), func(t *testing.T) {
					d := newStage(t, terminal, [2]string{"", ""}).playing(variant, "")
					d.Press(keys...)
					d.Resize(size[0], size[1])
					golden.RequireEqual(t, d.Frame()+"\n")
				})
			}
		}
	}
}
