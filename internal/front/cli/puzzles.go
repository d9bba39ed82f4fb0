package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"errant/internal/front/plain"
	"errant/puzzles"
	"errant/rules"
	"errant/tui"
)

func newPuzzlesCommand() *cobra.Command {
	var file string
	command := &cobra.Command{
		Use:   "puzzles [VARIANT]",
		Short: "Train with puzzles and lessons",
		Long: `Open the trainer: rated puzzles, themes, a daily puzzle, streaks, endgame drills
and lessons. With --file it sets the positions of a PGN file of your own, in
order, and finds a goal for each; VARIANT then says which game they are of.`,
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
				return practise(command, file, variant)
			case variant == nil:
				return converse(command, (*plain.Console).ChoosePuzzles, tui.WithTrainer(puzzles.Games()[0]))
			}
			return converse(command, func(c *plain.Console) error { return c.Puzzles(*variant) }, tui.WithTrainer(*variant))
		},
	}
	command.Flags().StringVar(&file, "file", "", "practise the positions of this PGN `FILE`")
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

func practise(command *cobra.Command, file string, variant *rules.Variant) error {
	own, err := readPuzzles(command, file, variant)
	if err != nil {
		return err
	}
	title := filepath.Base(file)
	if file == "-" {
		title = "Standard input"
		defer takeKeyboard(command)()
	}
	return converse(command, func(c *plain.Console) error { return c.PuzzleList(title, own) }, tui.WithPuzzles(title, own))
}

func readPuzzles(command *cobra.Command, file string, variant *rules.Variant) ([]puzzles.Puzzle, error) {
	if file == "-" {
		return puzzles.Read(command.InOrStdin(), variant)
	}
	opened, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	own, err := puzzles.Read(opened, variant)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return own, nil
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
					if err := encoder.Encode(puzzle); err != nil {
						return err
					}
				}
			}
			return out.Flush()
		},
	}
}
