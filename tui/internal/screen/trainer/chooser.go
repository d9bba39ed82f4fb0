package trainer

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/internal/ui"
)

// A row is one thing to choose.
type row struct {
	label, detail, about string
	open                 func()
}

// A chooser is a screen of rows, which it builds afresh whenever it is uncovered.
type chooser struct {
	env   *ui.Env
	title string
	intro string
	build func() []row
	shown []row
	list  ui.List
}

func newChooser(env *ui.Env, title string, build func() []row) chooser {
	return chooser{env: env, title: title, build: build}
}

// Init implements ui.Screen.
func (s *chooser) Init() tea.Cmd {
	s.list.Item = func(i int) ui.Item { return ui.Item{Label: s.shown[i].label, Detail: s.shown[i].detail} }
	s.load()
	return nil
}

// load keeps the cursor on its row, although others come and go.
func (s *chooser) load() {
	before := s.shown
	s.shown = s.build()
	cursor := min(s.list.Cursor, len(s.shown)-1)
	for i, r := range s.shown {
		if s.list.Cursor < len(before) && r.label == before[s.list.Cursor].label {
			cursor = i
		}
	}
	s.list.Len, s.list.Cursor = len(s.shown), cursor
}

// Update implements ui.Screen.
func (s *chooser) Update(msg tea.Msg) tea.Cmd {
	switch _, uncovered := msg.(ui.ShownMsg); {
	case uncovered:
		s.load()
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case s.list.Update(msg):
		s.shown[s.list.Cursor].open()
	}
	return nil
}

// Draw implements ui.Screen.
func (s *chooser) Draw(c *ui.Canvas) {
	s.drawRows(c, c.Page(s.title, ui.Tip("↑↓", "move"), ui.Enter, ui.Back))
}

func (s *chooser) drawRows(c *ui.Canvas, body ui.Rect) {
	const listWidth, aboutLines = 58, 2
	if warning := s.env.ProgressWarning; warning != nil {
		text := "! " + ui.Sentence(warning.Error())
		c.Text(body.CutBottom(min(len(ui.Wrap(text, body.W)), body.H/3)), c.Styles.Warning, text)
	}
	body.W = min(body.W, listWidth)
	if s.intro != "" {
		body.CutTop(c.Text(body, c.Styles.Plain, s.intro) + 1)
	}
	s.list.Draw(c, body.CutTop(min(s.list.Len, body.H-aboutLines)))
	if body.H > aboutLines {
		body.CutTop(1)
	}
	c.Text(body, c.Styles.Muted, s.shown[s.list.Cursor].about)
}
