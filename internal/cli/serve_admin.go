//go:build !windows

package cli

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"errant/play/club"
)

// withServerDatabase runs one of the host's commands on the server's database.
func withServerDatabase(run func(admin *club.Admin) error) error {
	admin, err := club.OpenAdmin(serverDir())
	if err != nil {
		return err
	}
	defer admin.Close()
	return run(admin)
}

func newBackupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the server's database to a new file",
		Long: `Write a consistent copy of the server's database to FILE, which must not exist.
The server may be running. The copy holds every code and hidden move, but not
the host key.`,
		Example: "  errant serve backup errant-$(date +%F).db",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if args[0] == "" {
				return usagef("backup needs the name of a file")
			}
			return withServerDatabase(func(admin *club.Admin) error { return admin.Backup(args[0]) })
		},
	}
}

func newServeExportCommand() *cobra.Command {
	var withCodes bool
	command := &cobra.Command{
		Use:   "export",
		Short: "Print every finished game on the server as PGN",
		Long: `Print every finished game as PGN, private ones included, in the order in which
they ended. The server may be running.`,
		Example:           "  errant serve export > games.pgn",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			out := bufio.NewWriter(command.OutOrStdout())
			err := withServerDatabase(func(admin *club.Admin) error { return admin.Export(out, withCodes) })
			flushErr := out.Flush()
			if err != nil {
				return err
			}
			return flushErr
		},
	}
	command.Flags().BoolVar(&withCodes, "codes", false, "add tags for each game's code and number, which strike needs")
	return command
}

func newStrikeCommand() *cobra.Command {
	var number int
	command := &cobra.Command{
		Use:   "strike CODE",
		Short: "Take a result out of the server's ratings",
		Long: `Take a game's result out of the ratings and scores, which are recomputed without
it. The game's record stays. The server may be running.`,
		Example: `  errant serve strike K7QM-2XWD
  errant serve strike K7QM-2XWD --game 2    # the first rematch`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("game") && number < 1 {
				return usagef("--game counts from 1")
			}
			return withServerDatabase(func(admin *club.Admin) error {
				struck, err := admin.Strike(args[0], number)
				if err != nil {
					return err
				}
				_, err = fmt.Fprintln(command.OutOrStdout(), "Struck", struck)
				return err
			})
		},
	}
	command.Flags().IntVar(&number, "game", club.OnlyGame, "strike game `N` of the code, if rematches gave it several results")
	return command
}
