package themes

import (
	"fmt"
	"image/color"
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
	index   uint8 // in the terminal's palette; unused at TrueColor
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

// Sequence returns the parameters of the SGR escape sequence that selects the
// colour for the background or for the text.
func (c Color) Sequence(background bool) string {
	const (
		textBase, backgroundBase = 30, 40
		// These are added to the base.
		extended, terminalDefault, bright = 8, 9, 60
		// The first eight of the 16 colours are the normal ones, and the rest are bright.
		normalColors = 8
	)
	base := textBase
	if background {
		base = backgroundBase
	}
	switch {
	case c.depth == NoColor:
		return strconv.Itoa(base + terminalDefault)
	case c.depth == TrueColor:
		return fmt.Sprintf("%d;2;%d;%d;%d", base+extended, c.r, c.g, c.b)
	case c.depth == Colors256:
		return fmt.Sprintf("%d;5;%d", base+extended, c.index)
	case c.index < normalColors:
		return strconv.Itoa(base + int(c.index))
	}
	return strconv.Itoa(base + bright + int(c.index) - normalColors)
}

// RGBA implements color.Color. A palette entry has the colour that xterm gives it.
func (c Color) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: c.r, G: c.g, B: c.b, A: 255}.RGBA()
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
		levels := [6]uint8{0, 95, 135, 175, 215, 255}
		n := index - 16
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

// mix blends in a share of another colour. It works in linear RGB, so the result's
// luminance lies between theirs, and whatever contrasts with both contrasts with it.
func (c Color) mix(other Color, share float64) Color {
	r, g, b := c.colorful().BlendLinearRgb(other.colorful(), share).Clamped().RGB255()
	return Color{r: r, g: g, b: b, depth: TrueColor}
}

// luminance is the relative luminance that WCAG defines.
func (c Color) luminance() float64 {
	r, g, b := c.colorful().LinearRgb()
	return 0.2126*r + 0.7152*g + 0.0722*b
}

// contrastsWith reports whether a shape in this colour stands out from the background.
func (c Color) contrastsWith(background Color) bool {
	const flare = 0.05 // WCAG adds this to both luminances.
	a, b := c.luminance()+flare, background.luminance()+flare
	return max(a, b)/min(a, b) >= minContrast
}

// paletteLab holds the 256 colours in CIELAB, where distance matches perceived difference.
var paletteLab = sync.OnceValue(func() (lab [256][3]float64) {
	for i := range lab {
		lab[i][0], lab[i][1], lab[i][2] = indexed(uint8(i)).colorful().Lab()
	}
	return lab
})

// nearest256 returns the closest palette entry that isSuitable accepts, or else the
// closest of all. A nil isSuitable accepts every entry. The first 16 entries are
// skipped, since every terminal draws them differently.
func (c Color) nearest256(isSuitable func(Color) bool) Color {
	const unsuitablePenalty = 100 // more than any squared distance, since L runs from 0 to 1 here
	l, a, b := c.colorful().Lab()
	lab := paletteLab()
	best := c
	bestDistance := math.Inf(1)
	for i := 16; i < len(lab); i++ {
		dl, da, db := lab[i][0]-l, lab[i][1]-a, lab[i][2]-b
		distance := dl*dl + da*da + db*db
		if distance >= bestDistance {
			continue
		}
		entry := indexed(uint8(i))
		if isSuitable != nil && !isSuitable(entry) {
			distance += unsuitablePenalty
		}
		if distance < bestDistance {
			best, bestDistance = entry, distance
		}
	}
	return best
}
