package lobby

import (
	"fmt"
	"strings"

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
	var waiting, unread int
	for _, game := range games {
		unread += game.Unread
		if game.NeedsGuest() {
			waiting++
		}
	}
	count := countOrNone(len(games))
	if waiting > 0 {
		count = fmt.Sprintf("%d of %d waiting for you", waiting, len(games))
	}
	if unread > 0 {
		count += " · " + text.Count(unread, "new message")
	}
	return count
}

const unreadMark = "• "

// newGameList shows a category's games. The game that is chosen takes its place.
func (l *lobby) newGameList(c category) ui.Screen {
	list := l.newList(func(string) (page, error) {
		listing, err := l.guest.Listing()
		p := page{title: c.title, empty: c.empty, change: listing.Change}
		for _, game := range c.games(listing) {
			p.rows = append(p.rows, l.gameRow(game, c.verb))
		}
		return p, err
	})
	list.closesOnChoice = true
	return list
}

func (l *lobby) gameRow(game club.Summary, verb string) row {
	r := row{key: game.Key(), label: pairing(game), detail: func() string { return l.details(game) }, verb: verb}
	if game.Unread > 0 { // The details say so too, but a narrow window cuts them off.
		r.label = unreadMark + r.label
	}
	if game.Code != "" {
		r.note = describeOwnGame(game)
	}
	r.choose = func() (ui.Screen, error) { return l.openGame(game) }
	return r
}

// openGame enters a game's room. A challenge to the guest, or one from a set position, is
// shown first. A finished game opens on its review, unless an offer or a message waits there.
func (l *lobby) openGame(game club.Summary) (ui.Screen, error) {
	if game.Challenged || !game.Started && game.Code == "" && game.FEN != "" {
		return &challenge{lobby: l, game: game}, nil
	}
	visit, err := l.guest.Choose(game)
	review := game.Finished && !game.MustAnswer && game.Unread == 0
	return &room{lobby: l, visit: visit, review: review}, err
}

// pairing names the players of a game, or the creator of a challenge to anyone.
func pairing(game club.Summary) string {
	if game.Names[game.Challenger.Other()] == "" {
		return game.Names[game.Challenger] + " as " + game.Challenger.Title()
	}
	return versus(game.Names)
}

func versus(names [2]string) string { return names[rules.White] + " v " + names[rules.Black] }

const separator = " · "

func describeTerms(game club.Summary) string {
	phrases := game.Phrases()
	if game.Private {
		phrases = append(phrases, "private")
	}
	return strings.Join(phrases, separator)
}

// details returns the right-hand part of a game's row. Only the guest's own games have codes.
func (l *lobby) details(game club.Summary) string {
	narrow := l.env.Width < columnWidth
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
	if game.Event.Round > 0 {
		words += "\n" + game.Event.String()
	}
	if game.Score.Games() > 0 {
		words += "\n" + describeScore(game.Score)
	}
	return words
}
