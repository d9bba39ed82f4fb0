package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"errant/internal/plain"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
	"errant/saves/decode"
	"errant/tui/ui"
)

func newPuzzlesCommand() *cobra.Command {
	var (
		file    string
		reading readFlags
	)
	command := &cobra.Command{
		Use:   "puzzles [VARIANT]",
		Short: "Train with puzzles and lessons",
		Long: `Open the trainer: rated puzzles, themes, a daily puzzle, streaks, endgame drills
and lessons. With --file it sets the positions of a PGN file of your own, in
order, and finds a goal for each; VARIANT then says which game they are of.
A position's moves may be the solution, or the opponent's move and then the
solution. FILE may also hold what errant puzzles export prints.
A position that cannot be read is reported and left out.`,
		Example: `  errant puzzles
  errant puzzles ghostrider
  errant puzzles knightmate --file positions.pgn`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeVariant,
		RunE: func(command *cobra.Command, args []string) error {
			variant, err := optionalVariant(args)
			switch {
			case err != nil:
				return err
			case command.Flags().Changed("file"):
				return practise(command, file, reading, variant)
			case variant == nil:
				return runFrontEnd(command, (*plain.Console).ChoosePuzzles, ui.Trainer{Variant: puzzles.Games()[0]})
			}
			return runFrontEnd(command, func(c *plain.Console) error { return c.Puzzles(*variant) }, ui.Trainer{Variant: *variant})
		},
	}
	command.Flags().StringVar(&file, "file", "", "practise the puzzles in this `FILE`, of PGN or JSON lines")
	reading.add(command)
	addPlainFlag(command)
	command.AddCommand(newExportPuzzlesCommand())
	return command
}

// optionalVariant reads a VARIANT argument, and returns nil if there is none.
func optionalVariant(args []string) (*rules.Variant, error) {
	if len(args) == 0 {
		return nil, nil
	}
	variant, err := variantArgument(args[0])
	return &variant, err
}

// practise starts the trainer on the puzzles of a file. It fails only if none can be used.
func practise(command *cobra.Command, file string, reading readFlags, variant *rules.Variant) error {
	options, err := reading.options()
	if err != nil {
		return err
	}
	options.Variant = cmp.Or(variant, options.Variant)
	own, leftOut := readPuzzles(command, file, options)
	if len(own) == 0 {
		return leftOut
	}
	if leftOut != nil {
		for line := range strings.Lines(leftOut.Error()) {
			fmt.Fprintln(command.ErrOrStderr(), "errant: left out:", text.Line(line))
		}
	}
	title := filepath.Base(file)
	if file == "-" {
		title = "Standard input"
		defer useTerminalForInput(command)()
	}
	return runFrontEnd(command, func(c *plain.Console) error { return c.PuzzleList(title, own) }, ui.Practice{Title: title, Puzzles: own, LeftOut: leftOut})
}

// readPuzzles reads a FILE argument that holds either PGN or exported puzzles.
func readPuzzles(command *cobra.Command, file string, options saves.ReadOptions) ([]puzzles.Puzzle, error) {
	input := command.InOrStdin()
	if file != "-" {
		opened, err := os.Open(file)
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		input = opened
	}
	// A pipe can be read only once, so the format is told from a copy in memory.
	data, err := io.ReadAll(io.LimitReader(input, saves.MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > saves.MaxFileSize {
		return nil, fmt.Errorf("%s is larger than %d MB", file, saves.MaxFileSize>>20)
	}
	if content := decode.String(data); puzzles.IsExport(content) {
		return puzzles.FromExport(content, options.Variant)
	}
	return puzzles.FromRecords(printingNotes(command, saves.Read(bytes.NewReader(data), options)))
}

func newExportPuzzlesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export [VARIANT]",
		Short: "Print the puzzles as JSON lines",
		Long: `Print one JSON object a line for each puzzle, with the fields id, variant, pgn,
goal, turns, solution, themes and rating. A puzzle that is no longer set also has
retired. An id never changes. errant puzzles --file reads these lines back.`,
		Example:           "  errant puzzles export knightmate > knightmate.jsonl",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeVariant,
		RunE: func(command *cobra.Command, args []string) error {
			variant, err := optionalVariant(args)
			if err != nil {
				return err
			}
			games := puzzles.Games()
			if variant != nil {
				games = []rules.Variant{*variant}
			}
			out := bufio.NewWriter(command.OutOrStdout())
			encoder := json.NewEncoder(out)
			for _, game := range games {
				for _, puzzle := range puzzles.All(game) {
					if err := encoder.Encode(puzzle); err != nil {
						return err
					}
				}
			}
			return out.Flush()
		},
	}
}
