package terminal

import (
	"image"
	"image/draw"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
	"github.com/charmbracelet/x/ansi/sixel"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"

	"errant/tui/terminal/graphics"
)

const width, height = 6, 4

var cell = graphics.CellSize{Width: 4, Height: 8}

// plain is a white picture or a black one.
type plain bool

func (p plain) Draw(size image.Point) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, map[plain]image.Image{true: image.White, false: image.Black}[p], image.Point{}, draw.Src)
	return picture
}

// A terminal shows each cell of a picture as #. Text replaces a Sixel picture,
// but one of Kitty's lies over the text until it is deleted.
type terminal struct {
	*vt.Emulator
	over   map[int]image.Rectangle
	images int // how many it has been sent
}

func newTerminal() *terminal {
	t := &terminal{Emulator: vt.NewEmulator(width, height), over: map[int]image.Rectangle{}}
	at := func(w, h int) image.Rectangle {
		t.images++
		return image.Rect(0, 0, w, h).Add(t.CursorPosition())
	}
	t.RegisterDcsHandler('q', func(_ ansi.Params, data []byte) bool {
		raster, _ := sixel.DecodeRaster(data)
		eachCell(at(raster.Ph/cell.Width, raster.Pv/cell.Height), func(x, y int) {
			painted := *t.CellAt(x, y)
			painted.Content = "#"
			t.SetCell(x, y, &painted)
		})
		return true
	})
	t.RegisterApcHandler(func(data []byte) bool {
		var o kitty.Options
		options, _, _ := strings.Cut(string(data[1:]), ";")
		switch _ = o.UnmarshalText([]byte(options)); {
		case o.Action == kitty.TransmitAndPut:
			t.over[o.ID] = at(o.Columns, o.Rows)
		case o.Delete == kitty.DeleteID:
			delete(t.over, o.ID)
		case o.Delete == kitty.DeleteAll:
			clear(t.over)
		}
		return true
	})
	return t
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

func (t *terminal) shown() grid {
	g := gridOf(t.String())
	for _, area := range t.over {
		g.fill(area, '#')
	}
	return g
}

// randomFrame returns a frame and how it should look.
func randomFrame(t *rapid.T, protocol graphics.Protocol) (Frame, grid) {
	text := gridOf(strings.Join(rapid.SliceOfN(rapid.StringMatching(`[ab♜ ]{0,6}`), 0, height).Draw(t, "lines"), "\n"))
	f, want := Frame{Width: width, Resizes: rapid.IntRange(0, 5).Draw(t, "resizes") / 5}, text
	f.Pictures.Mode = graphics.Mode{Protocol: protocol, Cell: cell}
	for _, area := range []image.Rectangle{image.Rect(4, 0, 6, 2), image.Rect(0, 0, 2, 2), image.Rect(2, 1, 4, 3)} {
		tile := graphics.Tile{Picture: plain(rapid.Bool().Draw(t, "white")), Area: area, Visible: area}
		if tile.Visible.Max.X -= rapid.IntRange(0, 2).Draw(t, "covered"); protocol != graphics.None && !tile.Visible.Empty() {
			f.Pictures.Tiles = append(f.Pictures.Tiles, tile)
			text.fill(tile.Visible, ' ')
			want.fill(tile.Visible, '#')
		}
	}
	for y, row := range text {
		line := string(row[:])
		if len(onRow(visibleParts(f), y)) == 0 {
			line = strings.TrimRight(line, " ")
		}
		f.Lines = append(f.Lines, "\x1b[1m"+line+"\x1b[m")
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
		terminal, screen, protocol := newTerminal(), Screen{}, graphics.None
		for i := range 6 {
			if i%3 == 0 {
				protocol = graphics.Protocol(rapid.IntRange(0, 2).Draw(t, "protocol"))
			}
			next, want := randomFrame(t, protocol)
			_, _ = terminal.WriteString(screen.Change(next))
			if got := terminal.shown(); got != want {
				t.Fatalf("it shows %q, want %q", got, want)
			}
			if again := screen.Change(next); again != "" {
				t.Fatalf("an unchanged frame sent %q", again)
			}
		}
		if _, _ = terminal.WriteString(screen.Clear()); terminal.shown() != gridOf("") {
			t.Fatalf("it still shows %q", terminal.shown())
		}
	})
}

func TestOnlyAChangedOrLostPictureIsSentAgain(t *testing.T) {
	left, right := image.Rect(0, 0, 2, 2), image.Rect(2, 0, 4, 2)
	for protocol, lost := range map[graphics.Protocol]int{graphics.Kitty: 0, graphics.Sixel: 2} {
		terminal, screen := newTerminal(), Screen{}
		for i, step := range []struct {
			text          string
			right         plain
			focuses, want int
		}{{"    a", false, 0, 2}, {"    b", false, 0, 0}, {"    b", true, 0, 1}, {"    b", true, 1, lost}} {
			tiles := []graphics.Tile{{Picture: plain(false), Area: left, Visible: left}, {Picture: step.right, Area: right, Visible: right}}
			terminal.images = 0
			_, _ = terminal.WriteString(screen.Change(Frame{
				Lines: strings.Split(step.text, "\n"), Focuses: step.focuses, Pictures: graphics.Layer{Mode: graphics.Mode{Protocol: protocol, Cell: cell}, Tiles: tiles},
			}))
			if terminal.images != step.want {
				t.Errorf("protocol %d, step %d: %d pictures were sent, want %d", protocol, i, terminal.images, step.want)
			}
		}
	}
}
