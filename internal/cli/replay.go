package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/spf13/cobra"

	"errant/rules"
	"errant/saves"
)

func newReplayCommand() *cobra.Command {
	var (
		reading       readFlags
		side          string
		asJSON, asPGN bool
	)
	command := &cobra.Command{
		Use:   "replay FILE",
		Short: "Check a record and print its last position",
		Long: `Replay checks every game in FILE against the rules, and prints its last position
and result, or the record in clean form. FILE may be - for standard input.

A bad game is reported with its line, move and reason, and the others are still
printed. The exit code is then 1.`,
		Example: `  errant replay game.pgn
  errant replay magazine.txt --variant knightmate --letters inventor --pgn
  errant replay ghosts.pgn --as white --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := reading.options()
			if err != nil {
				return err
			}
			printer, err := choosePrinter(side, asJSON, asPGN, printedLetters(options))
			if err != nil {
				return err
			}
			return printGames(command, readGames(command, args[0], options), printer)
		},
	}
	reading.add(command)
	command.Flags().StringVar(&side, "as", "", "show only what this `side` knows: white or black")
	command.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each game")
	command.Flags().BoolVar(&asPGN, "pgn", false, "print each game as clean PGN")
	_ = command.RegisterFlagCompletionFunc("as", cobra.FixedCompletions([]string{"white", "black"}, cobra.ShellCompDirectiveNoFileComp))
	return command
}

// A gamePrinter writes one game of a file.
type gamePrinter func(io.Writer, *saves.Record) error

func choosePrinter(side string, asJSON, asPGN bool, asked rules.Letters) (gamePrinter, error) {
	// A save is read in its own letters, which leaves --letters to choose those printed.
	letters := func(r *saves.Record) rules.Letters {
		if r.Reading.Saved {
			return asked
		}
		return rules.EngineLetters
	}
	seat, ok := map[string]rules.Seat{"": rules.AllSeeing, "white": rules.WhiteSeat, "black": rules.BlackSeat}[strings.ToLower(side)]
	switch {
	case !ok:
		return nil, usagef("--as must be white or black, not %q", side)
	case asJSON && asPGN:
		return nil, usagef("choose one of --json and --pgn")
	case asPGN:
		return func(w io.Writer, r *saves.Record) error {
			if r.HasSecrets() && seat == rules.AllSeeing {
				return saves.Write(w, r)
			}
			return saves.Export(w, r, letters(r))
		}, nil
	case asJSON:
		return func(w io.Writer, r *saves.Record) error { return newReport(r, seat).writeJSON(w) }, nil
	}
	separator := ""
	return func(w io.Writer, r *saves.Record) error {
		_, err := fmt.Fprint(w, separator, newReport(r, seat).inWords(letters(r)))
		separator = "\n"
		return err
	}, nil
}

// printGames prints the good games and reports the bad, each as it is read.
func printGames(command *cobra.Command, games iter.Seq2[*saves.Record, error], printer gamePrinter) error {
	out := bufio.NewWriter(command.OutOrStdout())
	var last error // held back, to be the command's own error
	for record, err := range games {
		if err == nil {
			if err := printer(out, record); err != nil {
				return err
			}
			continue
		}
		if last != nil {
			fmt.Fprintln(command.ErrOrStderr(), "errant:", last)
		}
		last = err
	}
	return errors.Join(out.Flush(), last)
}
