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
	tuiterminal "errant/tui/terminal"
)

const (
	// resizeInterval spaces the changes of size, each of which costs a whole frame.
	resizeInterval = 20 * time.Millisecond
	// The client states its window's size, and each frame costs memory by the cell.
	maxWidth, maxHeight = 400, 150
)

var errStopping = errors.New("the server is stopping; your game is saved, and goes on when it is back")

// showScreens runs the lobby until the client leaves it. If enter is set, it
// starts in the room which that opens.
func (s *session) showScreens(enter func() (*club.Visit, error)) error {
	terminal, _, ok := s.client.Pty()
	if !ok {
		return errNeedsScreen
	}
	var visit *club.Visit
	if enter != nil {
		var err error
		if visit, err = enter(); err != nil {
			return err
		}
	}
	defer s.farewell()

	ctx, end := context.WithCancelCause(s.client.Context())
	defer end(nil)
	defer context.AfterFunc(s.stopping, func() { end(errStopping) })()
	idle := time.AfterFunc(s.Limits.Idle, func() {
		end(fmt.Errorf("no key was pressed for %.0f minutes, so the connection was closed; your seat is kept", s.Limits.Idle.Minutes()))
	})
	defer idle.Stop()

	messages := make(chan any)
	send := func(msg any) {
		select {
		case messages <- msg:
		case <-ctx.Done():
		}
	}
	keys := newKeyboard(ctx, s.client, s.Limits.Paste)
	keys.pressed = func() { idle.Reset(s.Limits.Idle) }
	keys.refused = func() {
		send(club.Notice(fmt.Sprintf("That paste was left out: the limit is %d bytes.", s.Limits.Paste)))
	}
	go func() {
		followWindow(terminal.Window, s.resizes, send)
		end(nil)
	}()

	connection := club.Connection{Guest: s.guest, First: visit, Searches: s.hall.Searches(), Environ: s.client.Environ(), Messages: messages}
	err := tui.New(tui.WithTerminal(keys, s.frames), tui.WithConnection(connection)).Run(ctx)
	switch cause := context.Cause(ctx); {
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

// followWindow passes on each size of the window, and returns when the client closes the session.
func followWindow(window ssh.Window, resizes <-chan ssh.Window, send func(any)) {
	for open := true; open; window, open = <-resizes {
		send(tuiterminal.CellSizeOf(window.Width, window.Height, window.WidthPixels, window.HeightPixels))
		send(tea.WindowSizeMsg{Width: min(window.Width, maxWidth), Height: min(window.Height, maxHeight)})
		time.Sleep(resizeInterval)
	}
}
