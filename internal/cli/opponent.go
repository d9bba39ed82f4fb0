package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"errant/ai"
)

// addOpponentFlag adds --opponent to a command that has --level.
func addOpponentFlag(command *cobra.Command, opponent *ai.Opponent) {
	command.Flags().Func("opponent", "the computer's character, by `NAME`, in place of a level", func(name string) (err error) {
		*opponent, err = ai.ParseOpponent(name)
		return err
	})
	command.MarkFlagsMutuallyExclusive("level", "opponent")
	// It fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc("opponent", func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
		for _, o := range ai.Opponents() {
			names = append(names, cobra.CompletionWithDesc(strings.ToLower(string(o)), o.Description()))
		}
		return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	})
}
