// Package rulespage shows the rules of the games, and advice on their openings, with diagrams.
package rulespage

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/boardscene"
	"errant/play/rulebook"
	"errant/rules"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
)

// Screen is one game's page, from which a key leads to the other games' pages.
type Screen struct {
	env      *ui.Env
	variant  rules.Variant
	blocks   []rulebook.Block // the page that is shown
	other    []rulebook.Block // the game's other page, if it has two
	openings bool             // The page that is shown is the one on openings.
	pager    ui.Pager

	lines []string // the page as laid out for this width and look
	width int
	look  *boardview.Look
}

// New returns the page of a game.
func New(env *ui.Env, variant rules.Variant) *Screen {
	return &Screen{env: env, variant: variant, blocks: rulebook.Page(variant), other: rulebook.Openings(variant)}
}

// PasteRule implements ui.PasteCollector.
func (s *Screen) PasteRule() terminal.PasteRule { return terminal.PasteIfSeveralKeys }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back, ui.Enter, ui.RulesKey):
		s.env.Pop()
	case ui.Is(msg, ui.OpeningsKey) && s.other != nil:
		*s = Screen{env: s.env, variant: s.variant, blocks: s.other, other: s.blocks, openings: !s.openings}
	case ui.Is(msg, ui.Next, ui.Right):
		s.switchGame(1)
	case ui.Is(msg, ui.Previous, ui.Left):
		s.switchGame(-1)
	default:
		s.pager.Update(msg)
	}
	return nil
}

func (s *Screen) switchGame(by int) {
	games := rules.Games()
	at := max(slices.Index(games, s.variant.Game()), 0)
	*s = *New(s.env, games[ui.Cycle(at, by, len(games))])
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	title := "The rules of " + s.blocks[0].Text
	keys := []ui.Binding{ui.UpDown.As("scroll"), ui.Space.As("more"), ui.Next.As("next game")}
	if s.openings {
		title = s.blocks[0].Text
	}
	body := c.Page(title, append(keys, ui.OpeningsKey.If(s.other != nil), ui.Back)...)
	if width := body.W - 2; width != s.width || s.look != s.env.Look {
		s.width = width
		s.look = s.env.Look
		s.lines = s.layOut(s.blocks[1:])
	}
	s.pager.Draw(c, body, s.lines)
}

func (s *Screen) layOut(blocks []rulebook.Block) (lines []string) {
	styles := &s.env.Styles
	for i, block := range blocks {
		if rulebook.Spaced(blocks, i) {
			lines = append(lines, "")
		}
		text := block.Plain()
		switch block.Kind {
		case rulebook.Title, rulebook.Heading:
			lines = append(lines, styles.Title.Render(text))
		case rulebook.Item:
			lines = append(lines, hangingIndent(styles.Accent.Render("• "), "  ", text, s.width)...)
		case rulebook.Ruling:
			bar := styles.Warning.Render("│ ")
			lines = append(lines, hangingIndent(bar, bar, "Ruling: "+text, s.width)...)
		case rulebook.Figure:
			lines = append(lines, s.figure(block)...)
		case rulebook.Paragraph:
			lines = append(lines, ui.Wrap(text, s.width)...)
		}
	}
	return lines
}

// hangingIndent wraps text, with one prefix on its first line and another on the rest.
func hangingIndent(firstPrefix, otherPrefix, text string, width int) []string {
	lines := ui.Wrap(text, width-ui.Width(firstPrefix))
	prefix := firstPrefix
	for i := range lines {
		lines[i] = prefix + lines[i]
		prefix = otherPrefix
	}
	return lines
}

// figure returns a small board, with its caption beside it or else below.
func (s *Screen) figure(block rulebook.Block) []string {
	const gap, minCaptionWidth = "   ", 24
	d := block.Diagram
	scene := boardscene.SceneOf(d.View)
	scene.Flipped = false
	scene.Selected, scene.Targets = d.Selected, d.Targets
	if d.Possible != 0 {
		scene.Track(d.View.Tracker())
	}
	board := s.look.Diagram(scene)
	captionWidth := s.width - board.Width - len(gap)
	caption := ui.Wrap(block.Plain(), captionWidth)
	if captionWidth < minCaptionWidth || len(caption) > board.Height {
		return slices.Concat(board.Lines, ui.Wrap(block.Plain(), s.width))
	}
	top := (board.Height - len(caption)) / 2
	for i, line := range caption {
		board.Lines[top+i] += gap + line
	}
	return board.Lines
}
