package graphics

import (
	"image"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
)

// memory is how many bytes of encoded pictures a Sender keeps.
const memory = 1 << 20

// A Sender writes tiles for one terminal, and keeps those that it has encoded.
// It must not be shared, or the speed of one player's frame would tell what
// another had been shown.
type Sender struct {
	Mode
	encoded map[Tile]string // by the tile as it would be at 0,0
	size    int
}

// Show returns what shows a tile, in place of any that had the same visible part.
// A tile on the window's last row may scroll it.
func (s *Sender) Show(t Tile) string {
	data := s.encode(t.Moved(t.Area.Min.Mul(-1)))
	if s.Protocol == Kitty {
		data = kittyShow(data, t.Visible)
	}
	return ansi.CursorPosition(t.Visible.Min.X+1, t.Visible.Min.Y+1) + data
}

// Remove returns what takes a tile away, once text is written over its cells.
func (s *Sender) Remove(t Tile) string {
	if s.Protocol == Kitty {
		return kittyDelete(kitty.DeleteID, kittyID(t.Visible))
	}
	return ""
}

// RemoveAll returns what takes every tile away, once the screen is erased.
func (s *Sender) RemoveAll() string {
	if s.Protocol == Kitty {
		return kittyDelete(kitty.DeleteAll, 0)
	}
	return ""
}

func (s *Sender) encode(t Tile) string {
	data, known := s.encoded[t]
	if known {
		return data
	}
	picture, part := t.Picture.Draw(s.Cell.pixels(t.Area).Size()), s.Cell.pixels(t.Visible)
	if reduced := reduce(picture, part, s.colors(picture.Rect)); s.Protocol == Kitty {
		data = kittyData(reduced)
	} else {
		data = sixelData(reduced)
	}
	if s.size += len(data); s.size > memory || s.encoded == nil {
		s.encoded, s.size = map[Tile]string{}, len(data)
	}
	s.encoded[t] = data
	return data
}

// colors is how many a picture may have. A small one needs few, since its
// shades lie in narrow bands, and each costs bytes.
func (m Mode) colors(picture image.Rectangle) int {
	const small = 48
	switch {
	case picture.Dy() <= small:
		return 12
	case m.Protocol == Sixel:
		return sixelColors
	}
	return 64
}
