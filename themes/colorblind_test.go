package themes

import (
	"testing"

	"github.com/lucasb-eyer/go-colorful"
)

// deficiencies turn linear RGB into what is seen without one kind of cone, after Machado, Oliveira and Fernandes.
var deficiencies = map[string][3][3]float64{
	"protanopia":   {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
	"deuteranopia": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
	"tritanopia":   {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
}

func seenWith(deficiency [3][3]float64, c Color) colorful.Color {
	r, g, b := c.colorful().LinearRgb()
	var seen [3]float64
	for i, row := range deficiency {
		seen[i] = row[0]*r + row[1]*g + row[2]*b
	}
	return colorful.LinearRgb(seen[0], seen[1], seen[2]).Clamped()
}

func TestTheColourBlindThemeKeepsItsSquaresApart(t *testing.T) {
	const plainlyDifferent = 0.1 // a CIE76 difference of 10
	theme, err := Folder{}.Find("colorblind")
	if err != nil {
		t.Fatal(err)
	}
	palette := theme.Palette(TrueColor)
	tints := []Tint{Plain, GhostCertain, LastTurn, Hint, Check, Selected, Cursor}
	for name, deficiency := range deficiencies {
		for i, a := range tints {
			for _, b := range tints[:i] {
				for shades := range 4 {
					one, other := palette.Square(a, shades&1 != 0), palette.Square(b, shades&2 != 0)
					if d := seenWith(deficiency, one).DistanceLab(seenWith(deficiency, other)); d < plainlyDifferent {
						t.Errorf("with %s, tints %d and %d (%v and %v) differ by only %.2f", name, a, b, one, other, d)
					}
				}
			}
		}
	}
}
