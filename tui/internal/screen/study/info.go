package viewer

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/caption"
)

// info is the page with the whole of a comment, and the record's tags.
type info struct {
	env        *ui.Env
	paragraphs []string
	pager      ui.Pager

	lines []string // the paragraphs, wrapped to width
	width int
}

func newInfo(env *ui.Env, record *saves.Record, comment string) *info {
	s := &info{env: env}
	if comment != "" {
		s.paragraphs = []string{comment, ""}
	}
	add := func(name, value string) {
		if value != "" {
			s.paragraphs = append(s.paragraphs, name+": "+value)
		}
	}
	add("Game", caption.Sentence(record.Summary()))
	for _, color := range []rules.Color{rules.White, rules.Black} {
		if record.Players[color] != (saves.Player{}) {
			add(color.Title(), caption.Player(record.Players, color))
		}
	}
	if !record.Date.IsZero() {
		add("Date", record.Date.Format("2 January 2006"))
	}
	add("Clock", record.Control.String())
	if !record.HasSecrets() {
		for _, tag := range record.Tags {
			add(tag.Name, tag.Value)
		}
	}
	return s
}

func (s *info) Init() tea.Cmd { return nil }

func (s *info) Update(msg tea.Msg) tea.Cmd {
	if ui.Is(msg, ui.Back, ui.Enter) {
		s.env.Pop()
	}
	s.pager.Update(msg)
	return nil
}

func (s *info) Draw(c *ui.Canvas) {
	body := c.Page("About this game", ui.Tip("↑↓", "scroll"), ui.Back)
	if width := body.W - 2; width != s.width {
		s.lines, s.width = nil, width
		for _, paragraph := range s.paragraphs {
			s.lines = append(s.lines, ui.Wrap(paragraph+" ", width)...)
		}
	}
	s.pager.Draw(c, body, s.lines)
}
