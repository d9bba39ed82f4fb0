package graphics

import (
	"encoding/base64"
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
)

// noReply keeps the terminal from answering, even with an error.
const noReply = 2

func kittyData(picture image.Image) string {
	var data strings.Builder
	text := base64.NewEncoder(base64.StdEncoding, &data)
	_ = (&kitty.Encoder{Format: kitty.PNG}).Encode(text, picture) // it fails only to write, or on an empty picture
	text.Close()
	return data.String()
}

// kittyID names a picture by its place, so that the terminal holds just those
// that it shows, and a name says nothing of what was shown before.
func kittyID(cells image.Rectangle) int { return (cells.Min.Y+1)<<12 + cells.Min.X }

// kittyShow places a picture directly, which every terminal with the protocol can do.
func kittyShow(data string, cells image.Rectangle) string {
	options := (&kitty.Options{
		Action: kitty.TransmitAndPut, Format: kitty.PNG, ID: kittyID(cells), PlacementID: 1,
		Columns: cells.Dx(), Rows: cells.Dy(), DoNotMoveCursor: true, Quite: noReply,
	}).Options()
	var out strings.Builder
	for len(data) > kitty.MaxChunkSize {
		out.WriteString(ansi.KittyGraphics([]byte(data[:kitty.MaxChunkSize]), append(options, "m=1")...))
		data, options = data[kitty.MaxChunkSize:], (&kitty.Options{Quite: noReply}).Options()
	}
	return out.String() + ansi.KittyGraphics([]byte(data), append(options, "m=0")...)
}

// kittyDelete has the terminal forget pictures, and not only hide them.
func kittyDelete(which byte, id int) string {
	options := kitty.Options{Action: kitty.Delete, Delete: which, DeleteResources: true, ID: id, Quite: noReply}
	return ansi.KittyGraphics(nil, options.Options()...)
}
