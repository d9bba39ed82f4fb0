package study

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
	"errant/tui/widget/chart"
	"errant/tui/widget/entry"
	"errant/tui/widget/help"
)

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	layout := entry.Arrange(s.env)
	var tracker *rules.Tracker
	if board := s.study.Board(); !board.Outcome().Over() {
		tracker = c.Tracker(board)
	}
	s.drawTitle(c, layout.Title)
	s.entry.DrawBoard(c, layout.Board, s.scene(tracker))
	s.drawBar(c, layout.Board)
	s.drawPanel(c, layout.Panel)
	s.drawMessages(c, &layout, tracker)
	if s.comment != nil {
		c.Lines(layout.Prompt.CutLeft(len("Comment: ")), c.Styles.Accent.Render("Comment:"))
		s.comment.Draw(c, layout.Prompt, true)
	} else {
		s.entry.DrawPrompt(c, layout.Prompt)
	}
	c.Help(layout.Help, s.keys()...)
}

func (s *Screen) drawTitle(c *ui.Canvas, line ui.Rect) {
	title := c.Styles.Title.Render(s.study.View().Variant().Title())
	if outcome := s.study.Replay().Summary().Outcome; outcome.Over() {
		title += " " + outcome.Result.String()
	}
	if viewpoint := s.study.Viewpoint(); viewpoint != "" {
		title += c.Styles.Muted.Render(" · " + viewpoint)
	}
	switch saved, err := s.study.Saved(); {
	case s.study.Replay().ReadOnly:
		title = c.Styles.Warning.Render("! Read-only: open in another errant")
	case err != nil:
		title = c.Styles.Warning.Render("! Not saved: " + err.Error())
	case saved:
		title += c.Styles.Muted.Render(" · saved")
	}
	c.Lines(line, title)
	line.CutLeft(ui.Width(title) + 2)
	s.entry.DrawCommands(c, line, "edit", "info", "flip", "export", "watch", "play", "continue", "mark", "comment", "delete", "promote", "keep", "retry", "add")
}

func (s *Screen) scene(tracker *rules.Tracker) boardview.Scene {
	scene := s.entry.Scene()
	if board := s.study.Board(); board != s.study.View() {
		entered := scene
		scene = boardview.SceneOf(board)
		scene.Flipped, scene.Cursor, scene.Selected, scene.Targets = entered.Flipped, entered.Cursor, entered.Selected, entered.Targets
	}
	if belief, believed := s.study.Belief(); believed {
		scene.Tracker = belief
	} else if s.env.Settings.Tracker {
		scene.Track(tracker)
	}
	if !s.entry.Busy() {
		scene.Suggest(s.study.Suggestion())
		if !s.arrowsAreTaken() {
			scene.Cursor = 0
		}
	}
	return scene
}

// drawBar draws the evaluation bar beside the board, with White's share at White's end.
func (s *Screen) drawBar(c *ui.Canvas, board ui.Rect) {
	share, judged := s.study.WhiteShare()
	if !judged {
		return
	}
	// These are the same on a dark terminal and a light one.
	near, far := lipgloss.Color("15"), lipgloss.Color("8")
	if s.entry.Flipped {
		share, near, far = 1-share, far, near
	}
	style := ui.NewStyle(s.env.Renderer.NewStyle().Foreground(near).Background(far))
	bar := ui.Rect{X: board.X + board.W, Y: board.Y, W: 1, H: board.H - 1} // the last row is the files' letters
	cells := chart.Lines([]chart.Bar{{Height: share, Style: style}}, bar.H, 0, s.env.ASCII)
	// Many fonts leave seams between blocks, so the full cells are painted if they can be.
	if solid := ui.NewStyle(s.env.Renderer.NewStyle().Background(near)); solid != c.Styles.Plain {
		for y := bar.H - int(share*float64(bar.H)); y < bar.H; y++ {
			cells[y] = solid.Render(" ")
		}
	}
	c.Lines(bar, cells...)
}

// drawMessages says what the player must do, if a move is being made, and otherwise
// what there is to say of the move shown.
func (s *Screen) drawMessages(c *ui.Canvas, layout *entry.Layout, tracker *rules.Tracker) {
	area := layout.Messages
	who := s.study.View().Turn().Title() + " to move"
	if s.study.Retry() != nil {
		who = "Find a better turn for " + s.study.View().Turn().Title()
	}
	switch {
	case s.comment != nil:
		if lines := ui.Wrap(s.comment.Value(), area.W); ui.Width(s.comment.Value()) > area.W-len("Comment: _") {
			c.Lines(area, lines[max(len(lines)-area.H, 0):]...)
		}
	case s.entry.Begun() || s.arrowsAreTaken():
		s.entry.DrawMessages(c, layout, compose.Message{}, s.entry.Status(who))
	case s.entry.Said().Text != "":
		s.entry.DrawMessages(c, layout, compose.Message{}, compose.Message{})
	case s.study.Preview() != nil:
		s.drawPreview(c, area, s.study.Preview())
	default:
		s.drawRemarks(c, layout, s.study.News(tracker))
	}
}

// drawRemarks gives the review's opinion and the comment the room that they
// need. What is left is for the review's lines, and then the news.
func (s *Screen) drawRemarks(c *ui.Canvas, layout *entry.Layout, news string) {
	area := layout.Messages
	opinion, style := ui.Wrap(s.study.Opinion(), area.W), c.Styles.Muted
	comment := strings.TrimSpace(s.study.Symbols() + " " + s.study.Comment())
	comments := ui.Wrap(strings.ToValidUTF8(comment[:min(len(comment), 4*area.W*area.H)], ""), area.W)
	lines := s.study.ReviewLines()
	layout.MakeRoom(len(opinion) + len(comments) + len(lines))
	area = layout.Messages
	spare := max(area.H-len(opinion)-len(comments), 0)
	lines = lines[:min(len(lines), spare)]
	if s.study.Outcome().Over() {
		style = c.Styles.Bold
	}
	area.CutTop(c.Text(ui.Rect{X: area.X, Y: area.Y, W: area.W, H: spare - len(lines)}, style, news))
	if verdict := s.study.Verdict(); verdict != nil {
		c.Lines(area.CutTop(len(opinion)), ui.Styled(gradeStyle(c, verdict), opinion)...)
	}
	for _, line := range lines {
		s.drawLine(c, area.CutTop(1), line, len("Refutation"))
	}
	if len(comments) > area.H && area.H > 0 {
		comments[area.H-1] = ui.Spread(comments[area.H-1], c.Styles.Muted.Render("(info has the rest)"), area.W)
	}
	c.Lines(area, comments...)
}

func (s *Screen) keys() (keys []key.Binding) {
	offer := func(words ...string) {
		for _, word := range words {
			if _, offered := s.entry.Command(word); offered {
				keys = append(keys, shortcuts[word])
			}
		}
	}
	switch {
	case s.comment != nil:
		return []key.Binding{ui.Bind("enter", "keeps it"), ui.Bind("ctrl+u", "clears"), ui.Bind("esc", "cancels")}
	case s.entry.Busy():
		return s.entry.Keys()
	case s.arrowsAreTaken():
		offer("hint")
		return append(append(keys, s.entry.Keys()...), ui.Back)
	case s.study.Preview() != nil:
		add := ui.Bind("enter", "adds it to the game")
		if s.study.Preview().Line().Supposing != "" {
			add = ui.Tip("a move", "tries it")
		}
		return []key.Binding{ui.Tip("←→", "step"), ui.Tip("↑↓", "other lines"), add, ui.Back, help.Key}
	case s.study.Reviewing():
		keys = append(keys, ui.Tip("[ ]", "mistakes"))
		offer("practise")
	default:
		keys = append(keys, ui.Tip("←→", "step"))
	}
	if len(s.study.Lines()) > 0 {
		keys = append(keys, key.NewBinding(key.WithKeys("shift+right"), key.WithHelp("shift+→", "line")))
	}
	offer("ghosts", "analyse", "review", "openings")
	return append(keys, ui.Back, help.Key)
}
