package study

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/tui/ui"
)

// A tool is a command on the title line. One that switches something on is shown in brackets meanwhile.
type tool struct {
	word string
	on   bool
}

// tools returns the toolbar. Its words depend on the width and on the kind of study, and
// not on the position, so that none moves while the screen is used.
func (s *Screen) tools(width int) []tool {
	const widthForSwitches, widthForOpenings, widthForAll = 60, 76, 96
	analysis, _ := s.study.Analysis()
	_, exploring, _ := s.study.Explorer()
	analyse, review := tool{"analyse", analysis != nil}, tool{"review", s.study.Reviewing()}
	openings, more := tool{"openings", exploring}, tool{word: "more"}
	var chapters []tool
	if s.study.IsDocument() {
		chapters = []tool{{word: "chapters"}}
	}
	switch {
	case width < widthForSwitches:
		return []tool{more}
	case s.study.Replay().Secret():
		return []tool{{word: "continue"}, more}
	case width < widthForOpenings, chapters != nil && width < widthForAll:
		return append(chapters, analyse, review, more)
	}
	return append(chapters, analyse, review, openings, more)
}

// drawTitle draws the toolbar at the right end of the line, and the title in what is left.
func (s *Screen) drawTitle(c *ui.Canvas, line ui.Rect) {
	if warning := s.warning(); warning != "" {
		c.Lines(line, c.Styles.Warning.Render("! "+warning))
		return
	}
	for _, t := range slices.Backward(s.tools(line.W)) {
		label := " " + t.word + " "
		_, available := s.study.Command(t.word)
		switch {
		case t.on:
			label = c.Styles.Title.Render("[" + t.word + "]")
		case !available:
			label = c.Styles.Muted.Render(label)
		}
		line.W -= ui.Width(label)
		place := ui.Rect{X: line.X + line.W, Y: line.Y, W: ui.Width(label), H: 1}
		c.Lines(place, label)
		c.OnClick(place, s.commandMsg(t.word))
	}
	c.Lines(line, ui.Clip(s.title(c.Styles, line.W), line.W))
}

// warning says why changes are not kept, if they are not.
func (s *Screen) warning() string {
	if s.study.Replay().ReadOnly {
		return "Read-only: open in another errant"
	}
	if _, err := s.study.Saved(); err != nil {
		return "Not saved: " + err.Error()
	}
	return ""
}

// title names the game or the chapter, and the study too if that fits in a width.
func (s *Screen) title(styles *ui.Styles, width int) string {
	title := styles.Title.Render(s.study.View().Variant().Title())
	if s.study.IsDocument() {
		title = styles.Title.Render(s.study.Chapter(s.study.ChapterIndex()).Name)
	}
	if outcome := s.study.Replay().Summary().Outcome; outcome.Over() {
		title += " " + outcome.Result.String()
	}
	if viewpoint := s.study.Viewpoint(); viewpoint != "" {
		title += styles.Muted.Render(" · " + viewpoint)
	}
	if saved, _ := s.study.Saved(); saved {
		title += styles.Muted.Render(" · saved")
	}
	if name := s.study.Name(); name != "" && ui.Width(name+": "+title) < width {
		title = name + ": " + title
	}
	return title
}

// A commandList is the page that offers every available command, for the mouse and the arrows.
type commandList struct {
	screen   *Screen
	commands []compose.Command
	list     ui.List
}

func (s *Screen) showCommands() {
	page := &commandList{screen: s}
	page.commands = slices.DeleteFunc(s.study.Available(), func(command compose.Command) bool { return command.Word == "more" })
	page.list = ui.List{Len: len(page.commands), Item: func(i int) ui.Item {
		const wordWidth = 10
		command := page.commands[i]
		return ui.Item{Label: ui.Pad(command.Word, wordWidth) + command.Help, Detail: ui.CommandKey(command.Word).Label()}
	}}
	s.page = page
}

func (p *commandList) update(msg tea.Msg) {
	s := p.screen
	if ui.Is(msg, ui.Back) {
		s.page = nil
	}
	if chosen := p.list.Update(msg); !chosen {
		return
	}
	s.page = nil
	if command := p.commands[p.list.Cursor]; command.NeedsArgument {
		s.typeAtPrompt(command.Word + " ")
	} else {
		s.study.Refuse(s.study.Run(command, ""))
	}
}

func (p *commandList) draw(c *ui.Canvas) {
	p.list.Draw(c, c.Page("Commands", ui.UpDown, ui.Enter, ui.Back))
}
