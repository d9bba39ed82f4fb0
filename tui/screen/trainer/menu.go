// Package trainer draws the menus, boards and reports of package course: the
// puzzles, lessons and endgame drills.
package trainer

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/study"
	"errant/play/trainer"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/help"
)

// screens is what the trainer's screens share.
type screens struct {
	env     *ui.Env
	trainer *trainer.Trainer
}

// New returns the screen of a [trainer.Menu] or a [trainer.Mode].
func New(env *ui.Env, coach *trainer.Trainer, place trainer.Destination) ui.Screen {
	if mode, ok := place.(trainer.Mode); ok {
		return screens{env, coach}.newBoard(mode)
	}
	return &menu{screens: screens{env, coach}, Menu: place.(trainer.Menu)}
}

// NewMenu returns the first menu, with a tab for each game, open at one.
func NewMenu(env *ui.Env, trainer *trainer.Trainer, variant rules.Variant) ui.Screen {
	tabs := ui.NewGameTabs(puzzles.Games(), variant)
	return &menu{screens: screens{env, trainer}, Menu: trainer.Menu(tabs.Game()), tabs: tabs}
}

// Visit covers the top screen with a place. It implements [trainer.FrontEnd].
func (s screens) Visit(place trainer.Destination) error {
	switch place := place.(type) {
	case trainer.Report:
		help.Show(s.env, place.Title, report{place, s.env.Display}.lines)
	case trainer.NewGame:
		s.env.Open(ui.NewGame{Setup: place.Variant.Start()})
	case trainer.PlayOn:
		s.env.Open(ui.PlayOn{From: place.From})
	case trainer.Analysis:
		s.env.Open(ui.Study{Replay: place.Replay, Task: study.Analyse, Flipped: place.Player == rules.Black})
	case trainer.Example:
		s.env.Open(ui.Study{Replay: place.Replay})
	case trainer.Menu, trainer.Mode:
		s.env.Push(New(s.env, s.trainer, place))
	}
	return nil
}

// warning says why progress is not being saved, if it is not.
func (s screens) warning() string {
	if err := s.trainer.Warning(); err != nil {
		return "! " + ui.Sentence(err.Error())
	}
	return ""
}

// menu is the screen of a menu, which it reads afresh whenever it is uncovered.
type menu struct {
	screens
	trainer.Menu
	tabs  *ui.GameTabs // nil if it has none
	shown []trainer.Choice
	list  ui.List
}

// Init implements ui.Starter.
func (m *menu) Init() tea.Cmd {
	m.list.Item = func(i int) ui.Item {
		item := ui.Item{Label: m.shown[i].Label, Detail: m.shown[i].Detail}
		if m.InOrder {
			item.Label = fmt.Sprintf("%d. %s", i+1, item.Label)
		}
		return item
	}
	m.load()
	return nil
}

// load keeps the cursor on its row, although others come and go.
func (m *menu) load() {
	before := m.shown
	m.shown = m.Choices()
	cursor := min(m.list.Cursor, len(m.shown)-1)
	for i, choice := range m.shown {
		if m.list.Cursor < len(before) && choice.Label == before[m.list.Cursor].Label {
			cursor = i
		}
	}
	m.list.Len, m.list.Cursor = len(m.shown), cursor
}

// Update implements ui.Screen.
func (m *menu) Update(msg tea.Msg) tea.Cmd {
	switch {
	case msg == ui.ShownMsg{}:
		m.load()
	case m.tabs != nil && m.tabs.Update(msg):
		m.Menu = m.trainer.Menu(m.tabs.Game())
		m.load()
	case ui.Is(msg, ui.Back):
		m.env.Pop()
	case m.list.Update(msg):
		if m.Once {
			m.env.Pop()
		}
		_ = m.Visit(m.shown[m.list.Cursor].Open()) // It cannot fail.
	}
	return nil
}

// Draw implements ui.Screen.
func (m *menu) Draw(c *ui.Canvas) {
	const listWidth, aboutLines = 58, 2
	games := ui.TabsKey
	games.SetEnabled(m.tabs != nil)
	body := c.Page(m.Title, games, ui.Tip("↑↓", "move"), ui.Enter, ui.Back)
	if m.tabs != nil {
		m.tabs.Draw(c, body.CutTop(2))
	}
	if text := m.warning(); text != "" {
		c.Text(body.CutBottom(min(len(ui.Wrap(text, body.W)), body.H/3)), c.Styles.Warning, text)
	}
	body.W = min(body.W, listWidth)
	if m.Intro != "" {
		body.CutTop(c.Text(body, c.Styles.Plain, m.Intro) + 1)
	}
	m.list.Draw(c, body.CutTop(min(m.list.Len, body.H-aboutLines)))
	if body.H > aboutLines {
		body.CutTop(1)
	}
	c.Text(body, c.Styles.Muted, m.shown[m.list.Cursor].About)
}
