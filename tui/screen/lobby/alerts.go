package lobby

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/rules/text"
	"errant/tui/ui"
)

// alerts follows what needs the guest, whichever screen is shown. It sets the title,
// rings, and takes a player to their board when a live tournament's round begins.
type alerts struct {
	*lobby
	title string
	// waiting holds what has been rung for. It is nil until the first refresh.
	waiting map[need]bool
	// called holds the games that the guest has been called to. Each calls once, so that they can go elsewhere.
	called []club.Code
	// tookToBoard is set when the screens are being replaced, until coverMenu clears it.
	tookToBoard bool
	// crosstable is the tournament to show when the guest leaves the board that they were taken to.
	crosstable club.Code
}

// A need is one thing for the guest to do in a game.
type need struct {
	code                 club.Code
	moveNumber           int
	yourMove, mustAnswer bool
}

type (
	alertsChangedMsg struct{}
	// goToBoardMsg ends the pause before the guest is taken to a tournament's game.
	goToBoardMsg struct{ game club.Summary }
)

// update reports whether the message was one of its own.
func (a *alerts) update(msg tea.Msg) (cmd tea.Cmd, handled bool) {
	switch msg := msg.(type) {
	case alertsChangedMsg:
		return a.refresh(), true
	case goToBoardMsg:
		current, _ := a.guest.Alerts() // With an error, nothing calls.
		if slices.ContainsFunc(current.Called, func(game club.Summary) bool { return game.Code == msg.game.Code }) {
			a.goToBoard(msg.game)
		}
		return nil, true
	}
	return nil, false
}

func (a *alerts) refresh() tea.Cmd {
	current, _ := a.guest.Alerts() // The club logs an error, and the lobby's lists show it.
	a.ring(current.Waiting)
	ctx := a.env.Context
	cmds := []tea.Cmd{func() tea.Msg {
		if changed := current.Change.Wait(ctx); !changed {
			return nil
		}
		return alertsChangedMsg{}
	}}
	for _, game := range current.Called {
		if !slices.Contains(a.called, game.Code) {
			a.called = append(a.called, game.Code)
			cmds = append(cmds, a.call(game, current))
		}
	}
	return tea.Batch(cmds...)
}

// ring sets the title, and alerts the guest if something new needs them.
func (a *alerts) ring(games []club.Summary) {
	waiting := map[need]bool{}
	for _, game := range games {
		n := need{code: game.Code, moveNumber: game.MoveNumber, yourMove: game.YourMove, mustAnswer: game.MustAnswer}
		waiting[n] = true
		if a.waiting != nil && !a.waiting[n] {
			a.env.Alert(headline(game))
		}
	}
	a.waiting = waiting
	switch len(games) {
	case 0:
		a.title = ""
	case 1:
		a.title = headline(games[0])
	default:
		a.title = text.Count(len(games), "game") + " need you"
	}
}

func headline(game club.Summary) string {
	switch {
	case game.Challenged:
		return game.Names[game.Challenger] + " challenges you"
	case game.YourMove:
		return "Your move in " + versus(game.Names)
	default:
		return versus(game.Names) + " needs you"
	}
}

// call takes the guest to a game, now or after a pause. One whose clock runs elsewhere is asked.
func (a *alerts) call(game club.Summary, current club.Alerts) tea.Cmd {
	switch {
	case current.Busy:
		a.env.Ask(ui.Confirm(game.Event.String(), "Your game has begun. If you do not come soon, you forfeit it.", "Go to it", func() tea.Cmd {
			a.goToBoard(game)
			return nil
		}))
	case current.Pause > 0:
		return a.after(current.Pause, goToBoardMsg{game: game})
	default:
		a.goToBoard(game)
	}
	return nil
}

// goToBoard opens a game in place of all other screens.
func (a *alerts) goToBoard(game club.Summary) {
	visit, err := a.guest.Choose(game)
	if err != nil {
		a.env.Tell(game.Event.String(), ui.Sentence(err.Error()))
		return
	}
	a.tookToBoard = true
	a.crosstable = game.Event.Code
	a.env.Home()
	a.env.Push(a.newRoom(visit))
}

// coverMenu is called when the menu is uncovered. It reports whether a tournament's
// board or crosstable is about to cover it again.
func (a *alerts) coverMenu() bool {
	switch {
	case a.tookToBoard:
		a.tookToBoard = false
	case a.crosstable != "":
		a.env.Push(a.newTournament(a.crosstable))
		a.crosstable = ""
	default:
		return false
	}
	return true
}

// after sends a message after a delay, unless the connection ends first.
func (l *lobby) after(delay time.Duration, msg tea.Msg) tea.Cmd {
	return func() tea.Msg {
		select {
		case <-time.After(delay):
			return msg
		case <-l.env.Context.Done():
			return nil
		}
	}
}
