package boardview

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/play/boardscene"
	"errant/rules"
	"errant/themes"
	"errant/themes/vectorart"
	"errant/tui/terminal"
)

func pictureLook(cell terminal.CellSize) *Look {
	return NewLook(themes.Default(), themes.Terminal{Depth: themes.TrueColor}, Options{}).WithPictures(themes.Default(), cell, &InlinePictures{})
}

func TestAClickFindsTheSquareThatIsPicturedThere(t *testing.T) {
	for _, cell := range []terminal.CellSize{{Width: 6, Height: 13}, {Width: 9, Height: 17}, {Width: 22, Height: 48}} {
		for sq := range rules.Square(64) {
			sizedLook := 17 + int(sq)
			board := pictureLook(cell).Render(boardscene.Scene{Cursor: sq.Set(), Flipped: sq%2 == 0}, 3*sizedLook, sizedLook)
			at := slices.IndexFunc(board.Tiles, func(t terminal.Tile) bool { return t.Picture.(vectorart.Square).Cursor })
			area := board.Tiles[at].Area
			for _, corner := range []image.Point{area.Min, area.Max.Sub(image.Pt(1, 1))} {
				if got, _ := board.SquareAt(corner.X, corner.Y); got != sq {
					t.Fatalf("with cells of %v, a click on %v finds %v", cell, sq, got)
				}
			}
			if off := area.Dx()*cell.Width - area.Dy()*cell.Height; board.Height > sizedLook || 2*max(off, -off) > cell.Width {
				t.Fatalf("with cells of %v in %d rows, a square is %v", cell, sizedLook, area.Size())
			}
		}
	}
}

// arrowsOn reads the arrows back from a board's pictures.
func arrowsOn(board Board) (arrows []string) {
	for _, tile := range board.Tiles {
		for _, a := range tile.Picture.(vectorart.Square).Arrows {
			if a.From == (image.Point{}) && a.To != a.From {
				from, _ := board.SquareAt(tile.Area.Min.X, tile.Area.Min.Y)
				to, _ := board.SquareAt(tile.Area.Min.X+a.To.X*tile.Area.Dx(), tile.Area.Min.Y+a.To.Y*tile.Area.Dy())
				arrows = append(arrows, fmt.Sprint([]string{"stepped ", "played ", "check ", "hint "}[a.Kind], from, to))
			}
		}
	}
	return slices.Sorted(slices.Values(arrows))
}

func TestArrows(t *testing.T) {
	for _, test := range []struct {
		variant    rules.Variant
		fen        string
		moves      []string
		hint, want string
	}{
		{rules.Peaceful, "", []string{"Nf3,e4"}, "", "[played e2 e4 stepped g1 f3]"},
		{rules.Peaceful, "", []string{"Nf3,e4"}, "Nc6,d5", "[hint b8 c6 hint d7 d5]"},
		{rules.Peaceful, "4r2k/8/8/4n3/8/8/8/1N2K3 w", nil, "", "[check e8 e1]"},
		{rules.Knightmate, "", []string{"e4"}, "e5", "[hint e7 e5]"},
		{rules.Chess, "4k3/8/8/8/4B3/8/8/K3R3 w", []string{"Bc6"}, "", "[check c6 e8 check e1 e8]"},
		// Nothing points at a ghost that gives check unseen.
		{rules.Ghostrider, "", []string{"e4", "Gc6", "e5", "Gxe5", "d4", "Gf3"}, "", "[]"},
	} {
		game := gametest.New(t, test.variant, test.fen, test.moves...)
		view := game.View(rules.SeatOf(game.ToAct()))
		scene := boardscene.SceneOf(view)
		hint, _ := view.Parse(test.hint, rules.EngineLetters)
		scene.Suggest(hint)
		for _, scene.Flipped = range []bool{false, true} {
			if got := fmt.Sprint(arrowsOn(pictureLook(terminal.CellSize{Width: 8, Height: 16}).Render(scene, 80, 24))); got != test.want {
				t.Errorf("%s %v: %s, want %s", test.fen, test.moves, got, test.want)
			}
		}
	}
}

// A square that has not been drawn before, at the size of a 200×60 window.
func BenchmarkPicture(b *testing.B) {
	cell := terminal.CellSize{Width: 10, Height: 20}
	scene := boardscene.Scene{Pieces: rules.Knightmate.Start().Board, Cursor: ^rules.Squares(0)}
	tiles := pictureLook(cell).Render(scene, 160, 54).Tiles[:8]
	for name, protocol := range map[string]terminal.Protocol{"kitty": terminal.Kitty, "sixel": terminal.Sixel} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				mode := terminal.PictureMode{Protocol: protocol, Cell: cell}
				layer := terminal.PictureLayer{Mode: mode, Tiles: tiles[i%len(tiles):][:1]}
				new(terminal.Screen).Update(terminal.Frame{Pictures: layer})
			}
		})
	}
}
