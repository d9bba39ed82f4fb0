package cli

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"errant/internal/uci"
)

func newUCICommand() *cobra.Command {
	return &cobra.Command{
		Use:   "uci",
		Short: "Act as an engine for another program",
		Long: `Speaks the Universal Chess Interface on standard input and output, at full
strength. The option UCI_Variant chooses knightmate, peaceful or chess; Hash,
Threads, MultiPV and Ponder are the others. A peaceful turn is written g1f3,e2e4,
and a promotion to a commoner a7a8m.

An interface that cannot pass the word uci may run errant alone. XBoard needs
Debian's uci2wb, as in the second example: its own UCI route plays orthodox chess.`,
		Example: `  printf 'setoption name UCI_Variant value knightmate\ngo depth 12\n' | errant uci
  xboard -variant knightmate -fcp "uci2wb 'errant uci'"`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return uci.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}

// askedForUCI reports whether a chess interface has run errant with no arguments,
// and if so returns all its input. It reads nothing from a terminal.
func askedForUCI(command *cobra.Command) (io.Reader, bool) {
	file, isFile := command.InOrStdin().(*os.File)
	if command.Flags().NFlag() > 0 || isFile && term.IsTerminal(int(file.Fd())) {
		return nil, false
	}
	in := bufio.NewReader(command.InOrStdin())
	first, _ := in.ReadSlice('\n') // After an error, use as much of the line as was read.
	if string(bytes.TrimSpace(first)) != "uci" {
		return nil, false
	}
	return io.MultiReader(strings.NewReader("uci\n"), in), true
}
