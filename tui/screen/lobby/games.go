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

// A category is one of the lobby's lists of games.
type category struct {
	title string
	verb  string // what Enter does to a game
	empty string // shown while there are no games
	games func(club.Listing) []club.Summary
}

var (
	challenges = category{
		title: "Open challenges",
		verb:  "accept",
		empty: "Nobody is waiting. Create a game, and it will be listed here.",
		games: func(l club.Listing) []club.Summary { return l.Challenges },
	}
	playing = category{
		title: "Watch a game",
		verb:  "watch",
		empty: "No game is being played just now.",
		games: func(l club.Listing) []club.Summary { return l.Playing },
	}
	mine = category{
		title: "Your games",
		verb:  "open",
		empty: "You have no games on this server.",
		games: func(l club.Listing) []club.Summary { return l.Mine },
	}
)

// count says how many games the category has, and how many need the guest.
func (c category) count(listing club.Listing) string {
	games := c.games(listing)
	if len(games) == 0 {
		return "none"
	}
	var waiting, unread int
	for _, game := range games {
		unread += game.Unread
		if game.NeedsGuest() {
			waiting++
		}
	}
	count := fmt.Sprint(len(games))
	if waiting > 0 {
		count = fmt.Sprintf("%d of %d waiting for you", waiting, len(games))
	}
	if unread > 0 {
		count += " · " + text.Count(unread, "new message")
	}
	return count
}

const unreadMark = "• "

// gameList shows a category's games, and updates them as they change.
type gameList struct {
	*lobby
	category   category
	games      []club.Summary
	listingErr error
	list       ui.List
	watcher    watcher
}

func (l *lobby) newGameList(c category) ui.Screen {
	g := &gameList{lobby: l, category: c}
	g.list.Item = func(i int) ui.Item {
		game := g.games[i]
		if game.Unread > 0 { // The details say so too, but a narrow window cuts them off.
			return ui.Item{Label: unreadMark + pairing(game), Detail: g.details(game)}
		}
		return ui.Item{Label: pairing(game), Detail: g.details(game)}
	}
	return g
}

func (g *gameList) Init() tea.Cmd { return g.refresh() }

func (g *gameList) Close() { g.watcher.stop() }

func (g *gameList) refresh() tea.Cmd {
	listing, err := g.guest.Listing()
	g.listingErr = err
	games := g.category.games(listing)
	if g.list.Cursor < len(g.games) { // the cursor stays on its game while others come and go
		g.list.Cursor = max(slices.IndexFunc(games, g.games[g.list.Cursor].SameRoom), 0)
	}
	g.games = games
	g.list.Len = len(games)
	return g.watcher.watch(g.env, listing.Change, listInterval)
}

func (g *gameList) Update(msg tea.Msg) tea.Cmd {
	switch {
	case g.watcher.woke(msg):
		return g.refresh()
	case ui.Is(msg, ui.Back):
		g.env.Pop()
	default:
		if chosen := g.list.Update(msg); chosen {
			g.open(g.games[g.list.Cursor])
		}
	}
	return nil
}

// open enters a game's room. A finished game opens on its review, unless an offer
// or a message waits there.
func (g *gameList) open(game club.Summary) {
	visit, err := g.guest.Choose(game)
	if err != nil {
		g.env.Tell(g.category.title, ui.Sentence(err.Error()))
		return
	}
	review := game.Finished && !game.MustAnswer && game.Unread == 0
	g.env.Replace(&room{lobby: g.lobby, visit: visit, review: review})
}

func (g *gameList) Draw(c *ui.Canvas) {
	if g.listingErr != nil {
		c.Text(c.Page(g.category.title, ui.Back), c.Styles.Warning, ui.Sentence(g.listingErr.Error()))
		return
	}
	if len(g.games) == 0 {
		c.Text(c.Page(g.category.title, ui.Back), c.Styles.Muted, g.category.empty)
		return
	}
	body := c.Page(g.category.title, ui.UpDown, ui.Enter.As(g.category.verb), ui.Back.As("lobby"))
	if game := g.games[g.list.Cursor]; game.Code != "" {
		c.Text(body.CutBottom(3), c.Styles.Muted, describeOwnGame(game))
	}
	g.list.Draw(c, body)
}

// pairing names the players of a game, or the creator of a challenge.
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

func describeTerms(game club.Summary) string {
	if game.Private {
		return game.Variant.Title() + " · " + game.Pace() + " · private"
	}
	return game.Variant.Title() + " · " + game.Pace()
}

// details returns the right-hand part of a game's row. Only the guest's own games have codes.
func (g *gameList) details(game club.Summary) string {
	narrow := g.env.Width < columnWidth
	switch {
	case game.Code == "" && narrow:
		return game.Variant.String() + " " + game.Pace()
	case game.Code == "":
		return describeTerms(game)
	case narrow:
		return game.State()
	default:
		return game.Variant.Title() + " · " + game.State()
	}
}

// describeOwnGame says what a row leaves out of one of the guest's own games.
func describeOwnGame(game club.Summary) string {
	words := game.Code.String() + " · " + describeTerms(game)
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
