package tui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"errant/rules"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func TestNoScreenOverflowsAnyWindow(t *testing.T) {
	for i, c := range []struct {
		terminal themes.Terminal
		names    [2]string
	}{
		{themes.Terminal{Depth: themes.TrueColor}, [2]string{strings.Repeat("漢字の名前", 8), "Ze\u0301e\u0308 👩‍👩‍👧 🇺🇦 Ярослава " + strings.Repeat("가", 15)}},
		{themes.Terminal{Depth: themes.Colors16}, [2]string{"عبد الرحمن بن خالد", strings.Repeat("Ｗ", 40)}},
		{themes.Terminal{ASCII: true}, [2]string{strings.Repeat("W", 40), "A long name with a great many words"}},
	} {
		for j, screen := range everyScreen {
			t.Run(fmt.Sprintf("%s in %v colours", screen.name, c.terminal.Depth), func(t *testing.T) {
				d := screen.open(newTestHome(t, c.terminal, c.names))
				d.Wait(screen.shows)
				sizes := [][2]int{{1, 1}, {39, 16}, {40, 15}, {40, 16}, {40, 60}, {200, 16}, {200, 60}}
				random := rand.New(rand.NewPCG(uint64(i), uint64(j)))
				for range 30 {
					sizes = append(sizes, [2]int{30 + random.IntN(200), 12 + random.IntN(60)})
				}
				for _, size := range sizes {
					d.Resize(size[0], size[1])
					checkWindow(t, d, size[0], size[1], c.terminal.ASCII)
				}
				d.Resize(80, 24)
				d.Want(screen.shows)
			})
		}
	}
}

// checkWindow measures with another library than the one that the screens use.
func checkWindow(t *testing.T, d *uitest.Driver, width, height int, isASCII bool) {
	t.Helper()
	lines := strings.Split(ansi.Strip(d.Frame()), "\n")
	if len(lines) > height {
		t.Fatalf("at %dx%d the view has %d lines", width, height, len(lines))
	}
	for _, line := range lines {
		if uniseg.StringWidth(line) > width {
			t.Fatalf("at %dx%d a line is %d wide: %q", width, height, uniseg.StringWidth(line), line)
		}
		if isASCII && strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII }) {
			t.Fatalf("at %dx%d a line is not ASCII: %q", width, height, line)
		}
	}
	if isSmall := width < ui.MinWidth || height < ui.MinHeight; width > 1 && isSmall != d.Shows("40x16") {
		t.Fatalf("at %dx%d the screen is\n%s", width, height, d.Text())
	}
}

func TestAWindowOf100By29HasDrawnPiecesAndAllItsLines(t *testing.T) {
	for variant := range sampleGames {
		d := newTestHome(t, themes.Terminal{Depth: themes.TrueColor}, [2]string{"Ann", "Bo"}).playing(variant, "")
		d.Resize(100, 29)
		d.Want("▂▅ ▅▂", "a b c d e f g h", "Black: ", "Your move", "? help")
	}
}

func TestNothingCoversTheFileLetters(t *testing.T) {
	names := [2]string{"Ann", "Bo"}
	longMessage := screenCase{"long message", "e2e4.", func(s *testHome) *uitest.Driver {
		return s.playing(rules.Knightmate, strings.Repeat("馬", 60)+"\n")
	}}
	cases := []screenCase{longMessage}
	for _, screen := range everyScreen {
		if slices.Contains([]string{"refusal", "question", "game over", "rated game over", "study", "review", "editor", "lesson"}, screen.name) {
			cases = append(cases, screen)
		}
	}
	for _, screen := range cases {
		for _, protocol := range []terminal.Protocol{terminal.NoPictures, terminal.Kitty} {
			t.Run(fmt.Sprint(screen.name, protocol), func(t *testing.T) {
				d := screen.open(newTestHome(t, themes.Terminal{Depth: themes.TrueColor}, names))
				d.ShowPictures(protocol)
				d.Wait(screen.shows)
				// The board grows at every eighth height, and is then at its tightest.
				for _, height := range []int{16, 21, 22, 23, 24, 29, 30, 37, 45, 53} {
					for _, width := range []int{60, 100, 150} {
						d.Resize(width, height)
						if !d.Shows("a b c d e f g h") && !d.Shows("h g f e d c b a") {
							t.Fatalf("at %dx%d:\n%s", width, height, d.Text())
						}
					}
				}
				for _, size := range [][2]int{{80, 22}, {80, 23}, {100, 29}, {100, 30}} {
					d.Resize(size[0], size[1])
					d.Want(screen.shows)
				}
			})
		}
	}
}
