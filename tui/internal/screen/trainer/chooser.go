package trainer

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/course"
	"errant/tui/internal/ui"
)

// A chooser is the screen of a menu, which it reads afresh whenever it is uncovered.
type chooser struct {
	screens
	menu  course.Menu
	shown []course.Choice
	list  ui.List
}

// Init implements ui.Screen.
func (s *chooser) Init() tea.Cmd {
	s.list.Item = func(i int) ui.Item {
		item := ui.Item{Label: s.shown[i].Label, Detail: s.shown[i].Detail}
		if s.menu.InOrder {
			item.Label = fmt.Sprintf("%d. %s", i+1, item.Label)
		}
		return item
	}
	s.load()
	return nil
}

// load keeps the cursor on its row, although others come and go.
func (s *chooser) load() {
	before := s.shown
	s.shown = s.menu.Choices()
	cursor := min(s.list.Cursor, len(s.shown)-1)
	for i, choice := range s.shown {
		if s.list.Cursor < len(before) && choice.Label == before[s.list.Cursor].Label {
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
	case !s.list.Update(msg):
	case s.menu.Once:
		s.replace(s.shown[s.list.Cursor].Open())
	default:
		s.env.Push(New(s.env, s.trainer, s.shown[s.list.Cursor].Open()))
	}
	return nil
}

// Draw implements ui.Screen.
func (s *chooser) Draw(c *ui.Canvas) {
	s.drawRows(c, c.Page(s.menu.Title, ui.Tip("↑↓", "move"), ui.Enter, ui.Back))
}

func (s *chooser) drawRows(c *ui.Canvas, body ui.Rect) {
	const listWidth, aboutLines = 58, 2
	if text := s.warning(); text != "" {
		c.Text(body.CutBottom(min(len(ui.Wrap(text, body.W)), body.H/3)), c.Styles.Warning, text)
	}
	body.W = min(body.W, listWidth)
	if s.menu.Intro != "" {
		body.CutTop(c.Text(body, c.Styles.Plain, s.menu.Intro) + 1)
	}
	s.list.Draw(c, body.CutTop(min(s.list.Len, body.H-aboutLines)))
	if body.H > aboutLines {
		body.CutTop(1)
	}
	c.Text(body, c.Styles.Muted, s.shown[s.list.Cursor].About)
}
