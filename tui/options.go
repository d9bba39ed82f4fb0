package tui

import (
	"io"

	"errant/play/career"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/play/session"
	"errant/play/trainer"
	"errant/puzzles"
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

// WithSavedGame starts by resuming the game in a file. If another running copy
// is playing it, it is shown read-only.
func WithSavedGame(path string) Option {
	return func(c *config) { c.start = ui.Resume{Path: path} }
}

// WithFile starts on the study screen, or on a list if the file holds several games.
// If content is not nil it is read in place of the file, whose path is then only a title.
func WithFile(path string, content []byte, options saves.ReadOptions) Option {
	return func(c *config) { c.start = ui.OpenFile{Path: path, Text: content, Options: options} }
}

// WithTrainer starts on a game's menu of puzzles and lessons.
func WithTrainer(variant rules.Variant) Option {
	return func(c *config) { c.start = ui.Trainer{Variant: variant} }
}

// WithPuzzles starts the trainer on these puzzles, in order, under a title.
func WithPuzzles(title string, list []puzzles.Puzzle) Option { return WithPuzzleFile(title, list, nil) }

// WithPuzzleFile is [WithPuzzles] for what [puzzles.Read] returns. It first tells
// of the records that were left out, if there were any.
func WithPuzzleFile(title string, list []puzzles.Puzzle, leftOut error) Option {
	return func(c *config) { c.start = ui.Practice{Title: title, Puzzles: list, LeftOut: leftOut} }
}
