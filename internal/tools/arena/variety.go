package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errant/ai/search"
	"errant/rules"
)

func newVarietyCommand() *cobra.Command {
	c := conditions{variant: rules.Ghostrider}
	var seeds int
	var firstSeed uint64
	var replies []string
	cmd := &cobra.Command{
		Use:   "variety PLAYER",
		Short: "Count a Ghostrider player's distinct first three moves as White",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := newPlayer(args[0], c)
			if err != nil {
				return err
			}
			defer closePlayer(p)
			counts := map[string]int{}
			for i := range seeds {
				line, err := openingLine(cmd.Context(), p, firstSeed<<32+uint64(i), replies)
				if err != nil {
					return err
				}
				counts[line]++
			}
			for _, line := range slices.Sorted(maps.Keys(counts)) {
				fmt.Fprintf(cmd.OutOrStdout(), "%3d %s\n", counts[line], line)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s, %s: %d distinct openings in %d seeds\n", args[0], c.limitText(), len(counts), seeds)
			return nil
		},
	}
	cmd.Flags().IntVar(&seeds, "seeds", 32, "number of games")
	cmd.Flags().Uint64Var(&firstSeed, "seed", 1, "seed for the player")
	cmd.Flags().StringSliceVar(&replies, "replies", []string{"g8f6", "b8c6"}, "Black's moves")
	c.addLimitFlags(cmd)
	return cmd
}

// openingLine returns the first three moves that a player makes as White, without its
// refused attempts. Black's replies are fixed, so that all the variety is White's.
func openingLine(ctx context.Context, p player, seed uint64, replies []string) (string, error) {
	const length = 3
	g, err := rules.NewGame(rules.Ghostrider.Start())
	if err != nil {
		return "", err
	}
	if err := p.NewGame(seed); err != nil {
		return "", err
	}
	var moves []string
	for len(moves) < length && !g.Outcome().Over() {
		if g.ToAct() == rules.Black {
			if err := g.Apply(fixedReply(g.View(rules.BlackSeat), replies)); err != nil {
				return "", err
			}
			continue
		}
		answer, err := p.Act(ctx, g, search.Clock{})
		if err != nil {
			return "", err
		}
		if err := g.Apply(answer.action); err != nil {
			return "", err
		}
		if last := g.Entry(g.Len() - 1); last.Action.Kind == rules.Play && last.Fate != rules.Refused {
			moves = append(moves, last.Text)
		}
	}
	return strings.Join(moves, " "), nil
}

// fixedReply never blocks. It returns the first of the replies that is legal, or else any move.
func fixedReply(v *rules.View, replies []string) rules.Action {
	for _, text := range append([]string{"allow"}, replies...) {
		if action, err := v.Parse(text, rules.EngineLetters); err == nil {
			return action
		}
	}
	return v.Choices()[0]
}
