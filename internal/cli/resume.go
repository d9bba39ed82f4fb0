package cli

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"errant/internal/plain"
	"errant/play/library"
	"errant/play/profile"
	"errant/saves"
	"errant/tui/ui"
)

func newResumeCommand() *cobra.Command {
	var reading readFlags
	command := &cobra.Command{
		Use:   "resume [FILE]",
		Short: "Continue the newest unfinished game, or the one in a file",
		Long: `Continue the unfinished game that was played last, or the one in FILE.

A file from outside the folder of saved games is left alone, and play goes on in
a new saved game. A game that another running copy is playing opens read-only.
A letter opens its game by post.`,
		Example: `  errant resume
  errant resume from-a-friend.pgn`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := reading.options()
			switch {
			case err != nil:
				return err
			case len(args) == 0:
				return resumeNewest(command)
			case args[0] == "-" || options != saves.ReadOptions{}:
				return resumeCopy(command, args[0], options)
			}
			return resumeGame(command, args[0])
		},
	}
	reading.add(command)
	addPlainFlag(command)
	return command
}

func resumeNewest(command *cobra.Command) error {
	games := library.New(profile.Load())
	newest, found, damaged := games.Newest()
	for _, err := range damaged {
		printError(command.ErrOrStderr(), fmt.Errorf("passed over %w", err))
	}
	byPost, warnings := games.ByPost()
	for _, warning := range warnings {
		fmt.Fprintln(command.ErrOrStderr(), "errant: warning:", warning)
	}
	for _, game := range byPost {
		if !found || game.Modified.After(newest.Modified) {
			newest, found = game.Summary, true
		}
	}
	if !found {
		return errors.New("there is no unfinished game to resume; start one with 'errant play VARIANT'")
	}
	return resumeGame(command, newest.Path)
}

// resumeCopy goes on, as a new game, from a record that needs help to be read.
func resumeCopy(command *cobra.Command, path string, options saves.ReadOptions) error {
	content, err := readIfStream(command, path)
	if err != nil {
		return err
	}
	source := library.Source{Path: path, Text: content, Options: options}
	if library.New(profile.Load()).IsLetter(source) {
		if path == "-" {
			defer useTerminalForInput(command)()
		}
		return runFrontEnd(command, func(c *plain.Console) error { return c.Receive(source) }, ui.OpenFile{Path: path, Text: content, Options: options})
	}
	if content != nil {
		path = "-"
		command.SetIn(bytes.NewReader(content))
	}
	var only *saves.Record
	for record, err := range readGames(command, path, options) {
		record, err = saves.AsReferee(record, err) // the game goes on
		switch {
		case only != nil:
			return saves.ErrSeveralGames
		case err != nil:
			return err
		case record.Game.Outcome().Over():
			return saves.ErrFinished
		}
		only = record
	}
	sameVariant := options.Variant == nil || only.HasSecrets()
	if path != "-" && only.Reading.Saved && sameVariant && options.Encoding == "" {
		return resumeGame(command, path) // a saved game is read in its own letters
	}
	if path == "-" {
		defer useTerminalForInput(command)()
	}
	return startGame(command, only)
}
