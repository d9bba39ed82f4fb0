package trainer

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/compose"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/boardview"
	"errant/tui/internal/widget/entry"
)

// Draw implements ui.Screen.
func (b *board) Draw(c *ui.Canvas) {
	if len(b.reel.frames) == 0 {
		b.drawWithoutBoard(c)
		return
	}
	layout := entry.Arrange(b.env)
	c.Lines(layout.Title, b.titleLine(c.Styles))
	b.entry.DrawBoard(c, layout.Board, b.scene())
	b.drawPanel(c, layout.Side)
	b.entry.DrawTalk(c, layout.Talk, b.news(), b.status())
	b.entry.DrawPrompt(c, layout.Prompt)
	c.Help(layout.Help, b.keys()...)
}

func (b *board) drawWithoutBoard(c *ui.Canvas) {
	switch {
	case b.failure != nil:
		body := c.Page(b.exercise().title, ui.Bind("enter", "next"), ui.Back)
		c.Text(body, c.Styles.Error, "✗ This one cannot be set: "+b.failure.Error()+".")
	case b.current >= 0:
		c.Text(c.Page(b.exercise().title, ui.Back), c.Styles.Muted, "Setting up the board…")
	}
}

func (b *board) titleLine(styles *ui.Styles) string {
	if b.env.ProgressWarning != nil {
		return styles.Warning.Render("! " + ui.Sentence(b.env.ProgressWarning.Error()))
	}
	return styles.Title.Render(b.reel.frame().View.Variant().Title()) + styles.Muted.Render(" · "+b.exercise().title)
}

func (b *board) scene() boardview.Scene {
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
	if frame.Ghosts == 0 && (b.state.tracking || b.state.done) {
		scene.Track(frame.View.Tracker())
	}
	return scene
}

// news is what has just happened.
func (b *board) news() compose.Message {
	heard := b.reel.frame().Text
	_, drafting := b.entry.Step()
	switch {
	case b.entry.Persistent != nil || drafting:
		return compose.Message{}
	case b.reel.frame().View.Phase() == rules.BlockOffer && !b.reel.playing && (b.verdict.Right || b.verdict.Text == ""):
		return compose.Message{Text: b.state.prompt} // The entry's question takes the status's place.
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
	case b.session == nil:
		return compose.Message{Text: "Setting up the board…", Tone: compose.Quiet}
	case b.reel.playing:
		return compose.Message{}
	default:
		return compose.Message{Text: b.state.prompt}
	}
}

func (b *board) keys() []key.Binding {
	keys := b.entry.Keys()
	switch {
	case b.entry.Busy():
		return keys
	case !b.reel.atEnd():
		keys = []key.Binding{ui.Tip("←→", "step"), ui.Bind("enter", "next")}
	case b.entry.Persistent != nil:
		keys = []key.Binding{ui.Enter, ui.Tip("shift+←→", "look back")}
	default:
		keys = append(keys[:min(len(keys), 1)], hintKey, solutionKey, skipKey)
	}
	return append(keys, ui.Back, helpKey)
}

// roomy reports whether the panel is wide enough for sentences.
func (b *board) roomy() bool {
	const sentenceWidth = 24
	return entry.Arrange(b.env).Side.W >= sentenceWidth
}

// introduce shows in a dialog the text that a narrow panel has no room for.
func (b *board) introduce() {
	if e := b.exercise(); e.text != "" && !b.roomy() {
		b.env.Tell(e.heading, e.text)
	}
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

func lastLines(lines []string, n int) []string { return lines[max(len(lines)-max(n, 0), 0):] }

func (b *board) headLines(styles *ui.Styles, width int) (lines []string) {
	e := b.exercise()
	if e.heading != "" {
		lines = ui.Styled(styles.Bold, ui.Wrap(e.heading, width))
	}
	switch {
	case b.state.done && b.session != nil && e.facts != "":
		lines = append(lines, ui.Styled(styles.Muted, ui.Wrap(e.facts, width))...)
	case e.text != "":
		lines = append(lines, ui.Wrap(e.text, width)...)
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
		case i >= len(b.state.frames):
			style, mark = styles.Error, "✗ "
		case i == b.reel.at:
			style, mark = styles.Accent, "▸ "
		}
		for _, line := range ui.Wrap(b.caption(frame), width-3) {
			lines, mark = append(lines, style.Render(mark+line)), "   "
		}
	}
	return lines
}

// caption is a frame in words where there are secrets, and otherwise in notation.
func (b *board) caption(frame puzzles.Frame) string {
	last, ok := frame.View.Last()
	if !ok || frame.View.Variant().Hidden() {
		return frame.Text
	}
	dots := [...]string{rules.White: ".", rules.Black: "..."}[last.By]
	return fmt.Sprintf("%d%s %s", last.Number, dots, rules.ScreenNotation(last.Notation(b.env.Letters())))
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

// A sheet is the page over the board with all its text, and the commands.
type sheet struct {
	board *board
	pager ui.Pager
}

// Init implements ui.Screen.
func (*sheet) Init() tea.Cmd { return nil }

// Update implements ui.Screen.
func (s *sheet) Update(msg tea.Msg) tea.Cmd {
	if ui.Is(msg, ui.Back, ui.Enter, helpKey) {
		s.board.env.Pop()
	}
	s.pager.Update(msg)
	return nil
}

// Draw implements ui.Screen.
func (s *sheet) Draw(c *ui.Canvas) {
	const termWidth = 13
	b := s.board
	body := c.Page(b.exercise().title, ui.Tip("↑↓", "scroll"), ui.Back)
	width := body.W - 2
	lines := append(b.headLines(c.Styles, width), b.storyLines(c.Styles, width)...)
	lines = append(append(lines, ui.Wrap("▶ "+b.state.prompt, width)...), "")
	explain := func(term, meaning string) {
		term = c.Styles.Accent.Render(term)
		for _, line := range ui.Wrap(meaning, width-termWidth) {
			lines, term = append(lines, ui.Pad(term, termWidth)+line), ""
		}
	}
	explain("e4  Nf3, e4", "type a move, or make it with the arrows and Enter or with the mouse")
	explain("shift+← →", "look back at earlier positions")
	for _, command := range b.entry.Commands {
		explain(ui.Pad(command.Word, 9)+shortcuts[command.Word].Help().Key, command.Does)
	}
	s.pager.Draw(c, body, lines)
}
