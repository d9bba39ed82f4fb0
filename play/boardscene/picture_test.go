package boardscene

import (
	"slices"
	"testing"

	"errant/saves"
	"errant/themes/vectorart"
)

func TestTheHazeGrowsWithTheOdds(t *testing.T) {
	var densities []float64
	for _, share := range []float64{0, 0.001, 0.1, 0.3, 0.5, 0.999, 1} {
		densities = append(densities, hazeDensity(share))
	}
	if !slices.IsSorted(densities) || len(slices.Compact(slices.Clone(densities))) != len(densities) || densities[0] != 0 {
		t.Error(densities)
	}
}

func TestAnyNumberOfArrowsCanCrossASquare(t *testing.T) {
	var scene Scene
	shapes := saves.ParseComment("[%cal Gd4b3,Gd4b5,Gd4c2,Gd4c6,Gd4e2,Gd4e6,Gd4f3,Gd4f5,Ra4h4,Bh1h8]").Shapes
	scene.Annotate(shapes)
	var crossing []vectorart.Arrow
	for arrow := range scene.Shapes.Over(scene.OnScreen(shapes[0].From)).All() {
		crossing = append(crossing, arrow)
	}
	if len(crossing) != 9 || crossing[8].Kind != vectorart.Red || crossing[8].From.X != -3 {
		t.Errorf("got %v", crossing)
	}
}
