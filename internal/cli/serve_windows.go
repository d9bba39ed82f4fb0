package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

// newServeCommand keeps the server, and its libraries, out of Windows builds.
func newServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "serve",
		Hidden:             true,
		DisableFlagParsing: true,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("the Windows build cannot host games: run the Linux build, for example under WSL")
		},
	}
}
