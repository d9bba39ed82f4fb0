package ui_test

import (
	"image"
	"strings"
	"testing"

	"errant/play/boardscene"
	"errant/play/profile"
	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
	"errant/tui/widget/boardview"
)

func withPictures(t *testing.T, draw func(*ui.Canvas, *boardview.Look)) (*uitest.Driver, *ui.Env) {
	env := uitest.EnvOf(profile.Guest(), themes.Terminal{Depth: themes.Colors256})
	d := uitest.Show(t, env, &probe{draw: func(c *ui.Canvas) { draw(c, env.Look) }})
	d.ShowPictures(terminal.Sixel)
	return d, env
}

// pictureCells returns the cells that have a picture, and checks that each has one only, over a blank.
func pictureCells(t *testing.T, d *uitest.Driver) (area image.Rectangle, cells map[image.Point]bool) {
	t.Helper()
	cells = map[image.Point]bool{}
	lines := strings.Split(d.Text(), "\n")
	for _, tile := range d.Root.Pictures().Tiles {
		area = area.Union(tile.Visible)
		for i := range tile.Visible.Dx() * tile.Visible.Dy() {
			at := tile.Visible.Min.Add(image.Pt(i%tile.Visible.Dx(), i/tile.Visible.Dx()))
			if cells[at] || !at.In(tile.Area) || []rune(lines[at.Y])[at.X] != ' ' {
				t.Fatalf("a stray picture at %v in:\n%s", at, d.Text())
			}
			cells[at] = true
		}
	}
	if strings.Contains(d.Frame(), "\x1b_") {
		t.Fatalf("a tag is left in %q", d.Frame())
	}
	return area, cells
}

func TestADialogCutsItsBoxOutOfThePictures(t *testing.T) {
	d, env := withPictures(t, func(c *ui.Canvas, look *boardview.Look) {
		c.Board(c.Bounds(), look.Render(boardscene.Scene{}, 80, 24))
	})
	board, all := pictureCells(t, d)
	env.Tell("Title", "Text")
	d.Press("x")
	_, left := pictureCells(t, d)
	box := image.Rect(12, 9, 68, 14)
	for at := range all {
		if left[at] == at.In(box) {
			t.Fatalf("%v has a picture: %v\n%s", at, left[at], d.Text())
		}
	}
	d.Press("enter")
	if _, again := pictureCells(t, d); board != image.Rect(3, 0, 35, 16) || len(again) != 32*16 {
		t.Errorf("the board is %v, and has %d cells after the dialog", board, len(again))
	}
	d.Press("ctrl+c")
	if len(d.Root.Pictures().Tiles) > 0 {
		t.Error("the pictures outlive the text")
	}
}

func TestInsetsGoWhereTheirTextGoes(t *testing.T) {
	rook := rules.Piece{Role: rules.Rook}
	for name, test := range map[string]struct {
		draw  func(*ui.Canvas, *boardview.Look)
		want  image.Rectangle
		tiles int
	}{
		"among words": {func(c *ui.Canvas, l *boardview.Look) {
			c.Put(5, 2, "♜ "+l.Piece(rook)+"and"+l.Piece(rook))
		}, image.Rect(7, 2, 16, 3), 2},
		"clipped": {func(c *ui.Canvas, l *boardview.Look) {
			c.Lines(ui.Rect{W: 4, H: 1}, l.PieceRow([]rules.Piece{rook, rook, rook}))
		}, image.Rect(0, 0, 4, 1), 2},
		"scrolled": {func(c *ui.Canvas, l *boardview.Look) {
			c.Lines(ui.Rect{Y: 4, W: 80, H: 3}, l.Diagram(boardscene.Scene{}).Lines[3:]...)
		}, image.Rect(3, 4, 35, 7), 16},
		"above the last row": {func(c *ui.Canvas, l *boardview.Look) {
			c.Lines(ui.Rect{Y: 21, W: 80, H: 3}, l.LargePieces(3, rook)...)
		}, image.Rect(0, 21, 6, 23), 1},
	} {
		d, _ := withPictures(t, test.draw)
		if area, _ := pictureCells(t, d); area != test.want || len(d.Root.Pictures().Tiles) != test.tiles {
			t.Errorf("%s: %d pictures at %v", name, len(d.Root.Pictures().Tiles), area)
		}
	}
}

func TestSettingsThatAskForText(t *testing.T) {
	for _, test := range []struct {
		graphics, pieces, colors string
		want                     bool
	}{
		{"auto", "auto", "16", true},
		{"off", "auto", "auto", false},
		{"auto", "letters", "auto", false},
		{"auto", "auto", "none", false},
		{"sixel", "letters", "none", true},
	} {
		d, env := withPictures(t, func(*ui.Canvas, *boardview.Look) {})
		_ = env.ChangeSettings(func(s *saves.Settings) { s.Graphics, s.Pieces, s.Colors = test.graphics, test.pieces, test.colors })
		if layer := d.Root.Pictures(); layer.Wanted != test.want || (layer.Mode.Protocol != terminal.NoPictures) != test.want {
			t.Errorf("%v gives %+v", test, layer)
		}
	}
}
