package cli

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"errant/internal/plain"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
)

func addPlainFlag(command *cobra.Command) {
	command.Flags().Bool("plain", false, "talk in lines of words, for screen readers, dumb terminals and pipes")
}

// runFrontEnd runs the dialogue of plain mode if --plain asks for it, and otherwise shows the screens.
func runFrontEnd(command *cobra.Command, dialogue func(*plain.Console) error, start ui.Route) error {
	if wanted, _ := command.Flags().GetBool("plain"); !wanted { // it fails only for a flag that does not exist
		return runScreens(command, start)
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	keyboard, isFile := command.InOrStdin().(*os.File)
	options := plain.Options{
		In: command.InOrStdin(), Out: command.OutOrStdout(), Live: isFile && term.IsTerminal(int(keyboard.Fd())),
		Profile: profile.Load(),
	}
	if letters, given := givenLetters(command); given {
		options.Settings.Letters = letters.String()
	}
	return plain.Run(ctx, options, dialogue)
}

// givenLetters returns the letters that the command's --letters names, if it has that flag.
func givenLetters(command *cobra.Command) (rules.Letters, bool) {
	name, _ := command.Flags().GetString("letters") // without the flag it is empty
	return rules.ParseLetters(name)
}

// startGame plays a record as a new saved game.
func startGame(command *cobra.Command, record *saves.Record) error {
	match := matchup.MatchOf(record, nil)
	return runFrontEnd(command, func(c *plain.Console) error { return c.Play(match) }, ui.Play{Match: match})
}

// resumeGame goes on with the game in a file.
func resumeGame(command *cobra.Command, path string) error {
	return runFrontEnd(command, func(c *plain.Console) error { return c.Resume(path) }, ui.Resume{Path: path})
}
