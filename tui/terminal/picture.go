package terminal

import "image"

// A Protocol is a way to send pictures to a terminal.
type Protocol int

// The protocols.
const (
	NoPictures Protocol = iota
	Kitty
	Sixel
)

// CellSize is the size of a character cell in pixels. The zero value means unknown.
type CellSize struct{ Width, Height int }

// CellSizeOf computes the cell size from a window's size in cells and in pixels.
func CellSizeOf(columns, rows, width, height int) CellSize {
	return CellSize{Width: width / max(columns, 1), Height: height / max(rows, 1)}.ifPlausible()
}

// ifPlausible returns the size if a real font could have it, and otherwise zero.
// Every pixel costs time to draw, and a server's client can report any size.
func (c CellSize) ifPlausible() CellSize {
	const minWidth, maxHeight, maxAspectRatio = 4, 128, 4
	if c.Width < minWidth || c.Height > maxHeight || c.Height < c.Width || c.Height > maxAspectRatio*c.Width {
		return CellSize{}
	}
	return c
}

// toPixels converts a rectangle from cells to pixels.
func (c CellSize) toPixels(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X*c.Width, r.Min.Y*c.Height, r.Max.X*c.Width, r.Max.Y*c.Height)
}

// PictureMode is how pictures are sent to one terminal. The zero value sends none.
type PictureMode struct {
	Protocol Protocol
	Cell     CellSize
}

// A Picture can draw itself at any size, with no transparent pixels. Pictures
// are used as cache keys, so the type must be comparable, and equal values must
// draw the same pixels.
type Picture interface {
	Draw(size image.Point) *image.RGBA
}

// A Tile is a picture that fills a rectangle of cells.
type Tile struct {
	Picture Picture
	Area    image.Rectangle
	// Visible is the part of Area that is shown.
	Visible image.Rectangle
	// Transient is true for a frame of an animation, which is not worth caching.
	Transient bool
}

// Moved returns the tile shifted by a number of cells.
func (t Tile) Moved(by image.Point) Tile {
	t.Area = t.Area.Add(by)
	t.Visible = t.Visible.Add(by)
	return t
}

// A PictureLayer holds the pictures of one frame. The visible parts of its tiles
// never overlap, and the text under them is blank.
type PictureLayer struct {
	// Wanted is true if the frame would use pictures on a terminal that has them.
	Wanted bool
	Mode   PictureMode
	Tiles  []Tile
}
