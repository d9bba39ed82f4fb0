// Package colortest measures contrast for tests, independently of the code that chooses the colours.
package colortest

import (
	"image/color"
	"math"

	"github.com/charmbracelet/x/ansi"
)

// xterm holds xterm's default 16 colours, which differ from those that x/ansi assumes.
var xterm = [16]ansi.RGBColor{
	{}, {R: 205}, {G: 205}, {R: 205, G: 205}, {B: 238}, {R: 205, B: 205}, {G: 205, B: 205}, {R: 229, G: 229, B: 229},
	{R: 127, G: 127, B: 127}, {R: 255}, {G: 255}, {R: 255, G: 255}, {R: 92, G: 92, B: 255}, {R: 255, B: 255},
	{G: 255, B: 255}, {R: 255, G: 255, B: 255},
}

// Contrast returns WCAG 2's contrast ratio, from 1 to 21.
func Contrast(a, b color.Color) float64 {
	luminance := func(c color.Color) float64 {
		if basic, ok := c.(ansi.BasicColor); ok {
			c = xterm[basic]
		}
		linear := func(channel uint32) float64 {
			v := float64(channel) / 0xffff
			if v <= 0.04045 {
				return v / 12.92
			}
			return math.Pow((v+0.055)/1.055, 2.4)
		}
		r, g, b, _ := c.RGBA()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}
