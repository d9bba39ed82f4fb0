// Package graphics speaks the two protocols by which a terminal shows pictures,
// Kitty's and Sixel, and finds out which of them a terminal has.
//
// The same picture always gives the same bytes, so that what is sent depends on
// nothing but what is shown.
package graphics

import "image"

// A Protocol is a way to send pictures.
type Protocol int

// The protocols.
const (
	None Protocol = iota
	Kitty
	Sixel
)

// CellSize is the size of a character's cell in pixels. The zero value is an unknown size.
type CellSize struct{ Width, Height int }

// CellOf works out a cell from the size of a window, in cells and in pixels.
func CellOf(columns, rows, width, height int) CellSize {
	return CellSize{width / max(columns, 1), height / max(rows, 1)}.believed()
}

// believed is the size, unless no font has it: each pixel is work for the
// program, and a server's client can claim anything.
func (c CellSize) believed() CellSize {
	const narrowest, tallest = 4, 128
	if c.Width < narrowest || c.Height > tallest || c.Height < c.Width || c.Height > 4*c.Width {
		return CellSize{}
	}
	return c
}

// pixels converts a rectangle of cells.
func (c CellSize) pixels(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X*c.Width, r.Min.Y*c.Height, r.Max.X*c.Width, r.Max.Y*c.Height)
}

// Mode is how pictures are sent to one terminal. The zero value sends none.
type Mode struct {
	Protocol Protocol
	Cell     CellSize
}

// A Picture draws itself, opaque, at any size. Its type must be comparable, and
// equal values must draw alike.
type Picture interface {
	Draw(size image.Point) *image.RGBA
}

// A Tile is a picture that fills a rectangle of cells.
type Tile struct {
	Picture Picture
	Area    image.Rectangle
	// Visible is the part of Area that is shown.
	Visible image.Rectangle
}

// Moved returns the tile at another place.
func (t Tile) Moved(by image.Point) Tile { return Tile{t.Picture, t.Area.Add(by), t.Visible.Add(by)} }

// A Layer is the pictures of one frame. No two tiles' visible parts overlap, and the text under them is blank.
type Layer struct {
	// Wanted is set if the frame could have pictures, were the terminal known to show them.
	Wanted bool
	Mode   Mode
	Tiles  []Tile
}
