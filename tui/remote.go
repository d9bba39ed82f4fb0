package tui

import (
	"errors"

	"errant/play/club"
	"errant/play/study"
	"errant/tui/screen/lobby"
	studyscreen "errant/tui/screen/study"
	"errant/tui/ui"
)

// WithConnection runs the interface for a client of errant's own server. It
// starts in the lobby, and has no way to the host's files, settings or games.
func WithConnection(connection club.Connection) Option {
	return func(c *config) {
		c.remote = true
		c.environ = connection.Environ
		c.busy = connection.Busy
		c.messages = connection.Messages
		c.router = func(env *ui.Env, to ui.Route) (ui.Screen, error) {
			switch to := to.(type) {
			case ui.Home:
				return lobby.New(env, connection.Guest, connection.First), nil
			case ui.Study:
				return studyscreen.New(env, to, study.Stores{Profile: c.user, Searches: connection.Searches}), nil
			case ui.Seated, ui.Rules, ui.Settings:
				return c.route(env, to)
			default:
				return nil, errors.New("that is not offered on a server")
			}
		}
	}
}
