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

// tools returns the toolbar. Its words depend only on the width and on whether the game
// has secrets, so that none moves while the screen is used.
func (s *Screen) tools(width int) []tool {
	const widthForSwitches, widthForOpenings = 60, 76
	analysis, _ := s.study.Analysis()
	_, exploring, _ := s.study.Explorer()
	analyse, review := tool{"analyse", analysis != nil}, tool{"review", s.study.Reviewing()}
	more := tool{word: "more"}
	switch replay := s.study.Replay(); {
	case width < widthForSwitches || replay.ReadOnly:
		return []tool{more}
	case replay.Secret():
		return []tool{{word: "continue"}, more}
	case width < widthForOpenings:
		return []tool{analyse, review, more}
	}
	return []tool{analyse, review, {"openings", exploring}, more}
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
	c.Lines(line, ui.Clip(s.title(c.Styles), line.W))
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

func (s *Screen) title(styles *ui.Styles) string {
	title := styles.Title.Render(s.study.View().Variant().Title())
	if outcome := s.study.Replay().Summary().Outcome; outcome.Over() {
		title += " " + outcome.Result.String()
	}
	if viewpoint := s.study.Viewpoint(); viewpoint != "" {
		title += styles.Muted.Render(" · " + viewpoint)
	}
	if saved, _ := s.study.Saved(); saved {
		title += styles.Muted.Render(" · saved")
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
	s.env.Push(page)
}

func (p *commandList) Update(msg tea.Msg) tea.Cmd {
	if ui.Is(msg, ui.Back) {
		p.screen.env.Pop()
		return nil
	}
	if chosen := p.list.Update(msg); !chosen {
		return nil
	}
	command := p.commands[p.list.Cursor]
	if command.NeedsArgument {
		p.screen.closePage(compose.Just(func() { p.screen.typeAtPrompt(command.Word + " ") }))
	} else {
		p.screen.closePage(p.screen.commandMsg(command.Word))
	}
	return nil
}

func (p *commandList) Draw(c *ui.Canvas) {
	p.list.Draw(c, c.Page("Commands", ui.UpDown, ui.Enter, ui.Back))
}
