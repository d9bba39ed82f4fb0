package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"errant/internal/play/rulebook"
)

func newRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules VARIANT",
		Short: "Print the rules of a game",
		Long: `Print the rules of a game as plain text, with diagrams. A paragraph marked
"Ruling" settles something that the inventor left open.`,
		Example:           "  errant rules knightmate\n  errant rules ghostrider | less",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeVariant,
		RunE: func(command *cobra.Command, args []string) error {
			variant, err := variantArgument(args[0])
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(command.OutOrStdout(), rulebook.Text(variant))
			return err
		},
	}
}
