package play

import (
	"cmp"

	"github.com/charmbracelet/bubbles/key"

	"errant/play/compose"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
	"errant/tui/widget/entry"
)

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	if s.session.Curtained() {
		s.drawCurtain(c)
		return
	}
	s.session.Seen()
	e, state := s.here.entry, s.here.state
	layout := entry.Arrange(s.env)
	view, scene, news, status := state.View, e.Scene(), s.news(), s.status()
	if s.here.ago > 0 {
		view = s.here.past()
		scene, news = boardview.SceneOf(view), compose.Message{Text: lastHeard(view)}
		scene.Flipped = e.Flipped
		status = compose.Message{Text: "An earlier position. Esc returns to the game.", Tone: compose.Warning}
	}
	if s.tracking() {
		scene.Track(c.Tracker(view))
	}
	if state.Over() && e.Working() {
		news = compose.Message{Text: "Looking for your mistakes " + s.spinner()}
	}
	e.DrawBoard(c, layout.Board, scene)
	s.drawKept(c, layout)
	e.DrawMessages(c, &layout, news, status)
	e.DrawPrompt(c, layout.Prompt)
	c.Help(layout.Help, s.keys()...)
}

func (s *Screen) tracking() bool {
	return s.env.Settings.Tracker && s.here.state.View.HasTracker() && !s.here.state.Over()
}

func (s *Screen) drawTitle(c *ui.Canvas, line ui.Rect) {
	state := s.here.state
	title := c.Styles.Title.Render(state.View.Variant().Title())
	if !state.Playing() {
		title += c.Styles.Muted.Render(" · watching")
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
		s.here.entry.DrawCommands(c, line, "export", "chat", "mistakes", "view", "flip", "moves")
	} else {
		s.here.entry.DrawCommands(c, line, "chat", "tracker", "hint", "letter", "undo", "flip", "draw", "resign", "menu")
	}
}

func (s *Screen) keys() []key.Binding {
	e := s.here.entry
	keys := e.Keys()
	if e.Typing() {
		return keys
	}
	if _, falling := s.session.Falling(); falling {
		return []key.Binding{shortcuts["hide"]}
	}
	keys = append(keys, shortcuts["rules"])
	if s.session.HasCurtain() && !s.here.state.Over() {
		keys = append(keys, shortcuts["hide"])
	}
	return append(keys, shortcuts["menu"], shortcuts["help"])
}

func (s *Screen) status() compose.Message {
	state := s.here.state
	premove, _ := s.here.entry.Premove()
	switch _, falling := s.session.Falling(); {
	case falling:
		return compose.Message{Text: "The curtain falls for " + s.session.Next().Title() + "…"}
	case s.here.entry.Working():
		return compose.Message{Text: "Looking for a hint " + s.spinner()}
	case premove != "":
		return compose.Message{Text: "Waiting for " + state.ToAct.Title() + ". Premove: " + premove}
	case state.Thinking:
		return compose.Message{Text: cmp.Or(state.Players[state.ToAct].Name, "The computer") + " is thinking " + s.spinner()}
	case s.session.Post != nil && s.session.Post.Waiting() && s.here.entry.Shown() == state.View:
		return compose.Message{Text: s.session.Post.Waits()}
	case s.session.Post != nil && s.session.Post.Waiting():
		return s.here.entry.Status(state.ToAct.Title() + " to move")
	case !state.MustAct():
		return compose.Message{Text: "Waiting for " + state.ToAct.Title() + "."}
	default:
		return s.here.entry.Status(s.session.Mover())
	}
}

func (s *Screen) news() compose.Message {
	state := s.here.state
	if state.Offered() && !state.MustAnswer() {
		return compose.Message{Text: state.Offer.String() + "."}
	}
	if last, ok := state.View.Last(); ok && state.Notice == "" && (last.Kind == rules.MoveRefused || last.Kind == rules.MoveBlocked) {
		return compose.Message{Text: last.String(), Tone: compose.Warning}
	}
	if _, drafting := s.here.entry.Step(); drafting {
		return compose.Message{}
	}
	if state.Notice != "" {
		return compose.Message{Text: state.Notice}
	}
	if last, _ := state.View.Last(); last.Claim && last.GhostsTaken == 0 && last.Captured == rules.NoRole {
		return compose.Message{Text: "The claim fails. " + last.String(), Tone: compose.Warning}
	}
	if taken := ghostsJustTaken(state.View); taken != 0 {
		return compose.Message{Text: "You took " + text.Count(taken.Count(), "ghost") + ". " + lastHeard(state.View), Tone: compose.Good}
	}
	return compose.Message{Text: lastHeard(state.View), Tone: compose.Quiet}
}

// ghostsJustTaken is what the seat's last turn took, if the opponent has acted
// since. The player may hear of it only then, and could miss it in the log.
func ghostsJustTaken(view *rules.View) rules.Squares {
	for at := view; at.Earlier() != nil; at = at.Earlier() {
		if last, _ := at.Last(); rules.SeatOf(last.By) == view.Seat() {
			if at == view {
				break
			}
			return last.GhostsTaken
		}
	}
	return 0
}

func lastHeard(view *rules.View) string {
	if last, ok := view.Last(); ok {
		return last.String()
	}
	return ""
}
