package cli

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"errant/rules"
	"errant/saves"
)

type replayFlags struct {
	reading       readFlags
	side          sideFlag
	asJSON, asPGN bool
}

func newReplayCommand() *cobra.Command {
	var flags replayFlags
	command := &cobra.Command{
		Use:   "replay FILE",
		Short: "Check a game file and print its last position",
		Long: `Replay checks every game in FILE against the rules, and prints its last position
and result, or the game in clean form. FILE may be - for standard input.

Of a saved Ghostrider game that is still running, it prints only what both players
know, or with --as what one of them knows.

A bad game is reported with its line, move and reason, and the others are still
printed. The exit code is then 1.`,
		Example: `  errant replay game.pgn
  errant replay magazine.txt --variant knightmate --letters inventor --pgn
  errant replay ghosts.pgn --as white --json`,
		Args: cobra.ExactArgs(1),
		RunE: flags.run,
	}
	flags.reading.add(command)
	flags.side.add(command, "show what this `side` knows: white or black")
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print a line of JSON for each game")
	command.Flags().BoolVar(&flags.asPGN, "pgn", false, "print each game as clean PGN")
	return command
}

func (f *replayFlags) run(command *cobra.Command, args []string) error {
	options, err := f.reading.options()
	if err != nil {
		return err
	}
	seat, err := f.side.seat()
	if err != nil {
		return err
	}
	if f.asJSON && f.asPGN {
		return usagef("choose one of --json and --pgn")
	}
	printer := &replayPrinter{asJSON: f.asJSON, asPGN: f.asPGN, seat: seat, letters: printedLetters(options)}
	return printGamesOrRunning(command, readGames(command, args[0], options), printer.printRecord, printer.printRunning)
}

// A replayPrinter prints each game of a file in the form that the flags ask for.
type replayPrinter struct {
	asJSON, asPGN bool
	seat          rules.Seat    // from --as
	letters       rules.Letters // from --letters
	printedOne    bool
}

// printRecord prints a game that errant is not refereeing: whole, unless --as is given.
func (p *replayPrinter) printRecord(w io.Writer, record *saves.Record) error {
	// A save is read in its own letters, so for a save --letters chooses those printed.
	letters := rules.EngineLetters
	if record.Reading.Saved {
		letters = p.letters
	}
	switch {
	case !p.asPGN:
		return p.printReport(w, recordReport(record, p.seat), letters)
	case record.HasSecrets() && p.seat == rules.Public:
		return saves.Write(w, record)
	}
	return saves.Export(w, record, letters)
}

// printRunning prints what both players know of a running game, or the side of --as.
func (p *replayPrinter) printRunning(w io.Writer, game *saves.RunningGameError) error {
	if p.asPGN {
		_, err := w.Write(game.PublicPGN())
		return err
	}
	return p.printReport(w, viewReport(game.Summary().Players, game.View(p.seat)), rules.EngineLetters)
}

func (p *replayPrinter) printReport(w io.Writer, r *report, letters rules.Letters) error {
	if p.asJSON {
		return json.NewEncoder(w).Encode(r)
	}
	words := r.inWords(letters)
	if p.printedOne {
		words = "\n" + words
	}
	p.printedOne = true
	_, err := io.WriteString(w, words)
	return err
}
