package export

import (
	"errant/play/publish"
	"errant/tui/ui"
)

// publishedFormats returns the page of a route's game, if it has one, and the diagrams of its position.
func publishedFormats(route ui.Export) (formats []format) {
	diagram := route.Diagram
	if route.Replay == nil {
		diagram = publish.SetupDiagram(route.Position)
	}
	add := func(label string, kind publish.Format, description string) {
		makeFile := func(options publish.Options) ([]byte, error) {
			if kind == publish.HTML || diagram == nil {
				return publish.File(route.Replay, kind, options)
			}
			return diagram.File(kind, options.Theme)
		}
		formats = append(formats, format{label: label, extension: string(kind), texts: []string{description, description}, publish: makeFile})
	}
	if route.Replay != nil {
		label := "The game, as a web page"
		if len(route.Replay.Chapters()) > 1 {
			label = "The study, as a web page"
		}
		add(label, publish.HTML, "One file that opens in any browser, with no connection. It has the board in your theme, "+
			"the moves with their notes, the review if there is one, and the rules in brief.")
	}
	add("The position, as a PNG picture", publish.PNG, "The board in your theme, with coordinates and arrows, for a message or a post.")
	add("The position, as an SVG drawing", publish.SVG, "The board in your theme, with coordinates and arrows. It stays sharp at any size, as in print.")
	return formats
}
