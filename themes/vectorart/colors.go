package vectorart

import (
	"image/color"

	"errant/rules"
	"errant/themes"
)

// Colors holds a theme's colours as pictures use them.
type Colors struct {
	sides                           [2]pieceColors
	crown, crownShade               color.RGBA
	dark, pale                      color.RGBA // for outlines that make a mark visible on any square
	targetDot, haze, check, stepper color.RGBA
	arrows                          [ArrowKinds]color.RGBA
}

// pieceColors are the colours of one side's pieces.
type pieceColors struct{ lit, shade, outline, detail color.RGBA }

// ColorsOf computes the colours of a theme.
func ColorsOf(theme *themes.Theme) Colors {
	p := theme.Palette(themes.TrueColor)
	white, black := rgba(p.White.Body), rgba(p.Black.Body)
	whiteEdge, blackEdge := rgba(p.White.Edge), rgba(p.Black.Edge)
	tint := func(t themes.Tint) color.RGBA { return vivid(rgba(theme.Highlight(t))) }
	board := rgba(p.Square(themes.Plain, true))
	haze := mix(tint(themes.GhostCertain), white, 0.15)
	if p.White.Outlined { // The squares are pale, so the haze must be darker than they are.
		haze = mix(rgba(theme.Highlight(themes.GhostCertain)), black, 0.2)
	}
	return Colors{
		sides: [2]pieceColors{
			rules.White: {lit: white, shade: mix(white, board, 0.3), outline: whiteEdge, detail: whiteEdge},
			rules.Black: {lit: mix(black, blackEdge, 0.22), shade: mix(black, blackEdge, 0.09), outline: black, detail: blackEdge},
		},
		crown:      rgba(p.Crown),
		crownShade: mix(rgba(p.Crown), board, 0.3),
		dark:       black,
		pale:       white,
		targetDot:  rgba(p.TargetDot),
		haze:       haze,
		stepper:    tint(themes.Selected),
		check:      tint(themes.Check),
		arrows: [ArrowKinds]color.RGBA{
			Stepped:   mix(tint(themes.KnightStep), white, 0.5),
			Played:    mix(tint(themes.LastTurn), white, 0.5),
			Checking:  tint(themes.Check),
			Suggested: tint(themes.Hint),
			Green:     rgba(p.Shapes[0]),
			Red:       rgba(p.Shapes[1]),
			Yellow:    rgba(p.Shapes[2]),
			Blue:      rgba(p.Shapes[3]),
		},
	}
}

// vivid brightens a highlight colour. A theme keeps those as dim as its squares,
// so that the pieces of a text board stand out on them.
func vivid(c color.RGBA) color.RGBA {
	const gain, brightest = 1.45, 245
	factor := max(min(gain, brightest/float64(max(c.R, c.G, c.B, 1))), 1)
	return color.RGBA{R: uint8(factor * float64(c.R)), G: uint8(factor * float64(c.G)), B: uint8(factor * float64(c.B)), A: 255}
}

func rgba(c color.Color) color.RGBA { return color.RGBAModel.Convert(c).(color.RGBA) }
