package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"errant/rules"
)

// variantArgument reads a VARIANT from the command line.
func variantArgument(name string) (rules.Variant, error) {
	variant, err := rules.ParseVariant(name)
	if err != nil {
		return variant, usageError{error: err}
	}
	return variant, nil
}

// variantList returns a line for each variant, with its name and its goal.
func variantList() (list string) {
	for _, variant := range rules.Variants() {
		list += fmt.Sprintf("\n  %-15s %s", variant, variant.Goal())
	}
	return list
}

// completeVariant completes a first argument that is a VARIANT.
func completeVariant(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	if len(args) == 0 {
		for _, variant := range rules.Variants() {
			names = append(names, cobra.CompletionWithDesc(variant.String(), variant.Title()))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// addFENFlag adds the flag that gameFromFENFlag reads.
func addFENFlag(command *cobra.Command) {
	command.Flags().String("fen", "", "start from this position, given as a `FEN`")
}

// gameFromFENFlag starts a game from --fen, or without it from the usual start.
func gameFromFENFlag(command *cobra.Command, variant rules.Variant) (*rules.Game, error) {
	flag := command.Flags().Lookup("fen")
	if !flag.Changed {
		return rules.NewGame(variant.Start())
	}
	setup, warnings, err := rules.ReadFEN(variant, flag.Value.String())
	if err != nil {
		return nil, fmt.Errorf("--fen: %w", err)
	}
	printNotes(command, "--fen", warnings)
	game, err := rules.NewGame(setup)
	if err != nil {
		return nil, fmt.Errorf("--fen: %w", err)
	}
	return game, nil
}
