package play

import (
	"slices"
	"strings"

	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/help"
)

const (
	// The move list keeps at least this many rows of the panel.
	leastMoveRows = 8
	// heardRows is the height of the latest announcements, under their heading.
	heardRows = 6
	// A narrower panel would break the guide's terms over too many lines.
	guideWidth = 40
)

// drawSpare fills what a tall panel's move list does not need, from the bottom
// up: the latest turns in words, and then a guide, which gives way as the game grows.
func (s *Screen) drawSpare(c *ui.Canvas, area *ui.Rect) {
	if area.W < roomy || area.H < leastMoveRows+heardRows+2 {
		return
	}
	section := func(lines []string) {
		room := area.CutBottom(len(lines) + 1)
		room.CutLeft(2)
		c.Lines(room, lines...)
	}
	if heard := s.latestHeard(c.Styles, area.W-2); heard != nil {
		section(heard)
	}
	moveRows := max(s.here.moves.Len()/2+2, leastMoveRows)
	for _, topic := range s.guide() {
		lines := help.Topics(topic)(c.Styles, area.W-2)
		if area.W >= guideWidth && len(topic.Terms) > 0 && len(lines) < area.H-moveRows {
			section(lines)
		}
	}
}

// latestHeard is as many whole announcements as fit, with the newest last. Its
// height does not change, so that nothing above it jumps.
func (s *Screen) latestHeard(styles *ui.Styles, width int) (lines []string) {
	style := styles.Plain
	for view := s.here.past(); view.Earlier() != nil; view, style = view.Earlier(), styles.Muted {
		words := ui.Styled(style, ui.Wrap(lastHeard(view), width))
		if len(lines)+len(words) > heardRows {
			break
		}
		lines = append(words, lines...)
	}
	if lines == nil {
		return nil
	}
	return slices.Concat([]string{styles.Bold.Render("Latest")}, lines, make([]string, heardRows-len(lines)))
}

// guide is what a player may need to look up: this game's own moves, and the keys.
func (s *Screen) guide() []help.Topic {
	if !s.here.state.Playing() || s.here.state.Over() {
		return nil
	}
	keys := s.here.entry.CommandHelp()
	keys.Heading, keys.Terms = "Keys", slices.DeleteFunc(keys.Terms, func(term rules.HelpTerm) bool { return !strings.Contains(term.Example, " ") })
	return []help.Topic{{Heading: "In this game", Terms: s.here.state.View.Variant().Description().Moves}, keys}
}
