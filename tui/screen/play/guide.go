package play

import (
	"slices"

	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/help"
)

const (
	// The move list keeps at least this many rows of the panel.
	minMoveRows = 8
	// announcementRows is the height of the latest announcements, under their heading.
	announcementRows = 6
	// A narrower panel would break the guide's terms over too many lines.
	guideWidth = 40
)

// drawLatest draws the latest turns in words at the bottom of a tall panel, and cuts those rows.
func (s *Screen) drawLatest(c *ui.Canvas, area *ui.Rect) {
	if area.W >= entry.WidePanel && area.H >= minMoveRows+announcementRows+2 {
		drawSection(c, area, s.latestAnnouncements(c.Styles, noteWidth(*area)))
	}
}

// drawGuide explains the variant's special moves during the opening, if a large panel has rows to spare.
func (s *Screen) drawGuide(c *ui.Canvas, area *ui.Rect) {
	state := s.current.state
	terms := state.View.Variant().Description().Moves
	if area.W < guideWidth || len(terms) == 0 || !state.Playing() || state.Over() || !s.current.isOpening() {
		return
	}
	lines := help.Topics(help.Topic{Heading: "You can type", Terms: terms})(c.Styles, noteWidth(*area))
	if len(lines) < area.H-openingMoves {
		drawSection(c, area, lines)
	}
}

// drawSection is drawNotes with a blank row above the lines.
func drawSection(c *ui.Canvas, area *ui.Rect, lines []string) {
	drawNotes(c, area, lines)
	area.CutBottom(1)
}

// latestAnnouncements returns as many whole announcements as fit, with the newest
// last. It always returns the same number of lines, so that nothing above it jumps.
func (s *Screen) latestAnnouncements(styles *ui.Styles, width int) (lines []string) {
	style := styles.Plain
	for view := s.current.shownView(); view.Earlier() != nil; view = view.Earlier() {
		words := ui.Styled(style, ui.Wrap(lastAnnouncement(view), width))
		if len(lines)+len(words) > announcementRows {
			break
		}
		lines = append(words, lines...)
		style = styles.Muted
	}
	if lines == nil {
		return make([]string, 1+announcementRows)
	}
	return slices.Concat([]string{styles.Bold.Render("Latest")}, lines, make([]string, announcementRows-len(lines)))
}
