package terminal

import (
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
)

// maxCacheBytes limits the encoded pictures that a tileEncoder caches.
const maxCacheBytes = 1 << 20

// A tileEncoder turns tiles into escape sequences for one terminal. The same
// tile always gives the same bytes, so the output depends only on what is shown.
//
// Terminals must not share an encoder. Its cache would let one player tell, from
// the speed of a frame, what another player had been shown.
type tileEncoder struct {
	mode       PictureMode
	cache      map[Tile]string // keyed by the tile moved to 0,0
	cacheBytes int
}

// show returns the sequences that draw a tile, replacing any tile with the same
// visible part. A tile on the window's last row may scroll the window.
func (e *tileEncoder) show(t Tile) string {
	data := e.encode(t.Moved(t.Area.Min.Mul(-1)))
	if e.mode.Protocol == Kitty {
		data = kittyShow(data, t.Visible)
	}
	return moveCursor(t.Visible.Min.X, t.Visible.Min.Y) + data
}

// remove returns the sequences to send before text is written over a tile's
// cells. Sixel needs none, because the text replaces the picture.
func (e *tileEncoder) remove(t Tile) string {
	if e.mode.Protocol != Kitty {
		return ""
	}
	var out strings.Builder
	out.WriteString(kittyDelete(kitty.DeleteID, kittyID(t.Visible)))
	// xterm.js, VS Code's terminal, keeps a deleted picture's id in each cell until
	// the cell is erased, and draws a checkerboard over any text written there.
	for y := t.Visible.Min.Y; y < t.Visible.Max.Y; y++ {
		out.WriteString(moveCursor(t.Visible.Min.X, y) + ansi.EraseCharacter(t.Visible.Dx()))
	}
	return out.String()
}

// removeAll returns the sequence to send before the whole screen is erased.
func (e *tileEncoder) removeAll() string {
	if e.mode.Protocol != Kitty {
		return ""
	}
	return kittyDelete(kitty.DeleteAll, 0)
}

// encode returns the pixel data of a tile's visible part, from the cache if possible.
func (e *tileEncoder) encode(t Tile) string {
	data, cached := e.cache[t]
	if cached {
		return data
	}
	picture := t.Picture.Draw(e.mode.Cell.toPixels(t.Area).Size())
	reduced := reduceColors(picture, e.mode.Cell.toPixels(t.Visible), e.maxColors(picture.Rect))
	if e.mode.Protocol == Kitty {
		data = encodeKitty(reduced)
	} else {
		data = encodeSixel(reduced)
	}
	if t.Transient {
		return data
	}
	if e.cache == nil || e.cacheBytes+len(data) > maxCacheBytes {
		e.cache = map[Tile]string{}
		e.cacheBytes = 0
	}
	e.cache[t] = data
	e.cacheBytes += len(data)
	return data
}

// maxColors is the size of a picture's palette. Every colour costs bytes, and a
// small picture needs few, because its gradients are only a few pixels wide.
func (e *tileEncoder) maxColors(picture image.Rectangle) int {
	const smallHeight, smallColors, kittyColors = 48, 12, 64
	switch {
	case picture.Dy() <= smallHeight:
		return smallColors
	case e.mode.Protocol == Sixel:
		return sixelColors
	}
	return kittyColors
}
