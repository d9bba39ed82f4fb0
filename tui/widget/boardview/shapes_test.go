package boardview

import (
	"strings"
	"testing"

	"errant/saves"
	"errant/themes"
	"errant/themes/vectorart"
)

func TestShapesOnATextBoard(t *testing.T) {
	look := NewLook(themes.Default(), themes.Terminal{ASCII: true}, Options{})
	for flipped, want := range map[bool]map[string]int{false: {"^": 2, "<": 2, "/": 3, "#": 2}, true: {"v": 2, ">": 2, "/": 3, "#": 2}} {
		scene := Scene{Flipped: flipped}
		scene.Annotate(saves.ParseComment("[%cal Gg1f3,Ra1c3] [%csl Bd5]").Shapes)
		board := strings.Join(look.Render(scene, 80, 24).Lines, "\n")
		for sign, count := range want {
			if strings.Count(board, sign) != count {
				t.Errorf("want %d of %s in:\n%s", count, sign, board)
			}
		}
	}
}

func TestAnyNumberOfArrowsCanCrossASquare(t *testing.T) {
	var scene Scene
	shapes := saves.ParseComment("[%cal Gd4b3,Gd4b5,Gd4c2,Gd4c6,Gd4e2,Gd4e6,Gd4f3,Gd4f5,Ra4h4,Bh1h8]").Shapes
	scene.Annotate(shapes)
	var crossing []vectorart.Arrow
	for arrow := range scene.shapes.Over(scene.onScreen(shapes[0].From)).All() {
		crossing = append(crossing, arrow)
	}
	if len(crossing) != 9 || crossing[8].Kind != vectorart.Red || crossing[8].From.X != -3 {
		t.Errorf("got %v", crossing)
	}
}
