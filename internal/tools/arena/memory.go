package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"errant/ai"
	"errant/ai/endgame"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

func newMemoryCommand() *cobra.Command {
	var turns int
	cmd := &cobra.Command{
		Use:   "memory VARIANT",
		Short: "Play the top level on all cores against hints, and print its memory and longest move",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			variant, err := rules.ParseVariant(args[0])
			if err != nil {
				return err
			}
			if variant == rules.Knightmate {
				buildEndgames()
			}
			longest, err := playAgainstHints(cmd, variant, turns)
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			fmt.Fprintf(cmd.OutOrStdout(), "%v: %d MB taken from the system; the longest move took %.2f s\n", variant, memory.Sys>>20, longest.Seconds())
			return err
		},
	}
	cmd.Flags().IntVar(&turns, "turns", 20, "turns to play, counting both sides'")
	return cmd
}

func playAgainstHints(cmd *cobra.Command, variant rules.Variant, turns int) (longest time.Duration, err error) {
	player := ai.New(ai.Options{Level: ai.MaxLevel})
	g, err := rules.NewGame(variant.Start())
	for err == nil && g.Len() < turns && !g.Outcome().Over() {
		var action rules.Action
		view, started := g.View(rules.SeatOf(g.ToAct())), time.Now()
		if g.ToAct() == rules.White {
			action, err = ai.Hint(cmd.Context(), view)
		} else {
			action, err = player.Choose(cmd.Context(), view, search.Clock{})
		}
		if longest = max(longest, time.Since(started)); err == nil {
			err = g.Apply(action)
		}
	}
	return longest, err
}

// buildEndgames fills every large table that the top level can ask for.
func buildEndgames() {
	const pieces = "MBR"
	for i, first := range pieces {
		for _, second := range pieces[i:] {
			if p, err := board.ParseFEN(board.Knightmate, fmt.Sprintf("7k/8/8/8/8/8/8/1%c%cK4 w", first, second)); err == nil {
				endgame.Solve(&p)
			}
		}
	}
}
