package study

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"errant/internal/play/compose"
	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/boardview"
	"errant/tui/internal/widget/entry"
	"errant/tui/internal/widget/help"
)

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	layout := entry.Arrange(s.env)
	s.drawTitle(c, layout.Title)
	s.entry.DrawBoard(c, layout.Board, s.scene(c))
	s.drawPanel(c, layout.Side)
	s.drawTalk(c, layout.Talk)
	s.entry.DrawPrompt(c, layout.Prompt)
	c.Help(layout.Help, s.keys()...)
}

func (s *Screen) drawTitle(c *ui.Canvas, line ui.Rect) {
	title := c.Styles.Title.Render(s.study.View().Variant().Title())
	if viewpoint := s.study.Viewpoint(); viewpoint != "" {
		title += c.Styles.Muted.Render(" · " + viewpoint)
	}
	if s.study.Replay().ReadOnly {
		title = c.Styles.Warning.Render("! Read-only: open in another errant")
	}
	if outcome := s.study.Replay().Summary().Outcome; outcome.Over() {
		title += "  " + outcome.Result.String()
	}
	c.Lines(line, title)
	line.CutLeft(ui.Width(title) + 2)
	s.entry.DrawWords(c, line, "edit", "info", "flip", "export", "keep", "retry", "watch", "play", "continue")
}

func (s *Screen) scene(c *ui.Canvas) boardview.Scene {
	scene := s.entry.Scene()
	if board := s.study.Board(); board != s.study.View() {
		entered := scene
		scene = boardview.SceneOf(board)
		scene.Flipped, scene.Cursor, scene.Selected, scene.Targets = entered.Flipped, entered.Cursor, entered.Selected, entered.Targets
	}
	if s.env.Settings.Tracker {
		scene.Track(c.Tracker(s.study.Tracked()))
	}
	if !s.entry.Busy() {
		scene.Suggest(s.study.Suggestion())
		if !s.arrowsAreTaken() {
			scene.Cursor = 0
		}
	}
	return scene
}

// drawTalk says what has just happened, with the review's opinion and the
// record's comment, unless a move is being made.
func (s *Screen) drawTalk(c *ui.Canvas, area ui.Rect) {
	who := s.study.View().Turn().Title() + " to move"
	if s.study.Retry() != nil {
		who = "Find a better turn for " + s.study.View().Turn().Title()
	}
	if s.entry.Begun() || s.arrowsAreTaken() || s.entry.Said().Text != "" {
		s.entry.DrawTalk(c, area, compose.Message{}, s.entry.Status(who))
		return
	}
	note, style := s.study.Note(), c.Styles.Plain
	if verdict := s.study.Verdict(); verdict != nil {
		style = gradeStyle(c, verdict)
	}
	comment := strings.TrimSpace(note.Symbols() + " " + note.Comment)
	lines := append(ui.Styled(style, ui.Wrap(s.study.Opinion(), area.W)), ui.Wrap(comment[:min(len(comment), 4*area.W*area.H)], area.W)...)
	if style = c.Styles.Muted; s.study.Outcome().Over() {
		style = c.Styles.Bold
	}
	area.CutTop(c.Text(ui.Rect{X: area.X, Y: area.Y, W: area.W, H: max(area.H-len(lines), 0)}, style, s.study.News()))
	if len(lines) > area.H {
		lines[area.H-1] = ui.Spread(lines[area.H-1], c.Styles.Muted.Render("(info has the rest)"), area.W)
	}
	c.Lines(area, lines...)
}

func (s *Screen) keys() []key.Binding {
	keys := []key.Binding{ui.Tip("←→", "step")}
	switch {
	case s.entry.Busy():
		return s.entry.Keys()
	case s.arrowsAreTaken():
		keys = s.entry.Keys()
	case s.study.Reviewing():
		keys = append(keys, ui.Tip("[ ]", "mistakes"))
	case s.study.View().Phase() != rules.Over && !s.study.Replay().Secret():
		keys = append(keys, ui.Tip("", "type a move"))
	}
	for _, word := range []string{"hint", "analyse", "review", "ghosts"} {
		if _, offered := s.entry.Command(word); offered {
			keys = append(keys, shortcuts[word])
		}
	}
	return append(keys, ui.Back, help.Key)
}
