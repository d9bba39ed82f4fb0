package vectorart

import (
	_ "embed" // for the sheet
	"encoding/xml"
	"sync"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
)

//go:embed pieces.svg
var sheet []byte

// A part is one path of a piece.
type part struct {
	Class class `xml:"class,attr"`
	Shape shape `xml:"d,attr"`
}

// A class says how a part is painted.
type class string

const (
	body class = "body" // in the side's colour, shaded and outlined
	gold class = "gold" // the same, in the crown's
	line class = "line" // a stroke on the body
	spot class = "spot" // a filled detail, such as an eye
)

// A shape is a path in a square of 100 by 100.
type shape struct{ rasterx.Path }

// UnmarshalText reads SVG's notation for a path.
func (s *shape) UnmarshalText(text []byte) error {
	var cursor oksvg.PathCursor
	err := cursor.CompilePath(string(text))
	s.Path = cursor.Path
	return err
}

// drawings holds each piece's parts, by the name of its role.
var drawings = sync.OnceValue(func() map[string][]part {
	var svg struct {
		Pieces []struct {
			Role  string `xml:"id,attr"`
			Parts []part `xml:"path"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal(sheet, &svg); err != nil {
		panic("pieces.svg: " + err.Error())
	}
	parts := map[string][]part{}
	for _, piece := range svg.Pieces {
		parts[piece.Role] = piece.Parts
	}
	return parts
})
