// Package rulespage shows the rules of the games, and how to open them, with diagrams.
package rulespage

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/rulebook"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
)

// Screen is one game's page, with the others a key away.
type Screen struct {
	env      *ui.Env
	variant  rules.Variant
	blocks   []rulebook.Block // on show
	other    []rulebook.Block // the game's other page, if it has two
	openings bool             // the page on show is how to open
	pager    ui.Pager

	lines []string // the page as laid out for this width and look
	width int
	look  *boardview.Look
}

var (
	nextKey     = ui.Bind("tab", "next game", "right")
	openingsKey = ui.Bind("o", "how to open")
	rulesKey    = ui.Bind("o", "rules")
)

// New returns the page of a game.
func New(env *ui.Env, variant rules.Variant) *Screen {
	return &Screen{env: env, variant: variant, blocks: rulebook.Page(variant), other: rulebook.Openings(variant)}
}

// Gathers implements ui.Gatherer.
func (s *Screen) Gathers() ui.Gathering { return ui.AnyText }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back, ui.Enter, ui.Bind("q", "", "ctrl+r", "f1")):
		s.env.Pop()
	case ui.Is(msg, openingsKey) && s.other != nil:
		*s = Screen{env: s.env, variant: s.variant, blocks: s.other, other: s.blocks, openings: !s.openings}
	case ui.Is(msg, nextKey):
		s.turn(1)
	case ui.Is(msg, ui.Previous, ui.Left):
		s.turn(-1)
	default:
		s.pager.Update(msg)
	}
	return nil
}

func (s *Screen) turn(by int) {
	games := rules.Games()
	at := max(slices.Index(games, s.variant.Game()), 0)
	*s = *New(s.env, games[(at+by+len(games))%len(games)])
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	title, keys := "The rules of "+s.blocks[0].Text, []key.Binding{ui.Tip("↑↓", "scroll"), ui.Bind(" ", "more"), nextKey}
	if s.openings {
		title, keys = s.blocks[0].Text, append(keys, rulesKey)
	} else if s.other != nil {
		keys = append(keys, openingsKey)
	}
	body := c.Page(title, append(keys, ui.Back)...)
	if width := body.W - 2; width != s.width || s.look != s.env.Look {
		s.width, s.look = width, s.env.Look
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
		switch text := block.Plain(); block.Kind {
		case rulebook.Title, rulebook.Heading:
			lines = append(lines, styles.Title.Render(text))
		case rulebook.Item:
			lines = append(lines, hang(styles.Accent.Render("• "), "  ", text, s.width)...)
		case rulebook.Ruling:
			bar := styles.Warning.Render("│ ")
			lines = append(lines, hang(bar, bar, "Ruling: "+text, s.width)...)
		case rulebook.Figure:
			lines = append(lines, s.figure(block)...)
		case rulebook.Paragraph:
			lines = append(lines, ui.Wrap(text, s.width)...)
		}
	}
	return lines
}

func hang(first, rest, text string, width int) []string {
	lines := ui.Wrap(text, width-ui.Width(first))
	for i := range lines {
		lines[i], first = first+lines[i], rest
	}
	return lines
}

// figure is a small board, with its caption beside it or else below.
func (s *Screen) figure(block rulebook.Block) []string {
	const gap, narrowestCaption = "   ", 24
	d := block.Diagram
	scene := boardview.SceneOf(d.View)
	scene.Flipped, scene.Selected, scene.Targets = false, d.Selected, d.Targets
	if d.Possible != 0 {
		scene.Track(d.View.Tracker())
	}
	board := s.look.Diagram(scene)
	room := s.width - board.Width - len(gap)
	caption := ui.Wrap(block.Plain(), room)
	if room < narrowestCaption || len(caption) > board.Height {
		return slices.Concat(board.Lines, ui.Wrap(block.Plain(), s.width))
	}
	top := (board.Height - len(caption)) / 2
	for i, line := range caption {
		board.Lines[top+i] += gap + line
	}
	return board.Lines
}
