package tui

import (
	"io"

	"errant/play/career"
	"errant/play/profile"
	"errant/play/session"
	"errant/play/trainer"
	"errant/rules"
	"errant/tui/ui"
)

// An Option changes where the interface runs, or the screen that it starts on.
type Option func(*config)

// config is an App's options and the user's data, which the router gives to the screens.
type config struct {
	input    io.Reader
	output   io.Writer
	environ  []string
	remote   bool
	user     *profile.Profile // loaded as the interface starts
	lastGame *session.Session // the local game that was played last
	trainer  *trainer.Trainer
	career   *career.Career
	router   ui.Router
	letters  *rules.Letters // nil to use the settings
	start    ui.Route       // nil for the home screen
	busy     func() bool    // see ui.Display.Busy
	messages <-chan any     // a remote terminal's changes of size
}

// WithTerminal runs the interface on these streams, which must be a terminal.
func WithTerminal(input io.Reader, output io.Writer) Option {
	return func(c *config) {
		c.input = input
		c.output = output
	}
}

// WithStart starts on the screen that a route names, and not on the menu.
func WithStart(route ui.Route) Option {
	return func(c *config) { c.start = route }
}

// WithLetters shows and reads Knightmate's pieces in these letters for this run,
// whatever the settings say.
func WithLetters(letters rules.Letters) Option {
	return func(c *config) { c.letters = &letters }
}
