package tui

import (
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/hall"
	"errant/tui/internal/lobby"
	"errant/tui/internal/ui"
)

// remoteFrameRate is half the local one: every connection wakes for every frame, changed or not.
const remoteFrameRate = 30

// WithConnection runs the interface for a client of errant's own server. It
// starts in the lobby, and has no way to the host's files, settings or games.
func WithConnection(connection hall.Connection) Option {
	return func(c *config) {
		c.remote, c.environ, c.messages = true, connection.Environ, connection.Messages
		// The server's signals are its own, not those of whichever client asked first.
		c.programOptions = []tea.ProgramOption{tea.WithoutSignalHandler(), tea.WithFPS(remoteFrameRate)}
		c.router = func(env *ui.Env, to ui.Route) (ui.Screen, error) {
			switch to.(type) {
			case ui.Home:
				return lobby.New(env, connection.Guest, connection.First), nil
			case ui.Seated, ui.Rules, ui.Settings:
				return route(env, to)
			default:
				return nil, errors.New("that is not offered on a server")
			}
		}
	}
}

func forward(ctx context.Context, messages <-chan any, program *tea.Program) {
	for {
		select {
		case msg := <-messages:
			program.Send(msg)
		case <-ctx.Done():
			return
		}
	}
}
