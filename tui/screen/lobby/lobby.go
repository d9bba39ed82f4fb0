// Package lobby is the home screen of a server's guest: it creates, finds and
// waits for games, and then hands a seat to the ordinary playing screen.
package lobby

import (
	"context"
	"errors"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/rules"
	"errant/tui/ui"
)

// lobby is what all the screens here share.
type lobby struct {
	env   *ui.Env
	guest *club.Guest
	// shownCode is the rejoin code that the guest has been told to note.
	shownCode club.Code
}

type menu struct {
	*lobby
	first   *club.Visit
	list    ui.List
	entries []entry
	watcher watcher
}

type entry struct {
	ui.Item
	choose func()
}

// New returns the lobby. If first is set, it goes straight into that room.
func New(env *ui.Env, guest *club.Guest, first *club.Visit) ui.Screen {
	m := &menu{lobby: &lobby{env: env, guest: guest}, first: first}
	m.list.Item = func(i int) ui.Item { return m.entries[i].Item }
	return m
}

func (m *menu) Init() tea.Cmd {
	if m.first != nil {
		m.env.Push(m.newRoom(m.first))
		return nil
	}
	cmd, games := m.refresh(), m.guest.Games()
	if len(games) > 0 && !games[0].Finished {
		m.list.Cursor = yourGames
	}
	if len(games) > 0 && games[0].Awaits() {
		m.watcher.stop()
		m.env.Push(m.newGameList(mine))
	}
	return cmd
}

// yourGames is that entry's index. The entries never move, whatever other guests do.
const yourGames = 5

func (m *menu) refresh() tea.Cmd {
	listing := m.guest.Listing()
	push := func(screen func() ui.Screen) func() { return func() { m.env.Push(screen()) } }
	shelf := func(s shelf) entry {
		return entry{ui.Item{Label: s.title, Detail: s.count(listing)}, push(func() ui.Screen { return m.newGameList(s) })}
	}
	m.entries = []entry{
		{ui.Item{Label: "Create a game", Detail: "get a code"}, push(func() ui.Screen { return m.newGameForm("Create a game", false) })},
		{ui.Item{Label: "Join by code"}, push(m.newCodeForm)},
		shelf(challenges),
		{ui.Item{Label: "Play the computer"}, push(func() ui.Screen { return m.newGameForm("Play the computer", true) })},
		shelf(playing),
		shelf(mine),
		{ui.Item{Label: "Ratings and scores"}, m.showRatings},
		{ui.Item{Label: "Rules"}, func() { m.env.Open(ui.Rules{Variant: rules.Games()[0]}) }},
		{ui.Item{Label: "Settings", Detail: "for this visit"}, func() { m.env.Open(ui.Settings{}) }},
		{ui.Item{Label: "Quit"}, m.env.Quit},
	}
	m.list.Len = len(m.entries)
	return m.watcher.watch(m.env, listing.Change)
}

func (m *menu) Update(msg tea.Msg) tea.Cmd {
	switch notice, isNotice := msg.(club.Notice); {
	case m.watcher.woke(msg), msg == ui.ShownMsg{}:
		return m.refresh()
	case isNotice:
		m.env.Tell("Server", string(notice))
	case m.list.Update(msg):
		m.watcher.stop()
		m.entries[m.list.Cursor].choose()
	}
	return nil
}

func (m *menu) Draw(c *ui.Canvas) {
	body := c.Page("errant · "+m.guest.Name(), ui.Tip("↑↓", "move"), ui.Enter, ui.Bind("ctrl+c", "quit"))
	list := body.CutTop(m.list.Len + 1)
	list.W = min(list.W, columnWidth)
	m.list.Draw(c, list)
	c.Text(body, c.Styles.Muted, m.standing())
}

// columnWidth keeps a row's detail near its label.
const columnWidth = 64

// standing says how the guest will be recognised, and how to get the last game.
func (m *menu) standing() string {
	text := "You are known by your SSH key."
	if code, keyless := m.guest.RejoinCode(); keyless {
		text = fmt.Sprintf("You have no SSH key. Your rejoin code is %s.", code)
	}
	if game, ok := m.guest.LastGame(); ok && game.Finished {
		text += "\nTo fetch the game:\n" + m.guest.Address.Fetch(game.Code)
	}
	return text
}

type changedMsg struct{}

// watcher wakes a screen when the hall changes. A covered screen stops it, or
// every player would be redrawn whenever anyone came or went.
type watcher struct{ cancel context.CancelFunc }

// watch also wakes it each minute, for the time left in correspondence games.
func (w *watcher) watch(env *ui.Env, change club.Change) tea.Cmd {
	w.stop()
	ctx, cancel := context.WithTimeout(env.Context, time.Minute)
	w.cancel = cancel
	return func() tea.Msg {
		if change.Wait(ctx) || errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return changedMsg{}
		}
		return nil
	}
}

// woke is false for a message that was on its way when the watcher stopped.
func (w *watcher) woke(msg tea.Msg) bool { return msg == changedMsg{} && w.cancel != nil }

func (w *watcher) stop() {
	if w.cancel != nil {
		w.cancel()
		w.cancel = nil
	}
}
