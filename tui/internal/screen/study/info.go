package study

import (
	"strings"

	"errant/internal/play/library"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/help"
)

// showInfo shows the whole of the move's comment, and the record's tags.
func (s *Screen) showInfo() {
	summary, details := s.study.Replay().Summary(), s.study.Replay().Details()
	paragraphs := []string{s.study.Note().Comment, ""}
	add := func(name, value string) {
		if value != "" {
			paragraphs = append(paragraphs, name+": "+value)
		}
	}
	add("Game", library.Sentence(summary))
	for color, player := range summary.Players {
		if player != (saves.Player{}) {
			add(rules.Color(color).Title(), library.Player(summary.Players, rules.Color(color)))
		}
	}
	if !details.Date.IsZero() {
		add("Date", details.Date.Format("2 January 2006"))
	}
	add("Clock", details.Control.String())
	for _, tag := range details.Tags {
		add(tag.Name, tag.Value)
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
	browsing.Add("↑ ↓  click", "go to another row of the moves")
	browsing.Add("home end", "go to the start or the end")
	browsing.Add("12 enter", "jump to move 12")
	browsing.Add("e4  mouse", "try a move for either side, as in a game")
	browsing.Add("enter  tab", "give the arrows to the board's cursor, for one move")
	commands := help.Topic{Heading: "Commands"}
	for _, command := range s.entry.Available() {
		commands.Add(ui.Pad(command.Word, 9)+shortcuts[command.Word].Help().Key, command.Does)
	}
	help.Show(s.env, "Help", help.Topics(browsing, commands, help.Marks(s.env.Look, variant)))
}
