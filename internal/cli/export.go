package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"errant/play/library"
	"errant/play/profile"
	"errant/play/publish"
	"errant/play/study"
	"errant/saves"
)

type exportFlags struct {
	reading      readFlags
	side         sideFlag
	output, move string
}

func newExportCommand() *cobra.Command {
	var flags exportFlags
	command := &cobra.Command{
		Use:   "export FILE -o OUT",
		Short: "Write games as a web page, or a position as a diagram",
		Long: `Export writes a page (.html) of FILE's games, or a diagram (.svg or .png) of a
game's last position. The name of OUT says which. FILE may be - for standard input.

A page is one file that works offline. It has each game's variations, comments and
stored review, and a tournament's crosstable. Of a saved Ghostrider game that is
still running, a page or a diagram holds only what both players know.

A bad game is reported with its line, move and reason, and the others are still
written. The exit code is then 1.`,
		Example: `  errant export game.pgn -o game.html
  errant export game.pgn -o diagram.png --move 12... --as black`,
		Args: cobra.ExactArgs(1),
		RunE: flags.run,
	}
	flags.reading.add(command)
	flags.side.add(command, "show the board from this `side`, and in Ghostrider what it saw: white or black")
	command.Flags().StringVarP(&flags.output, "output", "o", "", "the `file` to write or replace: .html, .svg or .png")
	command.Flags().StringVar(&flags.move, "move", "", "show the position after move `N`: 12 is White's, 12... Black's and 0 the start")
	_ = command.MarkFlagRequired("output")
	return command
}

func (f *exportFlags) run(command *cobra.Command, args []string) error {
	reading, err := f.reading.options()
	if err != nil {
		return err
	}
	format, ok := publish.FormatOf(f.output)
	if !ok {
		return usagef("the name after -o must end in .html, .svg or .png, and %q does not", f.output)
	}
	options, err := f.options(command)
	if err != nil {
		return err
	}
	user := profile.Load()
	options.Letters = printedLetters(reading)
	options.ReviewsDir = user.ReviewsDir
	options.Theme, err = user.Settings.Themes().Find(user.Settings.Theme)
	if err != nil {
		printNotes(command, "the theme", []string{err.Error()})
	}

	var page publish.Page
	var games []*study.Replay
	add := func(game *study.Replay) error {
		games = append(games, game)
		if format != publish.HTML && len(games) > 1 {
			return errSeveralDiagrams
		}
		return page.Add(game)
	}
	addRecord := func(_ io.Writer, record *saves.Record) error {
		return add(study.OfChapters([]*saves.Record{record}, 0))
	}
	addRunning := func(_ io.Writer, running *saves.RunningGameError) error {
		if options.Side != nil {
			printNotes(command, fmt.Sprint("game ", len(games)+1), []string{"it is still running, so --as only turns the board"})
		}
		record, _ := saves.AsReferee(nil, running) // The replay keeps its secrets.
		return add(study.NewReplay(record))
	}
	readErr := printGamesOrRunning(command, readGames(command, args[0], reading), addRecord, addRunning)
	if len(games) == 0 || errors.Is(readErr, publish.ErrTooLarge) || errors.Is(readErr, errSeveralDiagrams) {
		return readErr
	}

	var content []byte
	if format == publish.HTML {
		content, err = page.HTML(options)
	} else {
		content, err = publish.File(games[0], format, options)
	}
	if err == nil {
		err = library.New(user).Export(f.output, string(content), true)
	}
	return errors.Join(readErr, err)
}

var errSeveralDiagrams = errors.New("a diagram is of one game, and the file holds several: choose one with errant open, and export it there")

// options checks --as and --move, and returns them as options.
func (f *exportFlags) options(command *cobra.Command) (options publish.Options, err error) {
	seat, err := f.side.seat()
	if err != nil {
		return options, err
	}
	if side, isPlayer := seat.Color(); isPlayer {
		options.Side = &side
	}
	if command.Flags().Changed("move") {
		move, err := publish.ParseMove(f.move)
		if err != nil {
			return options, usageError{error: err}
		}
		options.Move = &move
	}
	return options, nil
}
