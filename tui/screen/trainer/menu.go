// Package trainer draws the menus, boards and reports of the puzzles, lessons
// and endgame drills.
package trainer

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/boardscene"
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
func New(env *ui.Env, coach *trainer.Trainer, destination trainer.Destination) ui.Screen {
	if mode, ok := destination.(trainer.Mode); ok {
		return screens{env: env, trainer: coach}.newBoard(mode)
	}
	return &menu{screens: screens{env: env, trainer: coach}, Menu: destination.(trainer.Menu)}
}

// NewLines returns the board on which a chapter's lines are practised.
func NewLines(env *ui.Env, coach *trainer.Trainer, route ui.PracticeLines) ui.Screen {
	return New(env, coach, trainer.Lines(route.Chapter, route.Lines))
}

// NewMenu returns the first menu, with a tab for each game, open at one.
func NewMenu(env *ui.Env, coach *trainer.Trainer, variant rules.Variant) ui.Screen {
	return screens{env: env, trainer: coach}.newTabbedMenu(coach.Menu, variant)
}

// NewLessons returns the list of lessons, with a tab for each game, open at one.
func NewLessons(env *ui.Env, coach *trainer.Trainer, variant rules.Variant) ui.Screen {
	lessonsOf := func(game rules.Variant) trainer.Menu {
		lessons := coach.Lessons(game)
		lessons.Title = "Lessons" // The tab names the game.
		return lessons
	}
	return screens{env: env, trainer: coach}.newTabbedMenu(lessonsOf, variant)
}

func (s screens) newTabbedMenu(menuOf func(rules.Variant) trainer.Menu, variant rules.Variant) *menu {
	tabs := ui.NewGameTabs(puzzles.Games(), variant)
	return &menu{screens: s, Menu: menuOf(tabs.Game()), tabs: tabs, menuOf: menuOf}
}

// Visit covers the top screen with the screen of a destination. It implements [trainer.FrontEnd].
func (s screens) Visit(destination trainer.Destination) error {
	switch destination := destination.(type) {
	case trainer.Report:
		help.Show(s.env, destination.Title, report{Report: destination, env: s.env.Display}.lines)
	case trainer.NewGame:
		s.env.Open(ui.Challenge{Variant: destination.Variant})
	case trainer.FirstGame:
		s.env.Open(ui.Play{Match: destination.Match})
	case trainer.PlayOn:
		s.env.Open(ui.PlayOn{From: destination.From})
	case trainer.Analysis:
		s.env.Open(ui.Study{Replay: destination.Replay, Task: study.Analyse, Flipped: destination.Player == rules.Black})
	case trainer.Example:
		s.env.Open(ui.Study{Replay: destination.Replay})
	case trainer.Menu, trainer.Mode:
		s.env.Push(New(s.env, s.trainer, destination))
	}
	return nil
}

// menu is the screen of a menu, whose choices it reloads whenever it is shown again.
type menu struct {
	screens
	trainer.Menu
	tabs   *ui.GameTabs                     // nil if it has none
	menuOf func(rules.Variant) trainer.Menu // the menu of each tab
	shown  []trainer.Choice
	list   ui.List
}

// Init implements ui.Starter.
func (m *menu) Init() tea.Cmd {
	m.list.Item = func(i int) ui.Item { return ui.Item{Label: m.shown[i].Label, Detail: m.shown[i].Detail} }
	m.list.Cursor = m.Suggested
	m.load()
	return nil
}

// load reloads the choices, and keeps the cursor on the same one if that is still there.
func (m *menu) load() {
	before := m.shown
	m.shown = m.Choices()
	cursor := min(m.list.Cursor, len(m.shown)-1)
	for i, choice := range m.shown {
		if m.list.Cursor < len(before) && choice.Label == before[m.list.Cursor].Label {
			cursor = i
		}
	}
	m.list.Len = len(m.shown)
	m.list.Cursor = cursor
}

// Update implements ui.Screen.
func (m *menu) Update(msg tea.Msg) tea.Cmd {
	switch {
	case msg == ui.ShownMsg{}:
		m.load()
		return nil
	case ui.Is(msg, ui.Back):
		m.env.Pop()
		return nil
	}
	if m.tabs != nil {
		if switched := m.tabs.Update(msg); switched {
			m.Menu = m.menuOf(m.tabs.Game())
			m.load()
			if m.Resume != nil {
				m.list.Cursor = m.Suggested
			}
			return nil
		}
	}
	if chosen := m.list.Update(msg); chosen {
		if m.Once {
			m.env.Pop()
		}
		_ = m.Visit(m.shown[m.list.Cursor].Open()) // It cannot fail.
	}
	return nil
}

// drawPage draws the title, the keys and any board, and returns the area for the choices.
func (m *menu) drawPage(c *ui.Canvas) ui.Rect {
	const widthBesideBoard = 38
	keys := []ui.Binding{ui.TabsKey.If(m.tabs != nil), ui.UpDown, ui.Enter, ui.Back}
	if m.Board == nil {
		return c.Page(m.Title, keys...)
	}
	body, _ := c.BoardPage(m.Title, widthBesideBoard, m.env.Look, boardscene.SceneOf(m.Board), keys...)
	return body
}

// Draw implements ui.Screen.
func (m *menu) Draw(c *ui.Canvas) {
	const listWidth, aboutLines = 58, 2
	body := m.drawPage(c)
	if m.tabs != nil {
		m.tabs.Draw(c, body.CutTop(2))
	}
	if err := m.trainer.Warning(); err != nil { // Progress is not being saved.
		c.Warning(&body, body.H/3, err)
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
