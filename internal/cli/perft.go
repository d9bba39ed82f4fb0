package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"errant/rules"
	"errant/rules/board"
)

const maxPerftDepth = 20

func newPerftCommand() *cobra.Command {
	var divide bool
	command := &cobra.Command{
		Use:   "perft VARIANT DEPTH",
		Short: "Count the sequences of turns from a position",
		Long: `Count the sequences of DEPTH turns, on one thread and with no cache. The last
line is the number alone. In peaceful-event the event is never started, and
Ghostrider has no perft.`,
		Example:           "  errant perft knightmate 6\n  errant perft peaceful 2 --divide",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeVariant,
		RunE: func(command *cobra.Command, args []string) error {
			variant, err := variantArgument(args[0])
			if err != nil {
				return err
			}
			if variant.Hidden() {
				return usagef("%s has no perft, because its players cannot see all the moves", variant.Title())
			}
			depth, err := strconv.Atoi(args[1])
			if err != nil || depth < 0 || depth > maxPerftDepth {
				return usagef("the depth is %q, and must be a number from 0 to %d", args[1], maxPerftDepth)
			}
			game, err := gameFromFENFlag(command, variant)
			if err != nil {
				return err
			}
			position := game.View(rules.Public).Position()
			if divide && depth > 0 && position.Status() == board.Playing {
				var total uint64
				for turn, count := range position.Divide(depth) {
					fmt.Fprintf(command.OutOrStdout(), "%s: %d\n", turn, count)
					total += count
				}
				_, err = fmt.Fprintf(command.OutOrStdout(), "\n%d\n", total)
				return err
			}
			_, err = fmt.Fprintln(command.OutOrStdout(), position.Perft(depth))
			return err
		},
	}
	addFENFlag(command)
	command.Flags().BoolVar(&divide, "divide", false, "also print the count after each first turn")
	return command
}
