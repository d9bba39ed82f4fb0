package themes

import (
	"fmt"
	"math"
	"strconv"
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// minContrast is the least contrast between a piece and its square: WCAG's figure for graphics.
const minContrast = 3

// Color is a colour at one depth. The zero value is the terminal's own colour.
type Color struct {
	r, g, b uint8
	index   uint8 // in the terminal's palette, below TrueColor
	depth   Depth
}

// String returns the colour as lipgloss.Color reads it: "#rrggbb", a palette
// index, or nothing for the terminal's own.
func (c Color) String() string {
	switch c.depth {
	case NoColor:
		return ""
	case TrueColor:
		return fmt.Sprintf("#%02x%02x%02x", c.r, c.g, c.b)
	}
	return strconv.Itoa(int(c.index))
}

// Sequence returns the parameters of the escape sequence that selects the
// colour, for the background or for text.
func (c Color) Sequence(background bool) string {
	base := 30
	if background {
		base = 40
	}
	switch {
	case c.depth == NoColor:
		return strconv.Itoa(base + 9)
	case c.depth == TrueColor:
		return fmt.Sprintf("%d;2;%d;%d;%d", base+8, c.r, c.g, c.b)
	case c.depth == Colors256:
		return fmt.Sprintf("%d;5;%d", base+8, c.index)
	case c.index < 8:
		return strconv.Itoa(base + int(c.index))
	}
	return strconv.Itoa(base + 60 + int(c.index) - 8)
}

func rgb(hex uint32) Color {
	return Color{r: uint8(hex >> 16), g: uint8(hex >> 8), b: uint8(hex), depth: TrueColor}
}

var xtermBasic = [16]uint32{
	0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
	0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
}

// indexed returns an entry of xterm's palette: 16 colours, a 6×6×6 cube and 24 greys.
func indexed(index uint8) Color {
	c := Color{depth: Colors256}
	switch {
	case index < 16:
		c = rgb(xtermBasic[index])
		c.depth = Colors16
	case index < 232:
		levels, n := [6]uint8{0, 95, 135, 175, 215, 255}, index-16
		c.r, c.g, c.b = levels[n/36], levels[n/6%6], levels[n%6]
	default:
		grey := 8 + 10*(index-232)
		c.r, c.g, c.b = grey, grey, grey
	}
	c.index = index
	return c
}

func (c Color) colorful() colorful.Color {
	return colorful.Color{R: float64(c.r) / 255, G: float64(c.g) / 255, B: float64(c.b) / 255}
}

// mix moves a share of the way to another colour. It mixes light, not sRGB
// values, so the result is no lighter or darker than both and keeps their contrast.
func (c Color) mix(other Color, share float64) Color {
	r, g, b := c.colorful().BlendLinearRgb(other.colorful(), share).Clamped().RGB255()
	return Color{r: r, g: g, b: b, depth: TrueColor}
}

func (c Color) luminance() float64 {
	r, g, b := c.colorful().LinearRgb()
	return 0.2126*r + 0.7152*g + 0.0722*b
}

// readsOn reports whether a shape in this colour stands out from the background.
func (c Color) readsOn(background Color) bool {
	a, b := c.luminance()+0.05, background.luminance()+0.05
	return max(a, b)/min(a, b) >= minContrast
}

// paletteLab holds the palette in a space where distance is what the eye sees.
var paletteLab = sync.OnceValue(func() (lab [256][3]float64) {
	for i := range lab {
		lab[i][0], lab[i][1], lab[i][2] = indexed(uint8(i)).colorful().Lab()
	}
	return lab
})

// nearest256 returns the closest palette entry that suits, or failing that the
// closest. It leaves out the first 16, which every terminal draws differently.
func (c Color) nearest256(suits func(Color) bool) Color {
	const unsuitable = 100 // further than any two colours are apart
	l, a, b := c.colorful().Lab()
	lab := paletteLab()
	best, least := c, math.Inf(1)
	for i := 16; i < len(lab); i++ {
		dl, da, db := lab[i][0]-l, lab[i][1]-a, lab[i][2]-b
		distance := dl*dl + da*da + db*db
		if distance >= least {
			continue
		}
		entry := indexed(uint8(i))
		if suits != nil && !suits(entry) {
			distance += unsuitable
		}
		if distance < least {
			best, least = entry, distance
		}
	}
	return best
}
