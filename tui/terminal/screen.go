package terminal

import (
	"bytes"
	"cmp"
	"image"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"errant/tui/terminal/graphics"
)

// Erasing the entire screen could push the board into scrollback.
const wipe = ansi.CursorHomePosition + ansi.EraseScreenBelow

// A Frame is all that a window shows.
type Frame struct {
	// Width is the window's. Resizes and Focuses count how often its size has
	// changed, and how often it has come to the front.
	Width, Resizes, Focuses int
	Lines                   []string
	Pictures                graphics.Layer
}

func (f *Frame) line(y int) string {
	if y < len(f.Lines) {
		return f.Lines[y]
	}
	return ""
}

// A Screen is what a terminal has been sent. The zero value has been sent nothing.
type Screen struct {
	shown  Frame
	sender graphics.Sender
}

// Change returns what turns the screen into the frame: the lines and the tiles that differ.
func (s *Screen) Change(next Frame) string {
	var out bytes.Buffer
	s.writeChange(&out, next)
	return out.String()
}

func (s *Screen) writeChange(out *bytes.Buffer, next Frame) {
	// When the last picture goes, as at the curtain, all is erased. That is the
	// surest way to remove one, and its bytes tell nothing of what was there.
	lastGoes := len(s.shown.Pictures.Tiles) > 0 && len(next.Pictures.Tiles) == 0
	if lastGoes || next.Resizes != s.shown.Resizes || next.Pictures.Mode != s.shown.Pictures.Mode {
		out.WriteString(s.Clear())
	}
	if s.sender.Mode != next.Pictures.Mode {
		if s.sender = (graphics.Sender{Mode: next.Pictures.Mode}); s.sender.Protocol == graphics.Sixel {
			out.WriteString(ansi.SetModeFocusEvent)
		}
	}

	before, after := byPlace(s.shown), byPlace(next)
	var kept, bared []image.Rectangle
	for _, tile := range s.shown.Pictures.Tiles {
		if _, stays := after[tile.Visible]; stays {
			kept = append(kept, tile.Visible)
		} else {
			bared = append(bared, tile.Visible)
			out.WriteString(s.sender.Remove(tile))
		}
	}
	slices.SortFunc(kept, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	for y := range max(len(s.shown.Lines), len(next.Lines)) {
		if line := next.line(y); line != s.shown.line(y) || len(onRow(bared, y)) > 0 {
			writeLine(out, y, line, next.Width, onRow(kept, y))
		}
	}
	// xterm remembers only 16 pictures, and loses the rest when its window is covered.
	mayBeLost := s.sender.Protocol == graphics.Sixel && next.Focuses != s.shown.Focuses
	for _, tile := range next.Pictures.Tiles {
		if mayBeLost || before[tile.Visible] != tile {
			out.WriteString(s.sender.Show(tile))
		}
	}
	s.shown = next
}

// Clear returns what leaves the screen empty. It is the same whatever was shown.
func (s *Screen) Clear() string {
	s.shown = Frame{}
	return s.sender.RemoveAll() + wipe
}

func byPlace(f Frame) map[image.Rectangle]graphics.Tile {
	tiles := make(map[image.Rectangle]graphics.Tile, len(f.Pictures.Tiles))
	for _, tile := range f.Pictures.Tiles {
		tiles[tile.Visible] = tile
	}
	return tiles
}

func onRow(areas []image.Rectangle, y int) (on []image.Rectangle) {
	for _, area := range areas {
		if area.Min.Y <= y && y < area.Max.Y {
			on = append(on, area)
		}
	}
	return on
}

// writeLine leaves out the cells of the pictures, given from left to right,
// since even a space would make a hole in a Sixel picture.
func writeLine(out *bytes.Buffer, y int, line string, width int, pictures []image.Rectangle) {
	x, end := 0, Width(line)
	for _, picture := range pictures {
		if x < picture.Min.X {
			out.WriteString(ansi.CursorPosition(x+1, y+1) + ansi.Cut(line, x, picture.Min.X))
		}
		x = picture.Max.X
	}
	if x > 0 {
		line = ansi.TruncateLeft(line, x, "")
	}
	out.WriteString(ansi.CursorPosition(x+1, y+1))
	out.WriteString(line)
	// After a full line the cursor is on its last cell, which would be erased.
	if width <= 0 || end < width {
		out.WriteString(ansi.EraseLineRight)
	}
}
