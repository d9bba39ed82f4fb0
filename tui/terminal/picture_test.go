package terminal

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi/kitty"
	"github.com/charmbracelet/x/ansi/sixel"
	"pgregory.net/rapid"
)

// noise is a picture of random runs in twelve colours that Sixel can name exactly.
type noise struct{ seed uint64 }

func (n noise) Draw(size image.Point) *image.RGBA {
	picture, random := image.NewRGBA(image.Rectangle{Max: size}), rand.New(rand.NewPCG(n.seed, 0))
	c := color.RGBA{A: 255}
	for i := range size.X * size.Y {
		if random.IntN(3) == 0 {
			c = color.RGBA{51 * uint8(random.IntN(6)), 255 * uint8(random.IntN(2)), 0, 255}
		}
		picture.SetRGBA(i%size.X, i/size.X, c)
	}
	return picture
}

var (
	kittyChunk  = regexp.MustCompile(`\x1b_G[^;]*m=([01]);([^\x1b]*)\x1b\\`)
	sixelRepeat = regexp.MustCompile(`!\d+.`)
	sixelBody   = regexp.MustCompile(`\x1bP0;1q([^\x1b]*)\x1b\\$`)
)

func decode(t *rapid.T, protocol Protocol, sent string) (image.Image, error) {
	if protocol == Sixel {
		// The decoder drops what follows a repeat, up to the next command.
		return new(sixel.Decoder).Decode(strings.NewReader(sixelRepeat.ReplaceAllString(sixelBody.FindStringSubmatch(sent)[1], "$0 ")))
	}
	var data string
	chunks := kittyChunk.FindAllStringSubmatch(sent, -1)
	for i, chunk := range chunks {
		data += chunk[2]
		if (chunk[1] == "0") != (i == len(chunks)-1) || len(chunk[2]) > kitty.MaxChunkSize {
			t.Fatalf("chunk %d of %d has m=%s and %d bytes", i, len(chunks), chunk[1], len(chunk[2]))
		}
	}
	return png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
}

func TestATileIsSentExactlyAndAlwaysAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "n") }
		mode := PictureMode{Protocol(between(int(Kitty), int(Sixel))), CellSize{between(4, 20), between(8, 40)}}
		area := image.Rect(3, 2, 3+between(1, 9), 2+between(1, 4))
		visible := area
		visible.Min = area.Min.Add(image.Pt(between(0, area.Dx()-1), between(0, area.Dy()-1)))
		tile := Tile{Picture: noise{rapid.Uint64().Draw(t, "seed")}, Area: area, Visible: visible}

		sent := (&tileEncoder{mode: mode}).show(tile)
		if again := (&tileEncoder{mode: mode}).show(tile); again != sent {
			t.Fatalf("sent %q and then %q", sent, again)
		}
		got, err := decode(t, mode.Protocol, sent)
		part := mode.Cell.toPixels(visible.Sub(area.Min))
		if err != nil || got.Bounds().Size() != part.Size() {
			t.Fatalf("decoding %q for %v: %v", sent, part, err)
		}
		want := tile.Picture.Draw(mode.Cell.toPixels(area).Size())
		for i := range part.Dx() * part.Dy() {
			x, y := i%part.Dx(), i/part.Dx()
			if got, want := color.RGBAModel.Convert(got.At(x, y)), want.At(part.Min.X+x, part.Min.Y+y); got != want {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, got, want)
			}
		}
	})
}

func TestFewerColoursKeepTheFlatOnes(t *testing.T) {
	flat := color.RGBA{177, 141, 98, 255}
	picture := image.NewRGBA(image.Rect(0, 0, 256, 3))
	for x := range 256 {
		picture.SetRGBA(x, 0, color.RGBA{uint8(x), uint8(x), uint8(x), 255})
		picture.SetRGBA(x, 1, flat)
		picture.SetRGBA(x, 2, flat)
	}
	reduced := reduceColors(picture, picture.Rect, sixelColors)
	if len(reduced.Palette) != sixelColors || reduced.At(9, 1) != flat {
		t.Errorf("%d colours, and the flat one is %v", len(reduced.Palette), reduced.At(9, 1))
	}
	for x := range 256 {
		if grey := int(reduced.At(x, 0).(color.RGBA).R); grey < x-16 || grey > x+16 {
			t.Errorf("grey %d became %d", x, grey)
		}
	}
}

func TestTheModeFollowsTheAnswersAndTheSetting(t *testing.T) {
	const hasKitty, cell, hasSixel, noSixel = "\x1b_Gi=31;OK\x1b\\", "\x1b[6;17;8t", "\x1b[?62;4;22c", "\x1b[?4;6c"
	told, usual := CellSize{8, 17}, CellSize{10, 20}
	for _, test := range []struct {
		environ, answers, setting string
		want                      PictureMode
	}{
		{"TERM=xterm-kitty", "", "auto", PictureMode{}},
		{"", hasKitty + cell + hasSixel, "auto", PictureMode{Kitty, told}},
		{"", hasKitty + noSixel, "auto", PictureMode{Kitty, usual}},
		{"TMUX=", cell + hasSixel, "auto", PictureMode{Sixel, told}},
		{"", "\x1b_Gi=31;ENOTSUP:no\x1b\\" + cell + noSixel, "auto", PictureMode{}},
		{"", hasSixel, "auto", PictureMode{}},
		{"", "\x1b[6;30000;9000t" + hasSixel, "auto", PictureMode{}},
		{"", "\x1b[6;0;0t" + hasSixel, "auto", PictureMode{}},
		{"", "", "sixel", PictureMode{Sixel, usual}},
		{"", hasKitty + cell, "sixel", PictureMode{Sixel, told}},
		{"", cell + hasSixel, "kitty", PictureMode{Kitty, told}},
		{"", hasKitty, "off", PictureMode{}},
		{"TMUX=/tmp/tmux-0/default,1,0", hasKitty, "kitty", PictureMode{}},
		{"STY=1.pts-0", cell + hasSixel, "auto", PictureMode{}},
		{"TERM=screen-256color", "", "sixel", PictureMode{}},
		{"TERM=xterm", "\x1b[>83;40900;0c" + cell + hasSixel, "auto", PictureMode{}},
		{"TERM=xterm", "\x1b[>41;379;0c" + cell + hasSixel, "auto", PictureMode{Sixel, told}},
		{"TERM=xterm", "\x1bP>|tmux 3.4\x1b\\" + cell + hasSixel, "auto", PictureMode{}},
	} {
		support := supportFromEnviron([]string{test.environ})
		for input := []byte(test.answers); len(input) > 0; {
			answer, length := parseReply(input)
			if length == 0 {
				t.Fatalf("%q is no answer", input)
			}
			support.learn(answer)
			input = input[length:]
		}
		if got := support.Mode(test.setting); got != test.want {
			t.Errorf("%+q: got %v", []string{test.environ, test.answers, test.setting}, got)
		}
	}
}

func FuzzParseReply(f *testing.F) {
	for _, seed := range []string{"\x1b_Gi=31;OK\x1b\\", "\x1bP>|foot(1.13)\x1b\\e4", "\x1b[6;17;8t", "\x1b[?62;4c", "\x1b[>84;0;0c", "\x1b[6~"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		answer, length := parseReply(input)
		for end := 1; end < length; end++ {
			if !isReplyPrefix(input[:end]) {
				t.Fatalf("%q would be typed if it were split after %d bytes", input[:length], end)
			}
		}
		if bytes.ContainsAny(input[:length], "\r\x03") {
			t.Fatalf("%q swallows a key", input[:length])
		}
		var support PictureSupport
		support.learn(answer)
		if support.Cell != support.Cell.ifPlausible() {
			t.Fatalf("a cell of %v", support.Cell)
		}
	})
}
