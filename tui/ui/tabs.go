package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
)

// GameTabs is a row of tabs, one for each game, switched by the arrows, Tab or a click.
type GameTabs struct {
	games   []rules.Variant
	current int
}

// tabClickedMsg is a click on the tab with this index.
type tabClickedMsg int

// TabsKey is the tabs' entry for the help line.
var TabsKey = LeftRight.As("game")

// NewGameTabs returns tabs that are open at the given game, or at the first if it has no tab.
func NewGameTabs(games []rules.Variant, open rules.Variant) *GameTabs {
	return &GameTabs{games: games, current: max(slices.Index(games, open), 0)}
}

// Game returns the game whose tab is open.
func (t *GameTabs) Game() rules.Variant { return t.games[t.current] }

// Update reports whether the message opened a tab.
func (t *GameTabs) Update(msg tea.Msg) bool {
	index, clicked := msg.(tabClickedMsg)
	switch {
	case clicked:
		t.current = int(index)
	case Is(msg, Left, Previous):
		t.current = Cycle(t.current, -1, len(t.games))
	case Is(msg, Right, Next):
		t.current = Cycle(t.current, 1, len(t.games))
	default:
		return false
	}
	return true
}

// Draw shows the tabs on one line. If they do not fit it shows only the open
// one, and a click on that opens the next.
func (t *GameTabs) Draw(c *Canvas, area Rect) {
	var tabs []Button
	for i, variant := range t.games {
		tabs = append(tabs, Button{Label: variant.Title(), Msg: tabClickedMsg(i)})
	}
	if ButtonsHeight(area.W, tabs...) <= 1 {
		c.Buttons(area, t.current, tabs...)
		return
	}
	next := Cycle(t.current, 1, len(t.games))
	c.Buttons(area, 0, Button{Label: "← " + t.Game().Title() + " →", Msg: tabClickedMsg(next)})
}
