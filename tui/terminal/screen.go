package terminal

import (
	"bytes"
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// eraseScreen avoids the "erase entire screen" command, which on some terminals
// copies the screen, and so a secret board, into the scrollback.
const eraseScreen = ansi.CursorHomePosition + ansi.EraseScreenBelow

// A Frame is everything that a window shows at one moment.
type Frame struct {
	// Width is the window's width in cells.
	Width int
	// Resizes and Focuses count how often the window has changed size and gained
	// the focus. Either can damage what the terminal shows.
	Resizes, Focuses int
	Lines            []Line
	Pictures         PictureLayer
	Window           Window
}

// A Line is a row of styled text, in the parts that it was drawn in. To join them for
// every frame would make much of a server's garbage.
type Line []string

// String joins the parts.
func (l Line) String() string { return strings.Join(l, "") }

func (f *Frame) line(y int) Line {
	if y < len(f.Lines) {
		return f.Lines[y]
	}
	return nil
}

// A Screen remembers what a terminal shows, so that only changes need be sent.
// The zero value is an empty screen.
type Screen struct {
	shown   Frame
	window  Window // outlasts Clear
	encoder tileEncoder
}

// Update returns the output that turns the screen into the next frame.
func (s *Screen) Update(next Frame) string {
	var out bytes.Buffer
	s.writeUpdate(&out, next)
	return out.String()
}

func (s *Screen) writeUpdate(out *bytes.Buffer, next Frame) {
	// When every picture goes, as at the hot-seat curtain, erase the whole screen.
	// That is the surest way to remove them, and its bytes do not reveal what was there.
	allPicturesGo := len(s.shown.Pictures.Tiles) > 0 && len(next.Pictures.Tiles) == 0
	if allPicturesGo || next.Resizes != s.shown.Resizes || next.Pictures.Mode != s.shown.Pictures.Mode {
		out.WriteString(s.Clear())
	}
	if s.encoder.mode != next.Pictures.Mode {
		s.encoder = tileEncoder{mode: next.Pictures.Mode}
	}

	oldTiles, newTiles := tilesByArea(s.shown), tilesByArea(next)
	var stillCovered, uncovered []image.Rectangle
	for _, tile := range s.shown.Pictures.Tiles {
		if _, stays := newTiles[tile.Visible]; stays {
			stillCovered = append(stillCovered, tile.Visible)
		} else {
			uncovered = append(uncovered, tile.Visible)
			out.WriteString(s.encoder.remove(tile))
		}
	}
	slices.SortFunc(stillCovered, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	for y := range max(len(s.shown.Lines), len(next.Lines)) {
		if line := next.line(y); !slices.Equal(line, s.shown.line(y)) || len(areasOnRow(uncovered, y)) > 0 {
			writeLine(out, y, line, next.Width, areasOnRow(stillCovered, y))
		}
	}
	// xterm remembers only 16 pictures, and loses the rest when its window is covered.
	mayBeLost := s.encoder.mode.Protocol == Sixel && next.Focuses != s.shown.Focuses
	for _, tile := range next.Pictures.Tiles {
		if mayBeLost || oldTiles[tile.Visible] != tile {
			out.WriteString(s.encoder.show(tile))
		}
	}
	writeWindow(out, s.window, next.Window)
	s.window = next.Window
	s.shown = next
}

// Clear returns the output that empties the screen. It does not depend on what was shown.
func (s *Screen) Clear() string {
	s.shown = Frame{}
	return s.encoder.removeAll() + eraseScreen
}

// tilesByArea indexes a frame's tiles by their visible area.
func tilesByArea(f Frame) map[image.Rectangle]Tile {
	tiles := make(map[image.Rectangle]Tile, len(f.Pictures.Tiles))
	for _, tile := range f.Pictures.Tiles {
		tiles[tile.Visible] = tile
	}
	return tiles
}

func areasOnRow(areas []image.Rectangle, y int) (onRow []image.Rectangle) {
	for _, area := range areas {
		if area.Min.Y <= y && y < area.Max.Y {
			onRow = append(onRow, area)
		}
	}
	return onRow
}

// writeLine writes row y, skipping the cells of the pictures, which are given
// from left to right. Even a space would make a hole in a Sixel picture.
func writeLine(out *bytes.Buffer, y int, line Line, windowWidth int, pictures []image.Rectangle) {
	lineWidth := 0
	for _, part := range line {
		lineWidth += Width(part)
	}
	x := 0
	if len(pictures) > 0 {
		text := line.String()
		for _, picture := range pictures {
			if x < picture.Min.X {
				out.WriteString(moveCursor(x, y) + ansi.Cut(text, x, picture.Min.X))
			}
			x = picture.Max.X
		}
		line = Line{ansi.TruncateLeft(text, x, "")}
	}
	out.WriteString(moveCursor(x, y))
	for _, part := range line {
		out.WriteString(part)
	}
	// After a full line the cursor stays on the last cell, which must not be erased.
	if windowWidth <= 0 || lineWidth < windowWidth {
		out.WriteString(ansi.EraseLineRight)
	}
}

// moveCursor returns the sequence that moves the cursor to a cell, counted from 0,0.
func moveCursor(x, y int) string { return ansi.CursorPosition(x+1, y+1) }
