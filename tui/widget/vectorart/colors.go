package vectorart

import (
	"image/color"

	"errant/rules"
	"errant/themes"
)

// Colors is a theme's colours as pictures use them.
type Colors struct {
	sides             [2]inks
	crown, crownShade color.RGBA
	dark, pale        color.RGBA // for rims that show a mark on any square
	spot, haze, check color.RGBA
	arrows            [ArrowKinds]color.RGBA
}

// inks are the colours of one side's pieces.
type inks struct{ lit, shade, outline, detail color.RGBA }

// ColorsOf works out the colours of a theme.
func ColorsOf(theme *themes.Theme) Colors {
	p := theme.Palette(themes.TrueColor)
	white, black := rgba(p.White.Body), rgba(p.Black.Body)
	whiteEdge, blackEdge := rgba(p.White.Edge), rgba(p.Black.Edge)
	tint := func(t themes.Tint) color.RGBA { return vivid(rgba(theme.Highlight(t))) }
	board := rgba(p.Square(themes.Plain, true))
	haze := mix(tint(themes.GhostCertain), white, 0.15)
	if p.White.Outlined { // the squares are pale, so it must be darker than they are
		haze = mix(rgba(theme.Highlight(themes.GhostCertain)), black, 0.2)
	}
	return Colors{
		sides: [2]inks{
			rules.White: {white, mix(white, board, 0.3), whiteEdge, whiteEdge},
			rules.Black: {mix(black, blackEdge, 0.22), mix(black, blackEdge, 0.09), black, blackEdge},
		},
		crown:      rgba(p.Crown),
		crownShade: mix(rgba(p.Crown), board, 0.3),
		dark:       black,
		pale:       white,
		spot:       rgba(p.TargetDot),
		haze:       haze,
		check:      tint(themes.Check),
		arrows: [ArrowKinds]color.RGBA{
			Played:    mix(tint(themes.LastTurn), white, 0.5),
			Checking:  tint(themes.Check),
			Suggested: tint(themes.Hint),
		},
	}
}

// vivid brightens a highlight, which a theme keeps as dim as its squares so that text reads on it.
func vivid(c color.RGBA) color.RGBA {
	const gain, brightest = 1.45, 245
	by := max(min(gain, brightest/float64(max(c.R, c.G, c.B, 1))), 1)
	return color.RGBA{uint8(by * float64(c.R)), uint8(by * float64(c.G)), uint8(by * float64(c.B)), 255}
}

func rgba(c color.Color) color.RGBA { return color.RGBAModel.Convert(c).(color.RGBA) }
