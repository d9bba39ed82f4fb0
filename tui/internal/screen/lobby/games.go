package lobby

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/front/hall"
	"errant/rules"
	"errant/tui/internal/ui"
)

// A shelf is one of the lobby's lists of games.
type shelf struct {
	title, verb, empty string
	games              func(hall.Listing) []hall.Summary
}

var (
	challenges = shelf{"Open challenges", "accept", "Nobody is waiting. Create a game, and it will be listed here.",
		func(l hall.Listing) []hall.Summary { return l.Challenges }}
	playing = shelf{"Watch a game", "watch", "No game is being played just now.",
		func(l hall.Listing) []hall.Summary { return l.Playing }}
	mine = shelf{"Your games", "open", "You have no games on this server.",
		func(l hall.Listing) []hall.Summary { return l.Mine }}
)

func (s shelf) count(listing hall.Listing) string {
	if n := len(s.games(listing)); n > 0 {
		return fmt.Sprint(n)
	}
	return "none"
}

// gameList shows a shelf, and keeps up with it.
type gameList struct {
	*lobby
	shelf   shelf
	games   []hall.Summary
	list    ui.List
	watcher watcher
}

func (l *lobby) newGameList(s shelf) ui.Screen {
	g := &gameList{lobby: l, shelf: s}
	g.list.Item = func(i int) ui.Item { return ui.Item{Label: pairing(g.games[i]), Detail: g.details(g.games[i])} }
	return g
}

func (g *gameList) Init() tea.Cmd { return g.refresh() }

func (g *gameList) Close() { g.watcher.stop() }

func (g *gameList) refresh() tea.Cmd {
	listing := g.guest.Listing()
	games := g.shelf.games(listing)
	if g.list.Cursor < len(g.games) { // the cursor stays on its game while others come and go
		g.list.Cursor = max(slices.IndexFunc(games, g.games[g.list.Cursor].SameRoom), 0)
	}
	g.games, g.list.Len = games, len(games)
	return g.watcher.watch(g.env, listing.Change)
}

func (g *gameList) Update(msg tea.Msg) tea.Cmd {
	switch {
	case msg == changedMsg{}:
		return g.refresh()
	case ui.Is(msg, ui.Back):
		g.env.Pop()
	case g.list.Update(msg):
		if err := g.enter(g.guest.Choose(g.games[g.list.Cursor])); err != nil {
			g.env.Tell(g.shelf.title, ui.Sentence(err.Error()))
		}
	}
	return nil
}

func (g *gameList) Draw(c *ui.Canvas) {
	if len(g.games) == 0 {
		c.Text(c.Page(g.shelf.title, ui.Back), c.Styles.Muted, g.shelf.empty)
		return
	}
	g.list.Draw(c, c.Page(g.shelf.title, ui.Tip("↑↓", "move"), ui.Bind("enter", g.shelf.verb), ui.Back))
}

func pairing(game hall.Summary) string {
	white, black := game.Names[rules.White], game.Names[rules.Black]
	switch {
	case game.Started:
		return white + " v " + black
	case black == "":
		return white + " as White"
	default:
		return black + " as Black"
	}
}

func terms(game hall.Summary) string {
	return game.Variant.Title() + " · " + cmp.Or(game.Control.String(), "no clock")
}

func (g *gameList) details(game hall.Summary) string {
	switch {
	case g.env.Width < columnWidth:
		return strings.TrimSpace(game.Variant.String() + " " + cmp.Or(game.Code.String(), game.Control.String()))
	case game.Code == "":
		return terms(game)
	case game.Finished:
		return fmt.Sprintf("%s · over · %s", game.Variant.Title(), game.Code)
	default:
		return fmt.Sprintf("%s · %s", terms(game), game.Code)
	}
}
