package terminal

import (
	"encoding/base64"
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
)

// kittyNoReply tells the terminal not to reply to a command, even if it fails.
const kittyNoReply = 2

// encodeKitty returns a picture as a PNG in base64.
func encodeKitty(picture image.Image) string {
	var data strings.Builder
	writer := base64.NewEncoder(base64.StdEncoding, &data)
	encoder := kitty.Encoder{Format: kitty.PNG}
	_ = encoder.Encode(writer, picture) // It fails only on a write error or an empty picture.
	writer.Close()
	return data.String()
}

// kittyID derives a picture's id from its top left cell. A new picture therefore
// replaces the old one in the terminal's memory, and the id reveals nothing
// about earlier frames.
func kittyID(cells image.Rectangle) int {
	const columnBits = 12
	return (cells.Min.Y+1)<<columnBits + cells.Min.X
}

// kittyShow returns the commands that send a picture and show it at the cursor.
// It uses direct placement, which every terminal with the protocol supports.
//
// The placement has an id that no other visible picture shares. iTerm2 replaces
// any placement with the same id, whatever its image, and older versions of
// Ghostty pile up placements that have no id.
func kittyShow(data string, cells image.Rectangle) string {
	id := kittyID(cells)
	options := kitty.Options{
		Action: kitty.TransmitAndPut, Format: kitty.PNG, ID: id, PlacementID: id,
		Columns: cells.Dx(), Rows: cells.Dy(), DoNotMoveCursor: true, Quite: kittyNoReply,
	}
	const moreChunks, lastChunk = "m=1", "m=0"
	var out strings.Builder
	for len(data) > kitty.MaxChunkSize {
		out.WriteString(ansi.KittyGraphics([]byte(data[:kitty.MaxChunkSize]), append(options.Options(), moreChunks)...))
		data = data[kitty.MaxChunkSize:]
		options = kitty.Options{Quite: kittyNoReply} // Only the first chunk describes the picture.
	}
	out.WriteString(ansi.KittyGraphics([]byte(data), append(options.Options(), lastChunk)...))
	return out.String()
}

// kittyDelete returns the command that hides pictures and frees their memory.
func kittyDelete(which byte, id int) string {
	options := kitty.Options{Action: kitty.Delete, Delete: which, DeleteResources: true, ID: id, Quite: kittyNoReply}
	return ansi.KittyGraphics(nil, options.Options()...)
}
