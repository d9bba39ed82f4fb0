package trainer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
	"errant/tui/widget/entry"
	"errant/tui/widget/help"
)

// Draw implements ui.Screen.
func (b *board) Draw(c *ui.Canvas) {
	if len(b.reel.frames) == 0 {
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
	title := b.course.Exercise().Title
	if b.failure == nil {
		c.Text(c.Page(title, ui.Back), c.Styles.Muted, "Setting up the board…")
		return
	}
	c.Text(c.Page(title, ui.Bind("enter", "next"), ui.Back), c.Styles.Error, "✗ This one cannot be set: "+b.failure.Error()+".")
}

func (b *board) titleLine(styles *ui.Styles) string {
	if warning := b.warning(); warning != "" {
		return styles.Warning.Render(warning)
	}
	return styles.Title.Render(b.reel.frame().View.Variant().Title()) + styles.Muted.Render(" · "+b.course.Exercise().Title) + b.clock(styles)
}

// clock is the time left in a timed mode, to follow the title.
func (b *board) clock(styles *ui.Styles) string {
	const hurry = 20
	timer, timed := b.course.Timer()
	if !timed {
		return ""
	}
	style, seconds := styles.Bold, timer.Seconds()
	if !timer.Running {
		style = styles.Muted
	} else if seconds <= hurry {
		style = styles.Warning
	}
	return " " + style.Render(fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
}

func (b *board) scene(c *ui.Canvas) boardview.Scene {
	scene, frame := b.entry.Scene(), b.reel.frame()
	player, _ := frame.View.Seat().Color()
	enemy := player.Other()
	for s := range (frame.Ghosts &^ frame.View.Ghosts(enemy)).All() {
		switch scene.Pieces[s].Role {
		case rules.NoRole:
			scene.Pieces[s], scene.Hidden = rules.Piece{Color: enemy, Role: rules.Ghost}, scene.Hidden.With(s)
		case rules.Ghost:
			scene.Shared = scene.Shared.With(s)
		}
	}
	if frame.Ghosts == 0 && b.course.Tracking {
		scene.Track(c.Tracker(frame.View))
	}
	return scene
}

// news is what has just happened.
func (b *board) news() compose.Message {
	heard := b.reel.frame().Text
	_, drafting := b.entry.Step()
	switch {
	case b.goal() != "":
		return compose.Message{Text: heard, Tone: compose.Quiet} // The panel has it too, should it not fit.
	case b.entry.Persistent != nil || drafting:
		return compose.Message{}
	case b.reel.frame().View.Phase() == rules.BlockOffer && !b.reel.playing && (b.verdict.Right || b.verdict.Text == ""):
		return compose.Message{Text: b.course.Prompt} // The entry's question takes the status's place.
	case b.reel.playing || b.verdict.Text == "":
		return compose.Message{Text: heard}
	case b.verdict.Right:
		return compose.Message{Text: sentences(b.verdict.Text, heard), Tone: compose.Good}
	default:
		return compose.Message{Text: sentences(b.verdict.Text, b.narrowScore()), Tone: compose.Error}
	}
}

// status is what the player must do.
func (b *board) status() compose.Message {
	if _, drafting := b.entry.Step(); drafting {
		return b.entry.Status("")
	}
	switch {
	case b.course.Loading():
		return compose.Message{Text: "Setting up the board…", Tone: compose.Quiet}
	case b.reel.playing:
		return compose.Message{}
	default:
		return compose.Message{Text: b.course.Prompt}
	}
}

func (b *board) keys() []key.Binding {
	keys := b.entry.Keys()
	switch {
	case b.entry.Busy():
		return keys
	case !b.reel.atEnd():
		keys = []key.Binding{ui.Tip("←→", "step"), ui.Bind("enter", "next"), ui.Bind("end", "to the end")}
	case b.entry.Persistent != nil:
		keys = []key.Binding{ui.Enter, ui.Tip("shift+←→", "look back")}
	default:
		keys = append(keys[:min(len(keys), 1)], shortcuts["hint"], shortcuts["solution"], shortcuts["skip"])
	}
	return append(keys, ui.Back, help.Key)
}

// roomy reports whether the panel is wide enough for sentences.
func (b *board) roomy() bool {
	const sentenceWidth = 24
	return entry.Arrange(b.env).Panel.W >= sentenceWidth
}

func (b *board) drawPanel(c *ui.Canvas, area ui.Rect) {
	if !b.roomy() {
		c.Lines(area, lastLines(b.moveLines(), area.H)...)
		return
	}
	head := b.headLines(c.Styles, area.W)
	c.Lines(area.CutTop(len(head)), head...)
	story := b.storyLines(c.Styles, area.W)
	if len(story) > area.H && area.H > 0 {
		c.Lines(area.CutTop(1), c.Styles.Muted.Render("… more under ?"))
	}
	c.Lines(area, lastLines(story, area.H)...)
}

// wrap is [ui.Wrap], with no line for no text.
func wrap(text string, width int) []string {
	if text == "" {
		return nil
	}
	return ui.Wrap(text, width)
}

func lastLines(lines []string, n int) []string { return lines[max(len(lines)-max(n, 0), 0):] }

func (b *board) headLines(styles *ui.Styles, width int) (lines []string) {
	e := b.course.Exercise()
	if e.Heading != "" {
		lines = ui.Styled(styles.Bold, ui.Wrap(e.Heading, width))
	}
	switch finished := b.course.Done && !b.course.Loading(); {
	case finished && e.Facts+b.course.Point != "":
		lines = slices.Concat(lines, ui.Styled(styles.Muted, wrap(e.Facts, width)), wrap(b.course.Point, width))
	case e.Text != "":
		lines = append(lines, ui.Wrap(e.Text, width)...)
	}
	if len(lines) > 0 {
		lines = append(lines, styles.Muted.Render(strings.Repeat("─", width)))
	}
	return lines
}

// storyLines tells the frames up to the one shown, which stands out.
func (b *board) storyLines(styles *ui.Styles, width int) (lines []string) {
	for i, frame := range b.reel.frames[:b.reel.at+1] {
		style, mark := styles.Plain, "  "
		switch {
		case frame.Text == "":
			continue
		case i >= len(b.course.Frames):
			style, mark = styles.Error, "✗ "
		case i == b.reel.at:
			style, mark = styles.Accent, "▸ "
		}
		for _, line := range ui.Wrap(b.course.Caption(frame), width-3) {
			lines, mark = append(lines, style.Render(mark+line)), "   "
		}
	}
	return lines
}

// moveLines is the story in notation, for a narrow panel.
func (b *board) moveLines() (lines []string) {
	if start := b.reel.frames[0].Ghosts; start != 0 {
		lines = append(lines, "G: "+start.String())
	}
	for _, heard := range b.reel.frame().View.Log() {
		text := heard.Notation(b.env.Letters())
		if !heard.EndsTurn() {
			text = "(" + text + ")"
		}
		lines = append(lines, heard.By.Title()[:1]+": "+text)
	}
	return lines
}

// help is all the board's text, and the commands.
func (b *board) help(styles *ui.Styles, width int) []string {
	return slices.Concat(b.headLines(styles, width), b.storyLines(styles, width), ui.Wrap("▶ "+b.course.Prompt, width), []string{""},
		help.Topics(b.entry.CommandHelp(), help.Moving(b.entry.View().Variant()))(styles, width))
}
