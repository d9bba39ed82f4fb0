package boardview

import (
	"strings"
	"testing"

	"errant/play/boardscene"
	"errant/saves"
	"errant/themes"
)

func TestShapesOnATextBoard(t *testing.T) {
	look := NewLook(themes.Default(), themes.Terminal{ASCII: true}, Options{})
	for flipped, want := range map[bool]map[string]int{false: {"^": 2, "<": 2, "/": 3, "#": 2}, true: {"v": 2, ">": 2, "/": 3, "#": 2}} {
		scene := boardscene.Scene{Flipped: flipped}
		scene.Annotate(saves.ParseComment("[%cal Gg1f3,Ra1c3] [%csl Bd5]").Shapes)
		board := strings.Join(look.Render(scene, 80, 24).Lines, "\n")
		for sign, count := range want {
			if strings.Count(board, sign) != count {
				t.Errorf("want %d of %s in:\n%s", count, sign, board)
			}
		}
	}
}
