package trainer

import (
	"fmt"
	"slices"
	"strings"

	"errant/play/boardscene"
	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/help"
)

// Draw implements ui.Screen.
func (b *board) Draw(c *ui.Canvas) {
	if len(b.playback.frames) == 0 {
		b.drawWithoutBoard(c)
		return
	}
	layout := entry.Arrange(b.env)
	c.Lines(layout.Title, b.titleLine(c.Styles))
	b.entry.DrawBoard(c, layout.Board, b.scene(c))
	b.drawPanel(c, layout.Panel)
	b.entry.DrawMessages(c, &layout, b.news(), b.status())
	b.entry.DrawPrompt(c, layout.Prompt)
	c.Help(layout.Help, b.keys()...)
}

func (b *board) drawWithoutBoard(c *ui.Canvas) {
	title := b.runner.Exercise().Title
	if b.setupErr == nil {
		c.Text(c.Page(title, ui.Back), c.Styles.Muted, "Setting up the board…")
		return
	}
	c.Text(c.Page(title, ui.Enter.As("next"), ui.Back), c.Styles.Error, "✗ This one cannot be set up: "+b.setupErr.Error()+".")
}

func (b *board) titleLine(styles *ui.Styles) string {
	if err := b.trainer.Warning(); err != nil { // Progress is not being saved.
		return styles.Warning.Render("! " + ui.Sentence(err.Error()))
	}
	return styles.Title.Render(b.playback.frame().View.Variant().Title()) + styles.Muted.Render(" · "+b.runner.Exercise().Title) + b.clock(styles)
}

// clock returns the time left in a timed mode, to follow the title.
func (b *board) clock(styles *ui.Styles) string {
	const warningSeconds = 20
	timer, timed := b.runner.Timer()
	if !timed {
		return ""
	}
	style := styles.Bold
	seconds := timer.Seconds()
	if !timer.Running {
		style = styles.Muted
	} else if seconds <= warningSeconds {
		style = styles.Warning
	}
	return " " + style.Render(fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
}

// scene returns the board, with any enemy ghosts that the frame discloses, or else the tracker.
func (b *board) scene(c *ui.Canvas) boardscene.Scene {
	scene := b.entry.Scene()
	frame := b.playback.frame()
	player, _ := frame.View.Seat().Color()
	enemy := player.Other()
	for s := range (frame.Ghosts &^ frame.View.Ghosts(enemy)).All() {
		switch scene.Pieces[s].Role {
		case rules.NoRole:
			scene.Pieces[s] = rules.Piece{Color: enemy, Role: rules.Ghost}
			scene.Hidden = scene.Hidden.With(s)
		case rules.Ghost:
			scene.Shared = scene.Shared.With(s)
		}
	}
	if frame.Ghosts == 0 && b.runner.Tracking {
		scene.Track(c.Tracker(frame.View))
	}
	return scene
}

// news says what has just happened.
func (b *board) news() compose.Message {
	heard := b.playback.frame().Text
	_, drafting := b.entry.Step()
	switch {
	case b.goal() != "":
		return compose.Message{Text: heard, Tone: compose.Quiet} // It may be dropped, since the panel has it too.
	case b.entry.Persistent != nil || drafting:
		return compose.Message{}
	case b.playback.frame().View.Phase() == rules.BlockOffer && !b.playback.playing && (b.feedback.Right || b.feedback.Text == ""):
		if b.panelShowsTask() {
			return compose.Message{}
		}
		return compose.Message{Text: b.runner.Prompt} // The entry's question takes the status's place.
	case b.playback.playing || b.feedback.Text == "":
		return compose.Message{Text: heard}
	case b.feedback.Right:
		return compose.Message{Text: joinSentences(b.feedback.Text, heard), Tone: compose.Good}
	default:
		return compose.Message{Text: joinSentences(b.feedback.Text, b.scoreIfNarrow()), Tone: compose.Error}
	}
}

// status says what the player must do.
func (b *board) status() compose.Message {
	if _, drafting := b.entry.Step(); drafting {
		return b.entry.Status("")
	}
	switch {
	case b.runner.Loading():
		return compose.Message{Text: "Setting up the board…", Tone: compose.Quiet}
	case b.playback.playing:
		return compose.Message{}
	case b.panelShowsTask():
		return b.entry.Status("Your move")
	default:
		return compose.Message{Text: b.runner.Prompt}
	}
}

func (b *board) keys() []ui.Binding {
	keys := b.entry.Keys()
	switch {
	case b.entry.Busy():
		return keys
	case !b.playback.atEnd():
		keys = []ui.Binding{ui.LeftRight.As("step"), ui.Enter.As("next"), ui.Last.As("to the end")}
	case b.entry.Persistent != nil:
		keys = []ui.Binding{ui.Enter, ui.EarlierLater}
	default:
		keys = append(keys[:min(len(keys), 1)], ui.HintKey, b.entry.CommandEntry("solution"), b.entry.CommandEntry("skip"))
	}
	return append(keys, ui.Back, ui.HelpKey)
}

// hasWidePanel reports whether the panel is wide enough for sentences.
func (b *board) hasWidePanel() bool {
	const sentenceWidth = 24
	return entry.Arrange(b.env).Panel.W >= sentenceWidth
}

func (b *board) drawPanel(c *ui.Canvas, area ui.Rect) {
	if !b.hasWidePanel() {
		c.Lines(area, lastLines(b.moveLines(), area.H)...)
		return
	}
	head := b.exerciseLines(c.Styles, area.W)
	c.Lines(area.CutTop(len(head)), head...)
	captions := b.captionLines(c.Styles, area.W)
	if len(captions) > area.H && area.H > 0 {
		c.Lines(area.CutTop(1), c.Styles.Muted.Render("… press ? for the rest"))
	}
	c.Lines(area, lastLines(captions, area.H)...)
}

func lastLines(lines []string, n int) []string { return lines[max(len(lines)-max(n, 0), 0):] }

// exerciseLines returns the exercise's heading and its text, which once it is
// finished gives way to its facts and its point.
func (b *board) exerciseLines(styles *ui.Styles, width int) (lines []string) {
	e := b.runner.Exercise()
	if e.Heading != "" {
		lines = ui.Styled(styles.Bold, ui.Wrap(e.Heading, width))
	}
	finished := b.runner.Done && !b.runner.Loading()
	switch {
	case finished && e.Facts+b.runner.Point != "":
		lines = slices.Concat(lines, ui.Styled(styles.Muted, ui.Wrap(e.Facts, width)), ui.Wrap(b.runner.Point, width))
	case e.Text != "":
		lines = append(lines, ui.Wrap(e.Text, width)...)
	}
	if task := b.lessonTask(); task != "" {
		lines = slices.Concat(lines, []string{""}, ui.Styled(styles.Title, ui.Wrap("▶ "+task, width)))
	}
	if len(lines) > 0 {
		lines = append(lines, styles.Muted.Render(strings.Repeat("─", width)))
	}
	return lines
}

// lessonTask returns what a lesson asks for, while its position is shown, and otherwise nothing.
func (b *board) lessonTask() string {
	if !b.runner.Exercise().Lesson || b.runner.Done || b.runner.Loading() || !b.playback.atEnd() {
		return ""
	}
	return b.runner.Prompt
}

// panelShowsTask reports whether a lesson's task fits beside the board, under its explanation.
func (b *board) panelShowsTask() bool {
	panel := entry.Arrange(b.env).Panel
	return b.lessonTask() != "" && b.hasWidePanel() && len(b.exerciseLines(&b.env.Styles, panel.W)) <= panel.H
}

// captionLines describes each frame up to the one that is shown, which is highlighted.
func (b *board) captionLines(styles *ui.Styles, width int) (lines []string) {
	for i, frame := range b.playback.frames[:b.playback.at+1] {
		style, mark := styles.Plain, "  "
		switch {
		case frame.Text == "":
			continue
		case i >= len(b.runner.Frames): // a frame of the refutation
			style, mark = styles.Error, "✗ "
		case i == b.playback.at:
			style, mark = styles.Accent, "▸ "
		}
		for _, line := range ui.Wrap(b.runner.Caption(frame), width-3) {
			lines = append(lines, style.Render(mark+line))
			mark = "   "
		}
	}
	return lines
}

// moveLines lists the moves in notation, for a narrow panel.
func (b *board) moveLines() (lines []string) {
	if start := b.playback.frames[0].Ghosts; start != 0 {
		lines = append(lines, "G: "+start.String())
	}
	for _, heard := range b.playback.frame().View.Log() {
		text := heard.Notation(b.env.Letters())
		if !heard.EndsTurn() {
			text = "(" + text + ")"
		}
		lines = append(lines, heard.By.Title()[:1]+": "+text)
	}
	return lines
}

// help returns the help page: all of the panel's text, and then the commands.
func (b *board) help(styles *ui.Styles, width int) []string {
	lines := slices.Concat(b.exerciseLines(styles, width), b.captionLines(styles, width))
	if b.lessonTask() == "" {
		lines = append(lines, ui.Wrap("▶ "+b.runner.Prompt, width)...)
	}
	return slices.Concat(lines, []string{""},
		help.Topics(b.entry.CommandHelp(), help.Moving(b.entry.View().Variant()))(styles, width))
}
