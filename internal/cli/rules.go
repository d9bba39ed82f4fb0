package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"errant/play/rulebook"
)

func newRulesCommand() *cobra.Command {
	var openings bool
	command := &cobra.Command{
		Use:   "rules VARIANT",
		Short: "Print the rules of a game",
		Long: `Print the rules of a game as plain text, with diagrams. A paragraph marked
"Ruling" settles something that the inventor left open.`,
		Example:           "  errant rules knightmate\n  errant rules ghostrider | less\n  errant rules peaceful --openings",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeVariant,
		RunE: func(command *cobra.Command, args []string) error {
			variant, err := variantArgument(args[0])
			if err != nil {
				return err
			}
			page := rulebook.Page(variant)
			if openings {
				page = rulebook.Openings(variant)
				if page == nil {
					return usagef("%s has no opening book, and so no page on how to open", variant.Title())
				}
			}
			_, err = fmt.Fprint(command.OutOrStdout(), rulebook.Text(page))
			return err
		},
	}
	command.Flags().BoolVar(&openings, "openings", false, "print how to open the game, by the program's analysis, instead")
	return command
}
