package study

import (
	"strings"

	"errant/play/library"
	"errant/play/review"
	"errant/tui/ui"
	"errant/tui/widget/help"
)

// showInfo shows the whole of the move's verdict and comment, the record's tags, and the review's summary.
func (s *Screen) showInfo() {
	summary := s.study.Replay().Summary()
	paragraphs := []string{s.study.Opinion(), s.study.Comment(), s.study.Annotations(), "", "Game: " + library.Sentence(summary), "Players: " + library.Players(summary.Players)}
	for _, tag := range s.study.Replay().Details() {
		paragraphs = append(paragraphs, tag.Name+": "+tag.Value)
	}
	paragraphs = append(append(paragraphs, ""), review.Lines(s.study.Summary())...)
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
	browsing.Add(ui.Labels(ui.Left, ui.Right)+"  wheel", "step back and forward")
	browsing.Add(ui.Labels(ui.Up, ui.Down)+"  click", "go to another row of the moves, or into a variation")
	browsing.Add(ui.Labels(ui.First, ui.Last), "go to the start, or the end of the line")
	browsing.Add("12 "+ui.Enter.Label(), "jump to move 12")
	browsing.Add("e4  mouse", "play a move for either side; a new one becomes a variation")
	browsing.Add("right button", "click to mark a square, or drag for an arrow; with Ctrl it is red, with Alt blue, and with both yellow")
	browsing.Add(ui.Labels(ui.Enter, ui.Next), "give the arrows to the board's cursor, for one move")
	browsing.Add(ui.Space.Label(), "play the best move, while analysis is on")
	browsing.AddKeys(ui.StudyKeys.Rows...)
	signs := help.Topic{Heading: "In the moves"}
	signs.Add("??  ?  ?!", "a blunder, a mistake, an inaccuracy")
	signs.Add("!", "the only good move, or a sound sacrifice")
	signs.Add("*", "the move has a comment")
	signs.Add("+0.35  #2", "White is ahead by so many pawns; White mates in two. Black's have a minus")
	help.Show(s.env, "Help", help.Topics(browsing, s.entry.CommandHelp(), signs, help.Marks(s.env.Look, variant)))
}
