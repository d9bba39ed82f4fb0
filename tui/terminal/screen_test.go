package terminal

import (
	"image"
	"image/draw"
	"maps"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
	"github.com/charmbracelet/x/ansi/sixel"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"
)

const width, height = 6, 4

var cell = CellSize{Width: 4, Height: 8}

// solidPicture is a white picture or a black one.
type solidPicture bool

func (p solidPicture) Draw(size image.Point) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, map[solidPicture]image.Image{true: image.White, false: image.Black}[p], image.Point{}, draw.Src)
	return picture
}

// An emulator shows each cell of a picture as #. Text replaces a Sixel picture,
// but a Kitty picture lies over the text until it is deleted.
//
// It has the quirks of two real terminals. Like iTerm2, it replaces a placement
// by its placement id alone. Like xterm.js, it leaves a stain (shown as %) in
// the cells of a deleted picture until they are erased.
type emulator struct {
	*vt.Emulator
	placements map[int]placement // by placement id
	stained    map[image.Point]bool
	images     int // how many pictures it has been sent
}

type placement struct {
	imageID int
	area    image.Rectangle
}

func newEmulator() *emulator {
	e := &emulator{Emulator: vt.NewEmulator(width, height), placements: map[int]placement{}, stained: map[image.Point]bool{}}
	atCursor := func(w, h int) image.Rectangle { return image.Rect(0, 0, w, h).Add(e.CursorPosition()) }
	e.RegisterDcsHandler('q', func(_ ansi.Params, data []byte) bool {
		e.images++
		raster, _ := sixel.DecodeRaster(data)
		eachCell(atCursor(raster.Ph/cell.Width, raster.Pv/cell.Height), func(x, y int) {
			painted := *e.CellAt(x, y)
			painted.Content = "#"
			e.SetCell(x, y, &painted)
		})
		return true
	})
	e.RegisterApcHandler(func(data []byte) bool {
		var o kitty.Options
		options, _, _ := strings.Cut(string(data[1:]), ";")
		_ = o.UnmarshalText([]byte(options))
		if o.Action == kitty.TransmitAndPut {
			e.images++
			area := atCursor(o.Columns, o.Rows)
			e.placements[o.PlacementID] = placement{imageID: o.ID, area: area}
			eachCell(area, func(x, y int) { e.stained[image.Pt(x, y)] = true })
			return true
		}
		maps.DeleteFunc(e.placements, func(_ int, p placement) bool {
			return o.Delete == kitty.DeleteAll || o.Delete == kitty.DeleteID && p.imageID == o.ID
		})
		return true
	})
	// These return false, so that the library also erases the text.
	e.RegisterCsiHandler('X', func(params ansi.Params) bool {
		count, _, _ := params.Param(0, 1)
		eachCell(atCursor(count, 1), func(x, y int) { delete(e.stained, image.Pt(x, y)) })
		return false
	})
	e.RegisterCsiHandler('J', func(ansi.Params) bool {
		clear(e.stained)
		return false
	})
	return e
}

func eachCell(area image.Rectangle, do func(x, y int)) {
	for i := range area.Dx() * area.Dy() {
		do(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx())
	}
}

type grid [height][width]rune

func gridOf(text string) (g grid) {
	lines := append(strings.Split(text, "\n"), make([]string, height)...)
	for y := range g {
		copy(g[y][:], []rune(lines[y]+strings.Repeat(" ", width)))
	}
	return g
}

func (g *grid) fill(area image.Rectangle, r rune) { eachCell(area, func(x, y int) { g[y][x] = r }) }

func (t *emulator) shown() grid {
	g := gridOf(t.String())
	for at := range t.stained {
		g[at.Y][at.X] = '%'
	}
	for _, p := range t.placements {
		g.fill(p.area, '#')
	}
	return g
}

// randomFrame returns a frame and how it should look.
func randomFrame(t *rapid.T, protocol Protocol) (Frame, grid) {
	text := gridOf(strings.Join(rapid.SliceOfN(rapid.StringMatching(`[ab♜ ]{0,6}`), 0, height).Draw(t, "lines"), "\n"))
	f, want := Frame{Width: width, Resizes: rapid.IntRange(0, 5).Draw(t, "resizes") / 5}, text
	f.Pictures.Mode = PictureMode{Protocol: protocol, Cell: cell}
	for _, area := range []image.Rectangle{image.Rect(4, 0, 6, 2), image.Rect(0, 0, 2, 2), image.Rect(2, 1, 4, 3)} {
		tile := Tile{Picture: solidPicture(rapid.Bool().Draw(t, "white")), Area: area, Visible: area}
		tile.Visible.Max.X -= rapid.IntRange(0, 2).Draw(t, "covered")
		if protocol != NoPictures && !tile.Visible.Empty() {
			f.Pictures.Tiles = append(f.Pictures.Tiles, tile)
			text.fill(tile.Visible, ' ')
			want.fill(tile.Visible, '#')
		}
	}
	for y, row := range text {
		line := string(row[:])
		if len(areasOnRow(visibleParts(f), y)) == 0 {
			line = strings.TrimRight(line, " ")
		}
		chars := []rune(line)
		split := rapid.IntRange(0, len(chars)).Draw(t, "split")
		f.Lines = append(f.Lines, Line{"\x1b[1m" + string(chars[:split]) + "\x1b[m", string(chars[split:])})
	}
	return f, want
}

func visibleParts(f Frame) (parts []image.Rectangle) {
	for _, tile := range f.Pictures.Tiles {
		parts = append(parts, tile.Visible)
	}
	return parts
}

func TestChangesLeadToTheFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		emulator, screen, protocol := newEmulator(), Screen{}, NoPictures
		for i := range 6 {
			if i%3 == 0 {
				protocol = Protocol(rapid.IntRange(0, 2).Draw(t, "protocol"))
			}
			next, want := randomFrame(t, protocol)
			_, _ = emulator.WriteString(screen.Update(next))
			if got := emulator.shown(); got != want {
				t.Fatalf("it shows %q, want %q", got, want)
			}
			if again := screen.Update(next); again != "" {
				t.Fatalf("an unchanged frame sent %q", again)
			}
		}
		_, _ = emulator.WriteString(screen.Clear())
		if emulator.shown() != gridOf("") {
			t.Fatalf("it still shows %q", emulator.shown())
		}
	})
}

func TestOnlyAChangedOrLostPictureIsSentAgain(t *testing.T) {
	left, right := image.Rect(0, 0, 2, 2), image.Rect(2, 0, 4, 2)
	for protocol, lost := range map[Protocol]int{Kitty: 0, Sixel: 2} {
		emulator, screen := newEmulator(), Screen{}
		for i, step := range []struct {
			text          string
			right         solidPicture
			focuses, want int
		}{{"    a", false, 0, 2}, {"    b", false, 0, 0}, {"    b", true, 0, 1}, {"    b", true, 1, lost}} {
			tiles := []Tile{{Picture: solidPicture(false), Area: left, Visible: left}, {Picture: step.right, Area: right, Visible: right}}
			emulator.images = 0
			_, _ = emulator.WriteString(screen.Update(Frame{
				Lines: []Line{{step.text}}, Focuses: step.focuses, Pictures: PictureLayer{Mode: PictureMode{Protocol: protocol, Cell: cell}, Tiles: tiles},
			}))
			if emulator.images != step.want {
				t.Errorf("protocol %d, step %d: %d pictures were sent, want %d", protocol, i, emulator.images, step.want)
			}
		}
	}
}
