package cli

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"errant/internal/plain"
	"errant/play/library"
	"errant/play/profile"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
)

func newOpenCommand() *cobra.Command {
	var reading readFlags
	var side sideFlag
	command := &cobra.Command{
		Use:   "open FILE",
		Short: "Step through and analyse a game file",
		Long: `Open a game file on the study screen, to step through it, analyse it, export it or play on
from any position. A file of several games opens as a list, and a study with its chapters.
FILE may be - for standard input, and is never changed. A letter opens its game by post.

An unfinished Ghostrider game shows only what both players know, or with --as what
one of them knows.`,
		Example: `  errant open game.pgn
  errant open magazine.txt --variant knightmate --letters inventor`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := reading.options()
			if err != nil {
				return err
			}
			seat, err := side.seat()
			if err != nil {
				return err
			}
			if seat != rules.Public {
				options.Seat = &seat
			}
			path := args[0]
			content, err := readIfStream(command, path)
			if err != nil {
				return err
			}
			source := library.Source{Path: path, Text: content, Options: options}
			if err := checkHasGoodGame(source); err != nil && !library.New(profile.Load()).IsLetter(source) {
				return err
			}
			if path == "-" {
				path = "Standard input"
				defer useTerminalForInput(command)()
			}
			return runFrontEnd(command, func(c *plain.Console) error { return c.Open(source) }, ui.OpenFile{Path: path, Text: content, Options: options})
		},
	}
	reading.add(command)
	addPlainFlag(command)
	side.add(command, "show an unfinished Ghostrider game as this `side` sees it: white or black")
	return command
}

// readIfStream returns the content of standard input or a pipe, which cannot be read
// twice. For an ordinary file it returns nil.
func readIfStream(command *cobra.Command, path string) ([]byte, error) {
	stream := command.InOrStdin()
	if path != "-" {
		if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() || info.IsDir() {
			return nil, nil // reading the file will say what is wrong
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		stream = file
	}
	return io.ReadAll(io.LimitReader(stream, saves.MaxFileSize+1))
}

// checkHasGoodGame returns nil if any game of a source can be read, and otherwise the
// errors of the first few.
func checkHasGoodGame(source library.Source) error {
	const mostShown = 10
	var errs []error
	for game := range source.Games() {
		if game.Err == nil {
			return nil
		}
		if len(errs) < mostShown {
			errs = append(errs, game.Err)
		}
	}
	return errors.Join(errs...)
}
