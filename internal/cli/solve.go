package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"errant/ai/solver"
	"errant/play/career"
	"errant/play/profile"
	"errant/rules"
	"errant/saves"
)

// mostSolveTurns is the longest mate without captures that the fifty-move rule allows.
const mostSolveTurns = 50

func newSolveCommand() *cobra.Command {
	var most int
	var all bool
	command := &cobra.Command{
		Use:   "solve VARIANT --fen FEN",
		Short: "Find the shortest forced mate",
		Long: `Solve prints "mate N: LINE" for the shortest mate that the side to move can force,
or "no mate within N". N counts that side's turns, and the line has the longest
defence. In Ghostrider the mate must work although the enemy's ghosts vanish when
they move, and however well the enemy guesses.

With --all there is such a line for every key, so a sound problem has just one.

Each further turn takes many times as long. Without --max the search goes to 5
turns, or to 3 in Peaceful Knights and Ghostrider. Knightmate's pawnless
endings of one or two pieces against a lone royal knight are solved to the end.`,
		Example: `  errant solve knightmate --fen "8/8/8/3k4/8/8/8/Q6K w"
  errant solve peaceful --fen "r1bqk1Nr/pppp1pQp/8/4n1B1/3b4/4n3/PPP2PPP/R3KBNR w" --max 3`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeVariant,
		RunE: func(command *cobra.Command, args []string) error {
			variant, err := variantArgument(args[0])
			switch {
			case err != nil:
				return err
			case !command.Flags().Changed("fen"):
				return usagef("solve needs a position: give one with --fen")
			case command.Flags().Changed("max") && (most < 1 || most > mostSolveTurns):
				return usagef("--max must be between 1 and %d", mostSolveTurns)
			}
			game, err := gameFromFENFlag(command, variant)
			if err != nil {
				return err
			}
			if most == 0 {
				most = solver.PracticalMateLength(game)
			}
			noteAnalysis(command, career.NewAnalysisLog(profile.Load()), saves.NewRecord(game))
			return solve(command, game, most, all)
		},
	}
	command.Flags().String("fen", "", "the position to solve, as a `FEN`")
	command.Flags().IntVar(&most, "max", 0, "look for a mate in at most `N` turns")
	command.Flags().BoolVar(&all, "all", false, "print a line for each first turn that mates in the fewest turns")
	return command
}

func solve(command *cobra.Command, game *rules.Game, most int, all bool) error {
	budget := solver.NewBudget(command.Context(), 0)
	task, found := solver.NewTask(game, solver.Mate, most).Shortest(budget)
	var lines [][]rules.Action
	if found && all {
		lines = task.KeyLines(budget)
	} else if found {
		lines = append(lines, task.Line(budget))
	}
	if err := budget.Err(); err != nil {
		return err
	}
	var answer strings.Builder
	if !found {
		fmt.Fprintf(&answer, "no mate within %d\n", most)
	}
	for _, line := range lines {
		fmt.Fprintf(&answer, "mate %d: %s\n", task.Turns(), strings.Join(task.Write(line), " "))
	}
	_, err := fmt.Fprint(command.OutOrStdout(), answer.String())
	return err
}
