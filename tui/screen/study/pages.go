package study

import (
	"strings"

	"errant/play/library"
	"errant/tui/ui"
	"errant/tui/widget/help"
)

// showInfo shows the whole of the move's comment, and the record's tags.
func (s *Screen) showInfo() {
	summary := s.study.Replay().Summary()
	paragraphs := []string{s.study.Comment(), "", "Game: " + library.Sentence(summary), "Players: " + library.Players(summary.Players)}
	for _, tag := range s.study.Replay().Details() {
		paragraphs = append(paragraphs, tag.Name+": "+tag.Value)
	}
	wrapped := map[int][]string{} // by width, since a comment can be very long
	help.Show(s.env, "About this game", func(_ *ui.Styles, width int) []string {
		if wrapped[width] == nil {
			wrapped = map[int][]string{width: ui.Wrap(strings.TrimSpace(strings.Join(paragraphs, "\n")), width)}
		}
		return wrapped[width]
	})
}

func (s *Screen) showHelp() {
	variant := s.study.View().Variant()
	browsing := help.Topic{Heading: "Through the game"}
	browsing.Add("← →  wheel", "step back and forward")
	browsing.Add("↑ ↓  click", "go to another row of the moves, or into a variation")
	browsing.Add("home end", "go to the start, or the end of the line")
	browsing.Add("12 enter", "jump to move 12")
	browsing.Add("e4  mouse", "play a move for either side; a new one becomes a variation")
	browsing.Add("space", "play the best move, while analysis is on")
	browsing.Add(">", "step into a line of the review, the analysis or the book; ↑ ↓ choose another, and enter adds it")
	browsing.Add("enter  tab", "give the arrows to the board's cursor, for one move")
	help.Show(s.env, "Help", help.Topics(browsing, s.entry.CommandHelp(), help.Marks(s.env.Look, variant)))
}
