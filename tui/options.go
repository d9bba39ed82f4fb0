package tui

import (
	"io"

	"errant/play/career"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/play/session"
	"errant/play/trainer"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
)

// An Option changes where the interface runs, or the screen that it starts on.
type Option func(*config)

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
	letters  *rules.Letters // nil for those of the settings
	start    ui.Route       // nil for the home screen
	messages <-chan any     // from a connection, which has no signal for a new size
}

// WithTerminal runs the interface on these streams, which must be a terminal.
func WithTerminal(input io.Reader, output io.Writer) Option {
	return func(c *config) { c.input, c.output = input, output }
}

// WithGame starts on the playing screen. The game is saved as a new one.
func WithGame(record *saves.Record) Option {
	return func(c *config) { c.start = ui.Play{Match: matchup.MatchOf(record, nil)} }
}

// WithLetters shows and reads Knightmate's pieces in these letters for this run,
// whatever the settings say.
func WithLetters(letters rules.Letters) Option {
	return func(c *config) { c.letters = &letters }
}
