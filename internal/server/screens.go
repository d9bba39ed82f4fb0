package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/ssh"

	"errant/play/club"
	"errant/tui"
	"errant/tui/terminal"
)

const (
	// resizeInterval spaces the changes of size, each of which costs a whole frame.
	resizeInterval = 20 * time.Millisecond
	// The client states its window's size, and each frame costs memory by the cell.
	maxWidth, maxHeight = 400, 150
)

var (
	errStopping   = errors.New("the server is stopping; your game is saved, and goes on when it is back")
	errKeyRemoved = errors.New("this key no longer plays under that name, so the connection was closed")
)

// showScreens runs the lobby until the client leaves it. If enter is set, it
// starts in the room which that opens.
func (s *clientSession) showScreens(enter func() (*club.Visit, error)) error {
	pty, _, ok := s.client.Pty()
	if !ok {
		return errNeedsTerminal
	}
	s.guest.OpenScreen()
	var visit *club.Visit
	if enter != nil {
		var err error
		visit, err = enter()
		if err != nil {
			return err
		}
	}
	defer s.printWayBack()

	ctx, end := context.WithCancelCause(s.client.Context())
	defer end(nil)
	unregister := context.AfterFunc(s.stopping, func() { end(errStopping) })
	defer unregister()
	idle := time.NewTimer(s.Limits.Idle)
	defer idle.Stop()
	go func() { end(s.awaitDismissal(ctx, idle)) }()

	messages := make(chan any)
	send := func(msg any) {
		select {
		case messages <- msg:
		case <-ctx.Done():
		}
	}
	keys := newKeyboard(ctx, s.client, s.Limits.Paste)
	keys.onInput = func() { idle.Reset(s.Limits.Idle) }
	keys.onLongPaste = func() {
		send(club.Notice(fmt.Sprintf("That paste was left out: the limit is %d bytes.", s.Limits.Paste)))
	}
	go func() {
		followWindow(pty.Window, s.resizes, send)
		end(nil)
	}()

	connection := club.Connection{
		Guest:    s.guest,
		First:    visit,
		Searches: s.club.Searches(),
		Environ:  s.client.Environ(),
		Messages: messages,
		Busy:     func() bool { return s.sessions.count() > s.Limits.Animated },
	}
	err := tui.New(tui.WithTerminal(keys, s.rawOutput), tui.WithConnection(connection)).Run(ctx)
	cause := context.Cause(ctx)
	switch {
	case errors.Is(cause, context.Canceled): // the client has gone
		return nil
	case cause != nil:
		return cause
	case err != nil:
		s.Log.Error("screens failed", "error", err)
		return errInternal
	}
	return nil
}

// awaitDismissal returns why the screens must close: the guest is idle, or their key has
// been removed. It returns nil if ctx ends first.
func (s *clientSession) awaitDismissal(ctx context.Context, idle *time.Timer) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-s.guest.KeyRemoved():
			return errKeyRemoved
		case <-idle.C:
			if !s.guest.InLiveTournament() { // The wait for a round can be long.
				return fmt.Errorf("no key was pressed for %.0f minutes, so the connection was closed; your seat is kept", s.Limits.Idle.Minutes())
			}
			idle.Reset(s.Limits.Idle)
		}
	}
}

// followWindow passes on each size of the window, and returns when the client closes the session.
func followWindow(first ssh.Window, resizes <-chan ssh.Window, send func(any)) {
	sendSize := func(window ssh.Window) {
		send(terminal.CellSizeOf(window.Width, window.Height, window.WidthPixels, window.HeightPixels))
		send(tea.WindowSizeMsg{Width: min(window.Width, maxWidth), Height: min(window.Height, maxHeight)})
		time.Sleep(resizeInterval)
	}
	sendSize(first)
	for window := range resizes {
		sendSize(window)
	}
}
