package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
)

// GameTabs choose one of some games, by the arrows, Tab or a click.
type GameTabs struct {
	games []rules.Variant
	at    int
}

// tabClicked is a click on the tab with this index.
type tabClicked int

// TabsKey is their entry for the help line.
var TabsKey = Tip("←→", "game")

// NewGameTabs returns tabs that are open at a game, or else at the first.
func NewGameTabs(games []rules.Variant, open rules.Variant) *GameTabs {
	return &GameTabs{games, max(slices.Index(games, open), 0)}
}

// Game is the one whose tab is open.
func (t *GameTabs) Game() rules.Variant { return t.games[t.at] }

// Update reports whether the message opened a tab.
func (t *GameTabs) Update(msg tea.Msg) bool {
	switch index, clicked := msg.(tabClicked); {
	case clicked:
		t.at = int(index)
	case Is(msg, Left, Previous):
		t.at--
	case Is(msg, Right, Next):
		t.at++
	default:
		return false
	}
	t.at = (t.at + len(t.games)) % len(t.games)
	return true
}

// Draw shows the tabs on a line or, where they do not fit, only the open one.
func (t *GameTabs) Draw(c *Canvas, area Rect) {
	var tabs []Button
	for i, variant := range t.games {
		tabs = append(tabs, Button{Label: variant.Title(), Msg: tabClicked(i)})
	}
	if ButtonsHeight(area.W, tabs...) > 1 {
		c.Buttons(area, 0, Button{Label: "← " + t.Game().Title() + " →", Msg: tabClicked(t.at + 1)})
	} else {
		c.Buttons(area, t.at, tabs...)
	}
}
