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
	command := &cobra.Command{
		Use:   "solve VARIANT --fen FEN",
		Short: "Find the shortest forced mate",
		Long: `Solve prints "mate N: LINE" for the shortest mate that the side to move can force,
or "no mate within N". N counts that side's turns, and the line has the longest
defence. In Ghostrider the mate must work although the enemy's ghosts vanish when
they move, and however well the enemy guesses.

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
			return solve(command, game, most)
		},
	}
	command.Flags().String("fen", "", "the position to solve, as a `FEN`")
	command.Flags().IntVar(&most, "max", 0, "look for a mate in at most `N` turns")
	return command
}

func solve(command *cobra.Command, game *rules.Game, most int) error {
	budget := solver.NewBudget(command.Context(), 0)
	answer := fmt.Sprintf("no mate within %d", most)
	if task, found := solver.NewTask(game, solver.Mate, most).Shortest(budget); found {
		answer = fmt.Sprintf("mate %d: %s", task.Turns(), strings.Join(task.Write(task.Line(budget)), " "))
	}
	if err := budget.Err(); err != nil {
		return err
	}
	_, err := fmt.Fprintln(command.OutOrStdout(), answer)
	return err
}
