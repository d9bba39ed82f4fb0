package cli

import (
	"iter"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"errant/rules"
	"errant/saves"
)

// readFlags are the flags that say how to read a record.
type readFlags struct{ variant, letters string }

func (f *readFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.variant, "variant", "", "the `game` that the record is of, whatever it says")
	command.Flags().StringVar(&f.letters, "letters", "", "Knightmate's `letters`: engine (K and M) or inventor (N and K)")
	_ = command.RegisterFlagCompletionFunc("variant", completeVariant)
	_ = command.RegisterFlagCompletionFunc("letters", cobra.FixedCompletions([]string{"engine", "inventor"}, cobra.ShellCompDirectiveNoFileComp))
}

func (f *readFlags) options() (saves.ReadOptions, error) {
	var options saves.ReadOptions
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

// readGames reads a FILE argument, which may be - for standard input.
func readGames(command *cobra.Command, file string, options saves.ReadOptions) iter.Seq2[*saves.Record, error] {
	if file == "-" {
		return saves.Read(command.InOrStdin(), options)
	}
	return saves.ReadFile(file, options)
}

// takeKeyboard gives the command its terminal for input, once a record has used
// up standard input, and returns the function that lets go of it. With no
// terminal it does nothing, and the screens will say that they need one.
func takeKeyboard(command *cobra.Command) (release func()) {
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
