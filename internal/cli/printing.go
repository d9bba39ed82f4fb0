package cli

import (
	"bufio"
	"errors"
	"io"
	"iter"

	"github.com/spf13/cobra"

	"errant/saves"
)

// A gamePrinter writes one game of a file.
type gamePrinter func(io.Writer, *saves.Record) error

// A runningPrinter writes a running game, of which it may ask only for views.
type runningPrinter func(io.Writer, *saves.RunningGameError) error

// printGames prints the good games and reports the bad ones, each as it is read. A
// running game with secrets counts as bad.
func printGames(command *cobra.Command, games iter.Seq2[*saves.Record, error], printRecord gamePrinter) error {
	return printGamesOrRunning(command, games, printRecord, nil)
}

// printGamesOrRunning is printGames with a printer for running games, which may be nil.
func printGamesOrRunning(command *cobra.Command, games iter.Seq2[*saves.Record, error], printRecord gamePrinter, printRunning runningPrinter) error {
	out := bufio.NewWriter(command.OutOrStdout())
	var lastErr error // not printed here, because it becomes the command's own error
	for record, readErr := range games {
		var err error
		running, isRunning := errors.AsType[*saves.RunningGameError](readErr)
		switch {
		case readErr == nil:
			err = printRecord(out, record)
		case isRunning && printRunning != nil:
			err = printRunning(out, running)
		default:
			if lastErr != nil {
				printError(command.ErrOrStderr(), lastErr)
			}
			lastErr = readErr
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(out.Flush(), lastErr)
}
