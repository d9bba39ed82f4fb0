// Package lobby is the home screen of a server's guest: it creates, finds and
// waits for games, and then hands a seat to the ordinary playing screen. It also
// shows the club's members, tournaments and archive.
package lobby

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/play/matchup"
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

// menu is the lobby's first screen.
type menu struct {
	*lobby
	first      *club.Visit // the room to go straight into, if any
	listingErr error
	list       ui.List
	entries    []entry
	watcher    watcher
	alerts     alerts
}

// An entry is a line of the menu.
type entry struct {
	ui.Item
	choose func()
}

// New returns the lobby. If first is set, it goes straight into that room.
func New(env *ui.Env, guest *club.Guest, first *club.Visit) ui.Screen {
	m := &menu{lobby: &lobby{env: env, guest: guest}, first: first}
	m.alerts.lobby = m.lobby
	m.list.Item = func(i int) ui.Item { return m.entries[i].Item }
	return m
}

func (m *menu) Init() tea.Cmd {
	if m.guest.Welcome != "" {
		defer m.env.Tell("Your name", m.guest.Welcome) // over whichever screen opens
	}
	if m.first != nil {
		m.env.Push(m.newRoom(m.first))
	}
	alertsCmd := m.alerts.refresh()
	if m.first != nil || m.alerts.tookToBoard {
		return alertsCmd
	}
	listing, cmd := m.refresh()
	games := listing.Mine // the most urgent first
	if len(games) > 0 && !games[0].Finished {
		m.list.Cursor = yourGames
	}
	if len(games) > 0 && games[0].NeedsGuest() {
		m.watcher.stop()
		m.env.Push(m.newGameList(mine))
	}
	return tea.Batch(cmd, alertsCmd)
}

// WindowTitle implements ui.Titler.
func (m *menu) WindowTitle() string { return m.alerts.title }

// yourGames is the index of the entry "Your games". The entries never move, whatever other guests do.
const yourGames = 5

// refresh rebuilds the entries from a new listing, and waits for the next change. The
// menu does not keep the listing, which on a busy server is large.
func (m *menu) refresh() (club.Listing, tea.Cmd) {
	listing, err := m.guest.Listing()
	m.listingErr = err
	m.entries = []entry{
		newEntry("Create a game", "get a code", func() { m.env.Push(m.newGameForm(matchup.Hosted("Create a game", false))) }),
		newEntry("Join by code", "", func() { m.env.Push(m.newCodeForm()) }),
		m.listEntry(challenges, listing),
		newEntry("Play the computer", "", func() { m.env.Push(m.newGameForm(matchup.Hosted("Play the computer", true))) }),
		m.listEntry(playing, listing),
		m.listEntry(mine, listing),
		newEntry("Tournaments", countOrNone(listing.Tournaments), func() { m.env.Push(m.newTournamentList()) }),
		newEntry("Members", fmt.Sprint(listing.MembersHere, " here"), func() { m.env.Push(m.newMemberList("Members", m.newProfile)) }),
		newEntry("Archive", "finished games", func() { m.env.Push(m.newArchive("")) }),
		newEntry("Ratings and scores", "", m.showRatings),
		newEntry("Rules", "", func() { m.env.Open(ui.Rules{Variant: rules.Games()[0]}) }),
		newEntry("Settings", "for this visit", func() { m.env.Open(ui.Settings{}) }),
		newEntry("Quit", "", m.env.Quit),
	}
	m.list.Len = len(m.entries)
	return listing, m.watcher.watch(m.env, listing.Change, listInterval)
}

func countOrNone(count int) string {
	if count == 0 {
		return "none"
	}
	return fmt.Sprint(count)
}

func newEntry(label, detail string, choose func()) entry {
	return entry{Item: ui.Item{Label: label, Detail: detail}, choose: choose}
}

// listEntry returns the entry that opens the list of a category's games.
func (m *menu) listEntry(c category, listing club.Listing) entry {
	return newEntry(c.title, c.count(listing), func() { m.env.Push(m.newGameList(c)) })
}

func (m *menu) Update(msg tea.Msg) tea.Cmd {
	if cmd, handled := m.alerts.update(msg); handled {
		return cmd
	}
	if msg == (ui.ShownMsg{}) && m.alerts.coverMenu() {
		m.watcher.stop()
		return nil
	}
	if m.watcher.woke(msg) || msg == (ui.ShownMsg{}) {
		_, cmd := m.refresh()
		return cmd
	}
	if notice, ok := msg.(club.Notice); ok {
		m.env.Tell("Server", string(notice))
		return nil
	}
	if chosen := m.list.Update(msg); chosen {
		m.watcher.stop()
		m.entries[m.list.Cursor].choose()
	}
	return nil
}

func (m *menu) Draw(c *ui.Canvas) {
	body := c.Page("errant · "+m.guest.Name(), ui.UpDown, ui.Enter, ui.InterruptKey)
	footer := m.footer()
	list := body.CutTop(min(m.list.Len+1, body.H-len(ui.Wrap(footer, body.W))))
	list.W = min(list.W, columnWidth)
	m.list.Draw(c, list)
	c.Text(body, c.Styles.Muted, footer)
}

// columnWidth keeps a row's detail near its label.
const columnWidth = 64

// footer says how the guest will be recognised, and how to get the last game.
func (m *menu) footer() string {
	if m.listingErr != nil {
		return ui.Sentence(m.listingErr.Error())
	}
	text := "You are known by your SSH key."
	if code, keyless := m.guest.RejoinCode(); keyless {
		text = fmt.Sprintf("You have no SSH key. Your rejoin code is %s.", code)
	}
	game, played := m.guest.LastGame()
	if played && game.Finished && !game.Aborted {
		text += "\nTo fetch the game:\n" + m.guest.Address.Fetch(game.Code)
	}
	return text
}
