package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"errant/internal/plain"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/text"
	"errant/tui"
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
A record that cannot be read is reported and left out.`,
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
				return converse(command, (*plain.Console).ChoosePuzzles, tui.WithTrainer(puzzles.Games()[0]))
			}
			return converse(command, func(c *plain.Console) error { return c.Puzzles(*variant) }, tui.WithTrainer(*variant))
		},
	}
	command.Flags().StringVar(&file, "file", "", "practise the positions of this PGN `FILE`")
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

// practise sets the positions of a file. It fails only if none is any good.
func practise(command *cobra.Command, file string, reading readFlags, variant *rules.Variant) error {
	options, err := reading.options()
	if err != nil {
		return err
	}
	options.Variant = cmp.Or(variant, options.Variant)
	own, leftOut := puzzles.FromRecords(readGames(command, file, options))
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
		defer takeKeyboard(command)()
	}
	return converse(command, func(c *plain.Console) error { return c.PuzzleList(title, own) }, tui.WithPuzzleFile(title, own, leftOut))
}

func newExportPuzzlesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export [VARIANT]",
		Short: "Print the puzzles as JSON lines",
		Long: `Print one JSON object a line for each puzzle, with the fields id, variant, pgn,
goal, turns, solution, themes and rating. An id never changes.`,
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
					puzzle.Retired = false // Every line has the same fields.
					if err := encoder.Encode(puzzle); err != nil {
						return err
					}
				}
			}
			return out.Flush()
		},
	}
}
