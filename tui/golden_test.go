package tui

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"errant/rules"
	"errant/themes"
)

// One frame for each way in which the playing screen is laid out, in ASCII so
// that colours and piece art do not show. After a deliberate change, look at the
// files that this writes: go test ./tui -run Golden -update
func TestGoldenScreens(t *testing.T) {
	// The cursor starts on e1, since e2 is empty.
	for _, frame := range []struct {
		variant       rules.Variant
		width, height int
		keys          []string
	}{
		{rules.Peaceful, 40, 16, nil},
		{rules.Ghostrider, 80, 24, []string{"up", "up", "up", "left", "enter"}},
		{rules.Knightmate, 120, 40, []string{"up", "up", "up", "left", "enter"}},
	} {
		t.Run(fmt.Sprintf("%v-%dx%d-ascii", frame.variant, frame.width, frame.height), func(t *testing.T) {
			d := newTestHome(t, themes.Terminal{ASCII: true}, [2]string{"", ""}).playing(frame.variant, "")
			d.Press(frame.keys...)
			d.Resize(frame.width, frame.height)
			golden.RequireEqual(t, regexp.MustCompile(` +\n`).ReplaceAllString(d.Frame()+"\n", "\n"))
		})
	}
}
