// Package cli is errant's command line, with a file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"errant/internal/plain"
	"errant/internal/uci"
	"errant/rules/text"
)

// The exit codes.
const (
	exitOK       = 0
	exitBadInput = 1
	exitBadUsage = 2
)

// Run carries out a command line and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := false
	trackStart(root, &started)

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitOK
	}
	printError(stderr, err)
	if _, usage := errors.AsType[usageError](err); usage || !started {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return exitBadUsage
	}
	return exitBadInput
}

// printError prints an error without the control characters that it may have taken
// from an argument or a file, which the terminal would obey.
func printError(stderr io.Writer, err error) {
	fmt.Fprintln(stderr, "errant:", text.Block(err.Error()))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "errant",
		Short: "Three chess variants that reinvent the knight",
		Long:  "errant plays chess variants in the terminal. With no command it opens the menu,\nor acts as an engine if it is sent uci through a pipe.\n\nA VARIANT is one of:" + variantList(),
		Example: `  errant
  errant play knightmate --level 2
  errant play ghostrider --vs human --clock 10+5
  errant puzzles peaceful`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          openMenu,
	}
	addPlainFlag(root)
	for _, newCommand := range []func() *cobra.Command{
		newPlayCommand,
		newResumeCommand,
		newOpenCommand,
		newPostCommand,
		newOpeningsCommand,
		newRulesCommand,
		newPerftCommand,
		newReplayCommand,
		newBestCommand,
		newReviewCommand,
		newExportCommand,
		newUCICommand,
		newSolveCommand,
		newPuzzlesCommand,
		newStatsCommand,
		newServeCommand,
		newManCommand,
	} {
		root.AddCommand(newCommand())
	}
	return root
}

// openMenu runs errant with no command.
func openMenu(command *cobra.Command, _ []string) error {
	if in, asked := askedForUCI(command); asked {
		return uci.Serve(command.Context(), in, command.OutOrStdout())
	}
	return runFrontEnd(command, (*plain.Console).Menu, nil)
}

// trackStart makes a command and its children set *started when they begin to run. Cobra
// has no type for its own usage errors, but they are the errors that come before that.
func trackStart(command *cobra.Command, started *bool) {
	if run := command.RunE; run != nil {
		command.RunE = func(command *cobra.Command, args []string) error {
			*started = true
			return run(command, args)
		}
	}
	for _, child := range command.Commands() {
		trackStart(child, started)
	}
}

// usageError is an error in the command line itself, not in a file or position.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{error: fmt.Errorf(format, args...)} }
