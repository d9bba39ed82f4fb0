package vectorart

import (
	"image"
	"image/color"
	"testing"

	"errant/rules"
	"errant/themes"
)

var size = image.Pt(32, 34)

func blank(theme *themes.Theme, isDark bool) Square {
	return Square{Colors: ColorsOf(theme), Fill: theme.Palette(themes.TrueColor).Square(themes.Plain, isDark)}
}

// differingPixels counts the pixels in which two pictures plainly differ.
func differingPixels(a, b *image.RGBA) (pixels int) {
	const plainly = 24
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+3; c++ {
			if max(a.Pix[c], b.Pix[c])-min(a.Pix[c], b.Pix[c]) > plainly {
				pixels++
				break
			}
		}
	}
	return pixels
}

func TestEveryPieceAndMarkLooksLikeNoOther(t *testing.T) {
	ghost := rules.Piece{Role: rules.Ghost}
	squares := []Square{
		{}, {Cursor: true}, {Target: true}, {Check: true}, {Sign: themes.Selected}, {Sign: themes.Hint}, {Sign: themes.LastTurn},
		{Haze: 0.8}, {Haze: 1}, {Piece: ghost, Target: true},
		{Piece: ghost, Hidden: true}, {Piece: ghost, Shared: true}, {Piece: rules.Piece{Color: rules.Black, Role: rules.Ghost}, Hidden: true},
	}
	roles := map[rules.Role]bool{}
	for _, variant := range rules.Variants() {
		for _, role := range variant.Roles() {
			if !roles[role] {
				squares = append(squares, Square{Piece: rules.Piece{Role: role}}, Square{Piece: rules.Piece{Color: rules.Black, Role: role}})
			}
			roles[role] = true
		}
	}
	list := themes.Builtin()
	for _, theme := range list {
		for _, isDark := range []bool{false, true} {
			var pictures []*image.RGBA
			ground := blank(theme, isDark)
			for i, s := range squares {
				s.Colors, s.Fill = ground.Colors, ground.Fill
				picture := s.Draw(size)
				for j, other := range pictures {
					if n := differingPixels(picture, other); n < size.X*size.Y/25 || !picture.Opaque() {
						t.Errorf("%s: squares %d and %d differ in %d pixels", theme.Name, j, i, n)
					}
				}
				pictures = append(pictures, picture)
			}
		}
	}
}

func TestTheSquareShowsThroughOnlyAHiddenGhost(t *testing.T) {
	for _, hidden := range []bool{false, true} {
		var middle [2]color.RGBA
		for i := range middle {
			s := blank(themes.Default(), i == 1)
			s.Piece, s.Hidden = rules.Piece{Role: rules.Ghost}, hidden
			middle[i] = s.Draw(size).RGBAAt(18, 20)
		}
		if (middle[0] != middle[1]) != hidden {
			t.Errorf("hidden is %v, and its middle is %v", hidden, middle)
		}
	}
}

func TestAnArrowIsOnJustTheSquaresThatItCrosses(t *testing.T) {
	empty := blank(themes.Default(), false)
	ground := empty.Draw(size)
	for _, way := range []image.Point{{0, 1}, {-3, 0}, {1, 1}, {2, -2}, {1, -2}, {-2, 1}} {
		for i := range 9 * 9 {
			from := image.Pt(i%9-4, i/9-4)
			s := empty
			s.Arrows[0] = Arrow{Suggested, from, from.Add(way)}
			if drawn := differingPixels(s.Draw(size), ground) > 0; drawn != s.Arrows[0].crosses() {
				t.Errorf("%+v is drawn: %v", s.Arrows[0], drawn)
			}
		}
	}
}
