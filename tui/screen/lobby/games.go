package lobby

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/ui"
)

// A shelf is one of the lobby's lists of games.
type shelf struct {
	title, verb, empty string
	games              func(club.Listing) []club.Summary
}

var (
	challenges = shelf{"Open challenges", "accept", "Nobody is waiting. Create a game, and it will be listed here.",
		func(l club.Listing) []club.Summary { return l.Challenges }}
	playing = shelf{"Watch a game", "watch", "No game is being played just now.",
		func(l club.Listing) []club.Summary { return l.Playing }}
	mine = shelf{"Your games", "open", "You have no games on this server.",
		func(l club.Listing) []club.Summary { return l.Mine }}
)

func (s shelf) count(listing club.Listing) string {
	games := s.games(listing)
	awaiting, unread := 0, 0
	for _, game := range games {
		if unread += game.Unread; game.Awaits() {
			awaiting++
		}
	}
	count := fmt.Sprint(len(games))
	switch {
	case len(games) == 0:
		return "none"
	case awaiting > 0:
		count = fmt.Sprintf("%d of %d waiting for you", awaiting, len(games))
	}
	if unread > 0 {
		count += " · " + text.Count(unread, "new message")
	}
	return count
}

const unreadMark = "• "

// gameList shows a shelf, and keeps up with it.
type gameList struct {
	*lobby
	shelf   shelf
	games   []club.Summary
	list    ui.List
	watcher watcher
}

func (l *lobby) newGameList(s shelf) ui.Screen {
	g := &gameList{lobby: l, shelf: s}
	g.list.Item = func(i int) ui.Item {
		game := g.games[i]
		if game.Unread > 0 { // a narrow window cuts the words off
			return ui.Item{Label: unreadMark + pairing(game), Detail: g.details(game)}
		}
		return ui.Item{Label: pairing(game), Detail: g.details(game)}
	}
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
	case g.watcher.woke(msg):
		return g.refresh()
	case ui.Is(msg, ui.Back):
		g.env.Pop()
	case g.list.Update(msg):
		game := g.games[g.list.Cursor]
		visit, err := g.guest.Choose(game)
		if err != nil {
			g.env.Tell(g.shelf.title, ui.Sentence(err.Error()))
			break
		}
		g.env.Replace(&room{lobby: g.lobby, visit: visit, review: game.Finished && !game.Asked && game.Unread == 0})
	}
	return nil
}

func (g *gameList) Draw(c *ui.Canvas) {
	if len(g.games) == 0 {
		c.Text(c.Page(g.shelf.title, ui.Back), c.Styles.Muted, g.shelf.empty)
		return
	}
	body := c.Page(g.shelf.title, ui.Tip("↑↓", "move"), ui.Bind("enter", g.shelf.verb), ui.Bind("esc", "lobby"))
	if game := g.games[g.list.Cursor]; game.Code != "" {
		c.Text(body.CutBottom(3), c.Styles.Muted, about(game))
	}
	g.list.Draw(c, body)
}

func pairing(game club.Summary) string {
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

func terms(game club.Summary) string {
	if game.Private {
		return game.Variant.Title() + " · " + game.Pace() + " · private"
	}
	return game.Variant.Title() + " · " + game.Pace()
}

func (g *gameList) details(game club.Summary) string {
	switch narrow := g.env.Width < columnWidth; {
	case game.Code == "" && narrow:
		return game.Variant.String() + " " + game.Pace()
	case game.Code == "":
		return terms(game)
	case narrow:
		return game.State()
	default:
		return game.Variant.Title() + " · " + game.State()
	}
}

// about has what a row leaves out of one of the guest's own games.
func about(game club.Summary) string {
	words := game.Code.String() + " · " + terms(game)
	if game.Started && !game.Finished {
		words += fmt.Sprint(" · move ", game.MoveNumber)
	}
	if game.Unread > 0 {
		words += " " + unreadMark + text.Count(game.Unread, "new message")
	}
	if game.Score.Games() > 0 {
		words += "\nBetween you, you have " + game.Score.String() + "."
	}
	return words
}
