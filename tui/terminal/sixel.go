package terminal

import (
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/sixel"
)

// sixelColors is the palette size of a VT340, and of xterm when it imitates one.
const sixelColors = 16

// encodeSixel returns the sequence that draws a picture at the cursor.
func encodeSixel(picture image.Image) string {
	// Without this the last band of six rows could blank what is below the picture.
	const keepBackground = 1
	var data strings.Builder
	_ = new(sixel.Encoder).Encode(&data, picture) // It fails only on a write error.
	return ansi.SixelGraphics(0, keepBackground, 0, []byte(normalizeSixel(data.String())))
}

// sixelDefinition matches a colour's definition, and captures its number and its value.
var sixelDefinition = regexp.MustCompile(`#(\d+)(;2;\d+;\d+;\d+)`)

// normalizeSixel renumbers the colours of Sixel data in the order of their
// values. The library numbers them in map order, so the same picture would give
// different bytes each time. It also drops bytes that draw nothing.
//
// The data is a header, the colour definitions, and bands of six pixel rows
// separated by "-". A band has one pass for each of its colours, separated by "$".
func normalizeSixel(data string) string {
	const (
		maxDefinitionBytes   = 32
		whole, number, value = 0, 1, 2 // the parts of a match of sixelDefinition
	)
	start := data[:min(len(data), maxDefinitionBytes*(sixelColors+1))]
	definitions := sixelDefinition.FindAllStringSubmatch(start, -1)
	header, _, _ := strings.Cut(data, "#")
	_, pixels, _ := strings.Cut(data, definitions[len(definitions)-1][whole])
	slices.SortFunc(definitions, func(a, b []string) int { return strings.Compare(a[value], b[value]) })

	var out strings.Builder
	out.WriteString(header)
	for i, definition := range definitions {
		out.WriteString("#" + strconv.Itoa(i) + definition[value])
	}
	var bands []string
	for band := range strings.SplitSeq(strings.TrimSuffix(pixels, "-"), "-") {
		passes := passesByColor(band)
		var ordered []string
		for i, definition := range definitions {
			if pass, used := passes[definition[number]]; used {
				ordered = append(ordered, "#"+strconv.Itoa(i)+pass)
			}
		}
		bands = append(bands, strings.Join(ordered, "$"))
	}
	return out.String() + strings.Join(bands, "-")
}

// passesByColor maps each colour number in a band to the pixels drawn in it,
// without the blank columns at the end ("?", or "!5?" for five).
func passesByColor(band string) map[string]string {
	const digits = "0123456789"
	passes := map[string]string{}
	for pass := range strings.SplitSeq(band, "$") {
		pass = strings.TrimPrefix(pass, "#")
		pixels := strings.TrimLeft(pass, digits)
		number := pass[:len(pass)-len(pixels)]
		passes[number] = strings.TrimRight(pixels, "?!"+digits)
	}
	return passes
}
