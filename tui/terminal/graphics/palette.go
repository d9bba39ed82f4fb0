package graphics

import (
	"image"
	"image/color"
)

// reduce returns the part of a picture in at most so many colours, with its
// corner at 0,0. The next colour to be chosen is the one whose pixels are
// furthest, in sum, from those chosen. So flat areas keep their exact colour,
// and match from tile to tile, as they would not by median cut.
func reduce(picture *image.RGBA, part image.Rectangle, most int) *image.Paletted {
	const unnoticed = 3 * 3 * 3 // a squared distance
	type shade struct {
		color.RGBA
		pixels, distance int
		nearest          uint8
	}
	var shades []shade
	index := map[color.RGBA]int{}
	shadeAt := make([]int32, 0, part.Dx()*part.Dy())
	for y, i := part.Min.Y, 0; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if c := picture.RGBAAt(x, y); len(shades) == 0 || c != shades[i].RGBA {
				known := false
				if i, known = index[c]; !known {
					i, index[c] = len(shades), len(shades)
					shades = append(shades, shade{RGBA: c, distance: 1 << 18})
				}
			}
			shades[i].pixels++
			shadeAt = append(shadeAt, int32(i))
		}
	}

	reduced := image.NewPaletted(image.Rectangle{Max: part.Size()}, nil)
	for len(reduced.Palette) < most {
		var worst shade
		for _, s := range shades {
			if s.distance > unnoticed && s.pixels*s.distance > worst.pixels*worst.distance {
				worst = s
			}
		}
		if worst.pixels == 0 {
			break
		}
		for i := range shades {
			if s, d := &shades[i], distance(shades[i].RGBA, worst.RGBA); d < s.distance {
				s.distance, s.nearest = d, uint8(len(reduced.Palette))
			}
		}
		reduced.Palette = append(reduced.Palette, worst.RGBA)
	}
	for at, i := range shadeAt {
		reduced.Pix[at] = shades[i].nearest
	}
	return reduced
}

func distance(a, b color.RGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return red*red + green*green + blue*blue
}
