package tui

import (
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/front/hall"
	"errant/tui/internal/screen/lobby"
	"errant/tui/internal/ui"
	"errant/tui/internal/ui/painter"
)

// WithConnection runs the interface for a client of errant's own server. It
// starts in the lobby, and has no way to the host's files, settings or games.
func WithConnection(connection hall.Connection) Option {
	return func(c *config) {
		c.remote, c.environ, c.messages = true, connection.Environ, connection.Messages
		c.router = func(env *ui.Env, to ui.Route) (ui.Screen, error) {
			switch to.(type) {
			case ui.Home:
				return lobby.New(env, connection.Guest, connection.First), nil
			case ui.Seated, ui.Rules, ui.Settings:
				return c.route(env, to)
			default:
				return nil, errors.New("that is not offered on a server")
			}
		}
	}
}

func (a *App) showRemotely(ctx context.Context, root *ui.Root) error {
	screen := painter.Start(root, a.output)
	defer screen.Stop()
	// The server's signals are its own, not those of whichever client asked first.
	program := tea.NewProgram(screen, tea.WithContext(ctx), tea.WithInput(a.input), tea.WithOutput(a.output),
		tea.WithoutRenderer(), tea.WithoutSignalHandler())
	go forward(ctx, a.messages, program)
	_, err := program.Run()
	return err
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
