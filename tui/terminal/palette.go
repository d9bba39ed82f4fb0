package terminal

import (
	"image"
	"image/color"
)

// A sourceColor is one distinct colour of a picture that is being reduced.
type sourceColor struct {
	color.RGBA
	pixels   int   // how many pixels have this colour
	nearest  uint8 // the index of the closest colour in the palette so far
	distance int   // the squared distance to that colour
}

// reduceColors returns part of a picture in at most maxColors colours, with its
// top left corner at 0,0.
//
// The palette grows greedily: each step adds the colour with the largest total
// error over its pixels. Flat areas therefore keep their exact colour and match
// from tile to tile, which median cut would not guarantee.
func reduceColors(picture *image.RGBA, part image.Rectangle, maxColors int) *image.Paletted {
	colors, colorOfPixel := countColors(picture, part)
	reduced := image.NewPaletted(image.Rectangle{Max: part.Size()}, nil)
	for len(reduced.Palette) < maxColors {
		added, found := worstMatched(colors)
		if !found {
			break
		}
		for i := range colors {
			c := &colors[i]
			if distance := squaredDistance(c.RGBA, added); distance < c.distance {
				c.distance = distance
				c.nearest = uint8(len(reduced.Palette))
			}
		}
		reduced.Palette = append(reduced.Palette, added)
	}
	for pixel, i := range colorOfPixel {
		reduced.Pix[pixel] = colors[i].nearest
	}
	return reduced
}

// countColors lists the distinct colours in part of a picture, and gives each
// pixel's index in that list, row by row.
func countColors(picture *image.RGBA, part image.Rectangle) (colors []sourceColor, colorOfPixel []int32) {
	const unmatched = 1 << 18 // more than any squared distance between two colours
	indexOf := map[color.RGBA]int{}
	colorOfPixel = make([]int32, 0, part.Dx()*part.Dy())
	current := 0
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			// Most pixels repeat the previous one, and need no map lookup.
			if c := picture.RGBAAt(x, y); len(colors) == 0 || c != colors[current].RGBA {
				index, known := indexOf[c]
				if !known {
					index = len(colors)
					indexOf[c] = index
					colors = append(colors, sourceColor{RGBA: c, distance: unmatched})
				}
				current = index
			}
			colors[current].pixels++
			colorOfPixel = append(colorOfPixel, int32(current))
		}
	}
	return colors, colorOfPixel
}

// worstMatched returns the colour with the largest total error, or false if the
// palette matches every colour too closely for the eye to tell.
func worstMatched(colors []sourceColor) (color.RGBA, bool) {
	const invisibleError = 3 * (3 * 3) // three levels in each of three channels
	var worst sourceColor
	for _, c := range colors {
		if c.distance > invisibleError && c.pixels*c.distance > worst.pixels*worst.distance {
			worst = c
		}
	}
	return worst.RGBA, worst.pixels > 0
}

func squaredDistance(a, b color.RGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return red*red + green*green + blue*blue
}
