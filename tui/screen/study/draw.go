package study

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/lipgloss"

	"errant/play/boardscene"
	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/chart"
	"errant/tui/widget/entry"
)

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	if s.page != nil {
		s.page.draw(c)
		return
	}
	layout := entry.Arrange(s.env)
	var tracker *rules.Tracker
	if board := s.study.Board(); !board.Outcome().Over() {
		tracker = c.Tracker(board)
	}
	s.drawTitle(c, layout.Title)
	s.entry.DrawBoard(c, layout.Board, s.scene(tracker))
	s.drawEvaluationBar(c, layout.Board)
	comment := s.commentLines(layout.Messages)
	var panelComment []string
	if len(comment) >= layout.Messages.H && s.panelHasRoomForComment(layout.Panel) {
		panelComment, comment = s.commentLines(layout.Panel), nil
	}
	opinion := s.opinionLines(c, layout.Messages.W)
	if len(opinion) > 0 && len(opinion)+len(s.study.ReviewLines()) > layout.Messages.H && s.panelHasRoomForReview(layout.Panel) {
		panelComment, opinion = s.opinionLines(c, layout.Panel.W), nil
	}
	s.drawPanel(c, layout.Panel, panelComment)
	s.drawMessages(c, &layout, tracker, opinion, comment)
	if s.comment != nil {
		c.Lines(layout.Prompt.CutLeft(len("Comment: ")), c.Styles.Accent.Render("Comment:"))
		s.comment.Draw(c, layout.Prompt, true)
	} else {
		s.entry.DrawPrompt(c, layout.Prompt)
	}
	c.Help(layout.Help, s.keys()...)
}

// scene returns the board with the ghosts' likely squares and the suggested move.
func (s *Screen) scene(tracker *rules.Tracker) boardscene.Scene {
	scene := s.entry.Scene()
	if board := s.study.Board(); board != s.study.View() {
		scene = s.entry.SceneOn(board)
	}
	scene.Annotate(s.shapes())
	if belief, believed := s.study.Belief(); believed {
		scene.Tracker = belief
	} else if s.env.Settings.Tracker {
		scene.Track(tracker)
	}
	if !s.entry.Busy() {
		scene.Suggest(s.study.Suggestion())
		if !s.arrowsAreInUse() {
			scene.Cursor = 0
			scene.Steppers = 0
		}
	}
	return scene
}

// drawEvaluationBar draws the evaluation bar beside the board, with White's share at White's end.
func (s *Screen) drawEvaluationBar(c *ui.Canvas, board ui.Rect) {
	share, judged := s.study.WhiteShare()
	if !judged {
		return
	}
	// Both greys show on a dark terminal and on a light one, where white would not.
	bottomColor, topColor := lipgloss.Color("7"), lipgloss.Color("8")
	if s.entry.Flipped {
		share = 1 - share
		bottomColor, topColor = topColor, bottomColor
	}
	style := ui.NewStyle(s.env.Renderer.NewStyle().Foreground(bottomColor).Background(topColor))
	bar := ui.Rect{X: board.X + board.W, Y: board.Y, W: 1, H: board.H - 1} // The board's last row is the file letters.
	cells := chart.Lines([]chart.Bar{{Height: share, Style: style}}, bar.H, 0, s.env.ASCII)
	// Many fonts leave gaps between blocks, so full cells use a background colour if there is one.
	if solid := ui.NewStyle(s.env.Renderer.NewStyle().Background(bottomColor)); solid != c.Styles.Plain {
		for y := bar.H - int(share*float64(bar.H)); y < bar.H; y++ {
			cells[y] = solid.Render(" ")
		}
	}
	c.Lines(bar, cells...)
}

// drawMessages says what the player must do, if a move is being made, and otherwise
// comments on the move that is shown.
func (s *Screen) drawMessages(c *ui.Canvas, layout *entry.Layout, tracker *rules.Tracker, opinion, comment []string) {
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
	case s.entry.Begun() || s.arrowsAreInUse():
		s.entry.DrawMessages(c, layout, compose.Message{}, s.entry.Status(who))
	case s.entry.Said().Text != "":
		s.entry.DrawMessages(c, layout, compose.Message{}, compose.Message{})
	case s.study.Preview() != nil:
		const headingAndMoves = 2
		layout.MakeRoom(headingAndMoves)
		s.drawPreview(c, layout.Messages, s.study.Preview())
	case s.study.AtSummary():
		s.drawRemarks(c, layout, "", s.sideLines(area.W), comment)
	default:
		s.drawRemarks(c, layout, s.study.News(tracker), opinion, comment)
	}
}

// drawRemarks draws the news, the review's opinion, the review's lines and the
// comment. If rows are short the news is dropped first, and then the lines.
func (s *Screen) drawRemarks(c *ui.Canvas, layout *entry.Layout, news string, opinion, comments []string) {
	lines := s.study.ReviewLines()
	layout.MakeRoom(len(opinion) + len(comments) + len(lines))
	area := layout.Messages
	spare := max(area.H-len(opinion)-len(comments), 0)
	lines = lines[:min(len(lines), spare)]
	style := c.Styles.Muted
	if s.study.Outcome().Over() {
		style = c.Styles.Bold
	}
	area.CutTop(c.Text(ui.Rect{X: area.X, Y: area.Y, W: area.W, H: spare - len(lines)}, style, news))
	drawComment(c, area.CutTop(min(len(opinion), area.H)), opinion)
	for _, line := range lines {
		s.drawLine(c, area.CutTop(1), line, len("Refutation"))
	}
	drawComment(c, area, comments)
}

// opinionLines returns the review's verdict on the move shown, wrapped to a width.
func (s *Screen) opinionLines(c *ui.Canvas, width int) []string {
	verdict := s.study.Verdict()
	if verdict == nil {
		return nil
	}
	return highlight(ui.Wrap(s.study.Opinion(), width), s.study.Label(verdict), gradeStyle(c, verdict))
}

// commentLines returns the move's glyphs and comment, wrapped for an area. A very long
// comment is cut, but always to more than the area holds.
func (s *Screen) commentLines(area ui.Rect) []string {
	comment := strings.TrimSpace(s.study.Symbols() + " " + s.study.Comment())
	maxBytes := utf8.UTFMax * area.W * (area.H + 1)
	comment = strings.ToValidUTF8(comment[:min(len(comment), maxBytes)], "")
	lines := ui.Wrap(comment, area.W)
	if len(lines) > area.H { // There is no room for blank lines between the paragraphs.
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	}
	return lines
}

func drawComment(c *ui.Canvas, area ui.Rect, lines []string) {
	if len(lines) > area.H && area.H > 0 {
		lines[area.H-1] = ui.Spread(lines[area.H-1], c.Styles.Muted.Render("(info has the rest)"), area.W)
	}
	c.Lines(area, lines...)
}

// highlight styles the words with which some lines begin.
func highlight(lines []string, words string, style ui.Style) []string {
	if len(lines) == 0 {
		return nil
	}
	if rest, found := strings.CutPrefix(lines[0], words); found {
		lines[0] = style.Render(words) + rest
	}
	return lines
}

// keys returns the entries of the help line.
func (s *Screen) keys() (keys []ui.Binding) {
	addIfAvailable := func(words ...string) {
		for _, word := range words {
			keys = append(keys, s.entry.CommandEntry(word))
		}
	}
	switch {
	case s.comment != nil:
		return []ui.Binding{ui.Enter.As("keeps it"), ui.HelpText("// begins a paragraph"), ui.ClearLineKey, ui.Back.As("cancels")}
	case s.entry.Busy():
		return s.entry.Keys()
	case s.arrowsAreInUse():
		addIfAvailable("hint")
		keys = append(keys, s.entry.Keys()...)
		return append(keys, ui.Back)
	case s.study.Preview() != nil:
		add := ui.Enter.As("adds it to the game")
		if s.study.Preview().Line().Supposing != "" {
			add = ui.HelpText("a move tries it")
		}
		return []ui.Binding{ui.LeftRight.As("step"), ui.UpDown.As("other lines"), add, ui.Back, ui.HelpKey}
	case s.study.Reviewing():
		hasLines := len(s.study.Lines()) > 0
		keys = append(keys, ui.LeftRight.As("step"), ui.NextMistakeKey, ui.BestLineKey.If(hasLines))
		addIfAvailable("retry")
		// Beside a mistake's own entries this would push out Esc, which is the mouse's way back.
		keys = append(keys, ui.HelpLink("practise the mistakes", s.commandMsg("mistakes")).If(s.study.CanPractise() && !hasLines))
	default:
		keys = append(keys, ui.LeftRight.As("step"), ui.BestLineKey.If(len(s.study.Lines()) > 0))
		if s.study.IsDocument() {
			keys = append(keys, ui.HelpLink("practise this chapter", s.commandMsg("practise")))
		}
		addIfAvailable("promote", "ghosts", "watch", "comment", "export")
	}
	return append(keys, ui.Back, ui.HelpKey)
}
