package themes

import "image/color"

// RGBA implements color.Color. An entry of the terminal's palette is as xterm shows it.
func (c Color) RGBA() (r, g, b, a uint32) { return color.RGBA{c.r, c.g, c.b, 255}.RGBA() }

// Highlight returns the colour that a tint mixes into a square, unmixed.
func (t *Theme) Highlight(tint Tint) Color { return t.colors[TrueColor][tints[tint].color] }
