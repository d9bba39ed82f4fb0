package cli

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"errant/rules"
	"errant/saves"
	"errant/saves/decode"
)

// readFlags are the flags that say how to read a record.
type readFlags struct{ variant, letters, encoding string }

func (f *readFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.variant, "variant", "", "the `game` that the file is of, whatever it says")
	_ = command.RegisterFlagCompletionFunc("variant", completeVariant)
	f.addWithoutVariant(command)
}

// addWithoutVariant leaves out --variant, for a command whose argument names the game.
func (f *readFlags) addWithoutVariant(command *cobra.Command) {
	command.Flags().StringVar(&f.letters, "letters", "", "Knightmate's `letters`: engine (K and M) or inventor (N and K)")
	command.Flags().StringVar(&f.encoding, "encoding", "", "the `name` of the file's encoding, as a web page would give it: windows-1251")
	_ = command.RegisterFlagCompletionFunc("letters", cobra.FixedCompletions([]string{"engine", "inventor"}, cobra.ShellCompDirectiveNoFileComp))
}

// options checks the flags, and returns them as options for the reader.
func (f *readFlags) options() (saves.ReadOptions, error) {
	options := saves.ReadOptions{Encoding: f.encoding}
	if _, err := decode.NewReaderOf(strings.NewReader(""), f.encoding); err != nil {
		return options, usageError{error: err}
	}
	if f.variant != "" {
		variant, err := variantArgument(f.variant)
		if err != nil {
			return options, err
		}
		options.Variant = &variant
	}
	if letters, ok := rules.ParseLetters(f.letters); ok {
		options.Letters = &letters
	} else if f.letters != "" {
		return options, usagef("--letters must be engine or inventor, not %q", f.letters)
	}
	return options, nil
}

// readGames reads a FILE argument, which may be - for standard input. The reader's
// notes on what it dropped or assumed go to standard error.
func readGames(command *cobra.Command, file string, options saves.ReadOptions) iter.Seq2[*saves.Record, error] {
	if file == "-" {
		return printingNotes(command, saves.Read(command.InOrStdin(), options))
	}
	return printingNotes(command, saves.ReadFile(file, options))
}

// printingNotes passes games on, and prints the reader's notes on each to standard error.
func printingNotes(command *cobra.Command, games iter.Seq2[*saves.Record, error]) iter.Seq2[*saves.Record, error] {
	number := 0
	return mapGames(games, func(record *saves.Record, err error) (*saves.Record, error) {
		number++
		subject := fmt.Sprintf("game %d", number)
		if running, ok := errors.AsType[*saves.RunningGameError](err); ok {
			printNotes(command, subject, running.Reading().Warnings)
		} else if err == nil {
			printNotes(command, subject, record.Reading.Warnings)
		}
		return record, err
	})
}

// mapGames passes each game of a file, or its error, through a function.
func mapGames(games iter.Seq2[*saves.Record, error], change func(*saves.Record, error) (*saves.Record, error)) iter.Seq2[*saves.Record, error] {
	return func(yield func(*saves.Record, error) bool) {
		for record, err := range games {
			if !yield(change(record, err)) {
				return
			}
		}
	}
}

// A sideFlag is the value of --as.
type sideFlag struct{ name string }

func (f *sideFlag) add(command *cobra.Command, usage string) {
	command.Flags().StringVar(&f.name, "as", "", usage)
	_ = command.RegisterFlagCompletionFunc("as", cobra.FixedCompletions([]string{"white", "black"}, cobra.ShellCompDirectiveNoFileComp))
}

// seat returns the seat that was asked for, or [rules.Public] without the flag.
func (f *sideFlag) seat() (rules.Seat, error) {
	switch strings.ToLower(f.name) {
	case "":
		return rules.Public, nil
	case "white":
		return rules.WhiteSeat, nil
	case "black":
		return rules.BlackSeat, nil
	}
	return rules.Public, usagef("--as must be white or black, not %q", f.name)
}

func printNotes(command *cobra.Command, subject string, notes []string) {
	for _, note := range notes {
		fmt.Fprintf(command.ErrOrStderr(), "errant: note on %s: %s\n", subject, note)
	}
}

// printedLetters returns the letters that --letters names, or else engine letters.
func printedLetters(options saves.ReadOptions) rules.Letters {
	if options.Letters == nil {
		return rules.EngineLetters
	}
	return *options.Letters
}

// useTerminalForInput makes the terminal the command's input, after a record has used
// up standard input, and returns the function that closes it. With no
// terminal it does nothing, and the screens will say that they need one.
func useTerminalForInput(command *cobra.Command) (release func()) {
	device := "/dev/tty"
	if runtime.GOOS == "windows" {
		device = "CONIN$"
	}
	keyboard, err := os.OpenFile(device, os.O_RDWR, 0)
	if err != nil {
		return func() {}
	}
	command.SetIn(keyboard)
	return func() { keyboard.Close() }
}
