package tui

import (
	"image/color"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/cellbuf"

	"errant/themes"
	"errant/tui/ui/uitest/colortest"
)

// With 16 colours errant cannot tell the terminal's background, which in a stock xterm is white.
func TestAllTextIn16ColoursIsReadableOnWhiteAndOnBlack(t *testing.T) {
	list := themes.Builtin()
	for _, screen := range everyScreen {
		t.Run(screen.name, func(t *testing.T) {
			home := newTestHome(t, themes.Terminal{Depth: themes.Colors16}, [2]string{"Ann", "Bo"})
			d := screen.open(home)
			d.Wait(screen.shows)
			for _, theme := range list {
				home.env.Settings.Theme = theme.Name
				if err := home.env.Restyle(); err != nil {
					t.Fatal(err)
				}
				d.Resize(80, 24)
				checkContrast(t, theme.Name, d.Frame())
			}
		})
	}
}

func TestTextColoursStayReadableIn256Colours(t *testing.T) {
	textColors := func(text themes.Text) []color.Color {
		return []color.Color{text.Accent, text.Muted, text.Good, text.Warning, text.Error}
	}
	for _, theme := range themes.Builtin() {
		exact := textColors(theme.Palette(themes.TrueColor).Text)
		for i, nearest := range textColors(theme.Palette(themes.Colors256).Text) {
			for _, background := range []color.Color{color.Black, color.White} {
				ratio := colortest.Contrast(nearest, background)
				if ratio < 3 && colortest.Contrast(exact[i], background) >= 3 {
					t.Errorf("%s: %v becomes %v, a contrast of %.1f on %v", theme.Name, exact[i], nearest, ratio, background)
				}
			}
		}
	}
}

func checkContrast(t *testing.T, theme, frame string) {
	t.Helper()
	const width, height, minContrast = 80, 24, 3
	screen := cellbuf.NewBuffer(width, height)
	cellbuf.SetContent(screen, frame)
	checked := map[cellbuf.Style]bool{}
	for i := range width * height {
		cell := screen.Cell(i%width, i/width)
		isBlock := '▀' <= cell.Rune && cell.Rune <= '▟' // part of a board or a chart
		if isBlock || cell.Rune == 0 || unicode.IsSpace(cell.Rune) || checked[cell.Style] {
			continue
		}
		checked[cell.Style] = true
		for _, defaults := range [][2]color.Color{{color.Black, color.White}, {color.White, color.Black}} {
			text, background := colorsOf(cell.Style, defaults[0], defaults[1])
			if ratio := colortest.Contrast(text, background); ratio < minContrast {
				t.Errorf("%s: %q at %d,%d is %v on %v, a contrast of %.1f", theme, cell.Rune, i%width, i/width, text, background, ratio)
			}
		}
	}
}

// colorsOf returns a cell's colours as xterm shows them: bold text gets the bright form of its colour.
func colorsOf(style cellbuf.Style, text, background color.Color) (color.Color, color.Color) {
	if style.Fg != nil {
		text = style.Fg
	}
	if style.Bg != nil {
		background = style.Bg
	}
	if basic, ok := text.(ansi.BasicColor); ok && basic < ansi.BrightBlack && style.Attrs&cellbuf.BoldAttr != 0 {
		text = basic + ansi.BrightBlack
	}
	return text, background
}
