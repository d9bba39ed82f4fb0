package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"errant/play/letters"
	"errant/play/library"
	"errant/play/profile"
	"errant/rules/text"
	"errant/saves"
)

// postFlags are the flags of "errant post". Most are fields of the request itself.
type postFlags struct {
	reading readFlags
	letters.Request
}

func newPostCommand() *cobra.Command {
	var f postFlags
	command := &cobra.Command{
		Use:   "post [FILE]",
		Short: "Play a game by letter",
		Long: `Make a move in a game by post, and print the letter to send. FILE is the letter
that you received, as it came, or - for standard input. With no FILE, --move begins
a game as White, and with no flags either your games by post are listed.

A whole letter, or a reply that is nothing but a move, is taken at once. Any other
reply is printed for you to read: give its meaning with --reply. A letter that differs
from your copy is refused. One that is old, repeated or your own changes nothing.
Unless the reply is taken, no letter is printed and the exit code is 1.

In Knightmate, K can be the royal knight or the commoner. Where both can make a
move, write it in coordinates or give --letters.`,
		Example: `  errant post --variant knightmate --move e4 > letter.pgn
  errant post reply.txt --move Mf3 --message "Your move!"
  errant post reply.txt --accept
  errant post --game k3x6f2ab --reply e5 --move d4 --draw`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.Move, "move", "", "your `TURN`, such as e4 or Nf3,e4")
	flags.StringVar(&f.Message, "message", "", "a `TEXT` to go with it")
	flags.BoolVar(&f.Draw, "draw", false, "offer a draw with your move")
	flags.BoolVar(&f.Accept, "accept", false, "accept the draw that is on offer")
	flags.BoolVar(&f.Resign, "resign", false, "give up")
	flags.StringVar(&f.ID, "game", "", "the game's `ID`, if no letter gives it; by itself, print your last letter again")
	flags.StringVar(&f.Reply, "reply", "", "the friend's `TURN`, if no whole letter has it; or \"TURN draw\", accept or resign")
	f.reading.add(command)
	flags.Lookup("variant").Usage = "the `game` to begin; by default the first in which the move is legal"
	command.MarkFlagsMutuallyExclusive("move", "accept", "resign")
	command.MarkFlagsMutuallyExclusive("draw", "accept", "resign")
	return command
}

func (f *postFlags) run(command *cobra.Command, args []string) error {
	options, err := f.reading.options()
	if err != nil {
		return err
	}
	if options.Variant != nil {
		if err := letters.Check(*options.Variant); err != nil {
			return err
		}
	}
	box := letters.NewBox(profile.Load())
	f.Variant = options.Variant
	f.PieceLetters = options.Letters
	switch {
	case len(args) > 0:
		f.Mail, err = readMail(command, args[0], options)
		if err != nil {
			return err
		}
	case f.ID != "": // the game is named, and there is no mail to read
	case command.Flags().NFlag() == 0:
		listByPost(command, box)
		return nil
	case f.Move == "" || f.Reply != "":
		return usagef("give the letter's FILE or --game, or begin a game with --move")
	}
	report, err := box.Handle(f.Request, func(letter string) error {
		_, err := io.WriteString(command.OutOrStdout(), letter)
		return err
	})
	for _, line := range report {
		fmt.Fprintln(command.ErrOrStderr(), text.Line(line))
	}
	return err
}

// readMail reads the FILE argument, which may be - for standard input.
func readMail(command *cobra.Command, path string, options saves.ReadOptions) (*letters.Mail, error) {
	if path == "-" {
		return letters.ReadMail(command.InOrStdin(), options.Encoding)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.New(text.Line(err.Error()))
	}
	defer file.Close()
	return letters.ReadMail(file, options.Encoding)
}

// listByPost prints a line for each current game, and warns of damaged or duplicate files.
func listByPost(command *cobra.Command, box *letters.Box) {
	games, warnings := box.Current()
	for _, warning := range warnings {
		fmt.Fprintln(command.ErrOrStderr(), "errant: warning:", text.Line(warning.Error()))
	}
	for _, game := range games {
		fmt.Fprintf(command.OutOrStdout(), "%s\t%s\t%s\t%s\t%s\n", game.ID, game.Status, game.Variant, library.Progress(game.Summary), library.Players(game.Players))
	}
}
