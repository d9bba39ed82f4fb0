package trainer

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/course"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/internal/ui"
)

// Menu is the trainer's first screen, with a tab for each game.
type Menu struct {
	chooser
	games []rules.Variant
	game  int
}

// pickGame is a click on a tab.
type pickGame int

// NewMenu returns the menu, open at a game.
func NewMenu(env *ui.Env, trainer *course.Trainer, variant rules.Variant) *Menu {
	m := &Menu{games: puzzles.Games()}
	m.game = max(slices.Index(m.games, variant), 0)
	m.chooser = chooser{screens: screens{env, trainer}, menu: trainer.Menu(m.games[m.game])}
	return m
}

// Update implements ui.Screen.
func (m *Menu) Update(msg tea.Msg) tea.Cmd {
	games := len(m.games)
	switch picked, clicked := msg.(pickGame); {
	case clicked:
		m.game = int(picked)
	case ui.Is(msg, ui.Left, ui.Previous):
		m.game = (m.game + games - 1) % games
	case ui.Is(msg, ui.Right, ui.Next):
		m.game = (m.game + 1) % games
	default:
		return m.chooser.Update(msg)
	}
	m.menu = m.trainer.Menu(m.games[m.game])
	m.load()
	return nil
}

// Draw implements ui.Screen.
func (m *Menu) Draw(c *ui.Canvas) {
	body := c.Page(m.menu.Title, ui.Tip("←→", "game"), ui.Tip("↑↓", "move"), ui.Enter, ui.Back)
	var tabs []ui.Button
	for i, variant := range m.games {
		tabs = append(tabs, ui.Button{Label: variant.Title(), Msg: pickGame(i)})
	}
	if ui.ButtonsHeight(body.W, tabs...) > 1 {
		next := pickGame((m.game + 1) % len(tabs))
		c.Buttons(body.CutTop(2), 0, ui.Button{Label: "← " + m.games[m.game].Title() + " →", Msg: next})
	} else {
		c.Buttons(body.CutTop(2), m.game, tabs...)
	}
	m.drawRows(c, body)
}
