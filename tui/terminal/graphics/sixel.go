package graphics

import (
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/sixel"
)

// sixelColors is as many as a VT340 has, and xterm when it imitates one.
const sixelColors = 16

func sixelData(picture image.Image) string {
	const keepBackground = 1 // or the last band of six rows may blank what is below the picture
	var data strings.Builder
	_ = new(sixel.Encoder).Encode(&data, picture) // it fails only to write
	return ansi.SixelGraphics(0, keepBackground, 0, []byte(inOrder(data.String())))
}

var sixelColor = regexp.MustCompile(`#(\d+)(;2;\d+;\d+;\d+)`)

// inOrder renumbers the encoder's colours by their values. It numbers them in
// the order of a map, so that one picture would never give the same bytes twice.
// What draws nothing is left out: the blanks that end a pass over a band, and the last new line.
func inOrder(data string) string {
	colors := sixelColor.FindAllStringSubmatch(data[:min(len(data), 32*(sixelColors+1))], -1)
	raster, _, _ := strings.Cut(data, "#")
	_, pixels, _ := strings.Cut(data, colors[len(colors)-1][0])
	slices.SortFunc(colors, func(a, b []string) int { return strings.Compare(a[2], b[2]) })

	var out strings.Builder
	out.WriteString(raster)
	for i, color := range colors {
		out.WriteString("#" + strconv.Itoa(i) + color[2])
	}
	var bands []string
	for band := range strings.SplitSeq(strings.TrimSuffix(pixels, "-"), "-") {
		passes := map[string]string{}
		for pass := range strings.SplitSeq(band, "$") {
			drawn := strings.TrimLeft(pass[1:], digits)
			passes[pass[1:len(pass)-len(drawn)]] = strings.TrimRight(drawn, "?!"+digits)
		}
		var ordered []string
		for i, color := range colors {
			if drawn, used := passes[color[1]]; used {
				ordered = append(ordered, "#"+strconv.Itoa(i)+drawn)
			}
		}
		bands = append(bands, strings.Join(ordered, "$"))
	}
	return out.String() + strings.Join(bands, "-")
}

const digits = "0123456789"
