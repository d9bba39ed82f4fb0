package play

import (
	"slices"
	"strings"

	"errant/rules"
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

// drawExtras fills the rows of a tall panel that the move list does not need. From
// the bottom up it draws the latest turns in words, and then as much of a guide as fits.
func (s *Screen) drawExtras(c *ui.Canvas, area *ui.Rect) {
	if area.W < entry.WidePanel || area.H < minMoveRows+announcementRows+2 {
		return
	}
	drawSection := func(lines []string) {
		bottom := area.CutBottom(len(lines) + 1)
		bottom.CutLeft(2)
		c.Lines(bottom, lines...)
	}
	if latest := s.latestAnnouncements(c.Styles, area.W-2); latest != nil {
		drawSection(latest)
	}
	moveRows := max(s.current.moves.Len()/2+2, minMoveRows)
	for _, topic := range s.guide() {
		lines := help.Topics(topic)(c.Styles, area.W-2)
		if area.W >= guideWidth && len(topic.Terms) > 0 && len(lines) < area.H-moveRows {
			drawSection(lines)
		}
	}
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
		return nil
	}
	return slices.Concat([]string{styles.Bold.Render("Latest")}, lines, make([]string, announcementRows-len(lines)))
}

// guide returns what a player may need to look up: this variant's special moves, and the keys.
func (s *Screen) guide() []help.Topic {
	if !s.current.state.Playing() || s.current.state.Over() {
		return nil
	}
	keys := s.current.entry.CommandHelp()
	keys.Heading = "Keys"
	// A command that has a key is listed as its word, a space and the key.
	keys.Terms = slices.DeleteFunc(keys.Terms, func(term rules.HelpTerm) bool { return !strings.Contains(term.Example, " ") })
	return []help.Topic{{Heading: "In this game", Terms: s.current.state.View.Variant().Description().Moves}, keys}
}
