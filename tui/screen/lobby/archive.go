package lobby

import (
	"fmt"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/rules"
	"errant/tui/ui"
)

// archive lists the finished games, and reads more of them when the cursor reaches the end.
type archive struct {
	*list
	member   string // empty for everyone's games
	games    []row
	oldest   int64 // the number of the last of games
	complete bool
	loadErr  error
}

func (l *lobby) newArchive(member string) ui.Screen {
	a := &archive{member: member, oldest: club.Newest}
	title := "Archive"
	if member != "" {
		title += separator + member
	}
	a.list = l.newList(func(string) (page, error) {
		return page{title: title, empty: "No game has been finished, other than private ones.", rows: a.games}, a.loadErr
	})
	a.extraKeys = []ui.Binding{ui.FindKey.If(member == "")}
	a.readMore()
	return a
}

func (a *archive) readMore() {
	games, err := a.guest.Archive(a.member, a.oldest)
	a.loadErr = err
	a.complete = len(games) < club.ArchivePage
	for _, game := range games {
		a.oldest = game.Number
		a.games = append(a.games, a.rowOf(game))
	}
}

func (a *archive) rowOf(game club.ArchivedGame) row {
	detail := func() string {
		if a.env.Width < columnWidth {
			return game.Result.String()
		}
		return fmt.Sprintf("%s  %-7s  %s", game.Variant.Title(), game.Result, game.EndedAt.Format(time.DateOnly))
	}
	about := game.Phrases()
	if game.Event.Round > 0 {
		about = append(about, game.Event.String())
	}
	study := func() (ui.Screen, error) {
		replay, err := a.guest.Replay(game.Number)
		if err == nil {
			a.env.Open(ui.Study{Replay: replay, Flipped: game.Names[rules.Black] == a.member})
		}
		return nil, err
	}
	note := fmt.Sprintf("%s\nTo fetch it: %s archive --game %d", strings.Join(about, separator), a.guest.Address.SSH(), game.Number)
	return row{key: game.Number, label: versus(game.Names), detail: detail, note: note, verb: "study", choose: study}
}

func (a *archive) Update(msg tea.Msg) tea.Cmd {
	if a.member == "" && ui.Is(msg, ui.FindKey) {
		picker := a.newMemberList("Whose games?", a.newArchive)
		picker.searching = true
		picker.closesOnChoice = true
		a.env.Push(picker)
		return nil
	}
	cmd := a.list.Update(msg)
	if !a.complete && a.rows.Cursor == a.rows.Len-1 {
		a.readMore()
		return a.refresh()
	}
	return cmd
}
