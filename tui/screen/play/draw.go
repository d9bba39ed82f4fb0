package play

import (
	"strconv"

	"errant/play/boardscene"
	"errant/play/compose"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	if s.session.Curtained() {
		s.drawCurtain(c)
		return
	}
	s.session.BoardShown()
	e := s.current.entry
	state := s.current.state
	layout := entry.Arrange(s.env)
	view := state.View
	scene := e.Scene()
	news := s.news()
	status := s.status()
	if s.current.stepsBack > 0 {
		view = s.current.shownView()
		scene = boardscene.SceneOf(view)
		news = compose.Message{Text: lastAnnouncement(view)}
		scene.Flipped = e.Flipped
		status = compose.Message{Text: "An earlier position. Esc returns to the game.", Tone: compose.Warning}
	}
	if s.trackerIsOn() {
		scene.Track(c.Tracker(view))
	}
	if state.Over() && e.Working() {
		news = compose.Message{Text: "Looking for your mistakes " + s.spinner()}
	}
	e.DrawBoard(c, layout.Board, scene)
	s.drawTitleAndPanel(c, layout)
	e.DrawMessages(c, &layout, news, status)
	e.DrawPrompt(c, layout.Prompt)
	c.Help(layout.Help, s.keys()...)
}

func (s *Screen) trackerIsOn() bool {
	return s.env.Settings.Tracker && s.current.state.View.HasTracker() && !s.current.state.Over()
}

// drawTitle draws the variant's name or a warning, and the commands that can be clicked.
func (s *Screen) drawTitle(c *ui.Canvas, line ui.Rect) {
	state := s.current.state
	title := c.Styles.Title.Render(state.View.Variant().Title())
	switch {
	case !state.Playing():
		title += c.Styles.Muted.Render(" · watching")
	case state.Watchers > 0:
		title += c.Styles.Muted.Render(" · " + strconv.Itoa(state.Watchers) + " watching")
	}
	if mark := s.session.Stakes().Mark; mark != "" {
		title += c.Styles.Muted.Render(" · " + mark)
	}
	if s.session.Post != nil {
		title += c.Styles.Muted.Render(" · by post")
	}
	if state.Warning != "" {
		title = c.Styles.Warning.Render("! " + state.Warning)
	}
	c.Lines(line, title)
	line.CutLeft(ui.Width(title) + 2)
	if state.Over() {
		s.current.entry.DrawCommands(c, line, "export", "chat", "mistakes", "view", "flip", "moves")
	} else {
		s.current.entry.DrawCommands(c, line, "chat", "tracker", "hint", "letter", "undo", "flip", "draw", "resign", "menu")
	}
}

// keys returns the entries of the help line.
func (s *Screen) keys() []ui.Binding {
	e := s.current.entry
	keys := e.Keys()
	if e.Typing() {
		return keys
	}
	if _, falling := s.session.Falling(); falling {
		return []ui.Binding{ui.HideKey}
	}
	canHide := s.session.HasCurtain() && !s.current.state.Over()
	return append(keys, ui.RulesKey, ui.HideKey.If(canHide), ui.MenuKey, ui.HelpKey)
}
