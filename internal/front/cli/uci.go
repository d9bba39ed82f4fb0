package cli

import (
	"github.com/spf13/cobra"

	"errant/internal/front/uci"
)

func newUCICommand() *cobra.Command {
	return &cobra.Command{
		Use:   "uci",
		Short: "Act as an engine for another program",
		Long: `Speaks the Universal Chess Interface on standard input and output, at full
strength. The option UCI_Variant chooses knightmate, peaceful or chess; Hash and
Threads are the others. A peaceful turn is written g1f3,e2e4, and a promotion to
a commoner a7a8m.`,
		Example:           `  printf 'setoption name UCI_Variant value knightmate\ngo depth 12\n' | errant uci`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return uci.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}
