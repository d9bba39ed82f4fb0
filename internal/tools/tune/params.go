package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"errant/ai/search"
	"errant/internal/tools/selfplay"
	"errant/rules/board"
)

type paramOptions struct {
	pairs, nodes int
	rate         float64
	seed         uint64
}

func newParamsCommand() *cobra.Command {
	var o paramOptions
	cmd := &cobra.Command{
		Use:   "params VARIANT",
		Short: "Tune the search's parameters by self-play, and print them as it goes",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return o.run(cmd.Context(), args[0], cmd.OutOrStdout())
		},
	}
	cmd.Flags().IntVar(&o.pairs, "pairs", 2000, "pairs of games")
	cmd.Flags().IntVar(&o.nodes, "nodes", 3000, "nodes for a move, after which it goes no deeper")
	cmd.Flags().Float64Var(&o.rate, "rate", 0.015, "share of its step that a parameter moves by, for each point of a pair")
	cmd.Flags().Uint64Var(&o.seed, "seed", 1, "seed for the openings and the perturbations")
	return cmd
}

func (o *paramOptions) run(ctx context.Context, variantName string, out io.Writer) error {
	const reportEvery = 250
	variant, movement, err := selfplay.ParseVariant(variantName)
	if err != nil {
		return err
	}
	config := search.Strongest(movement)
	first, second := search.New(config), search.New(config)
	tuner := newSPSA(config.Params, movement)
	random := rand.New(rand.NewPCG(o.seed, 0))
	for pair := 1; pair <= o.pairs; pair++ {
		start, err := randomStart(variant, random)
		if err != nil {
			return err
		}
		annealing := 1.5 - float64(pair)/float64(o.pairs)
		tuner.iterate(o.rate*annealing, random, func(firstParams, secondParams *search.Params) float64 {
			first.SetParams(firstParams)
			second.SetParams(secondParams)
			firstAsWhite := playGame(ctx, start, [2]*search.Searcher{first, second}, o.nodes)
			secondAsWhite := playGame(ctx, start, [2]*search.Searcher{second, first}, o.nodes)
			return firstAsWhite.whitePoints - secondAsWhite.whitePoints
		})
		if pair%reportEvery == 0 || pair == o.pairs {
			fmt.Fprintf(out, "after %d pairs: %v\n", pair, tuner.perturbed(0))
		}
	}
	return nil
}

// An spsa tunes all the parameters at once, by simultaneous perturbation stochastic
// approximation (Spall). It moves each one step up or down at random, plays that against
// the opposite perturbation, and shifts the values towards the winner.
type spsa struct {
	values       [len(search.Params{})]float64
	perturbation [len(search.Params{})]float64 // zero for a parameter that has no effect
}

func newSPSA(start *search.Params, rules board.Rules) *spsa {
	var s spsa
	for i, value := range start {
		s.values[i] = float64(value)
		if search.Param(i).AppliesTo(rules) {
			s.perturbation[i] = float64(search.Param(i).Step())
		}
	}
	return &s
}

// iterate tries one random perturbation. Play returns the lead of its first parameters over its second.
func (s *spsa) iterate(rate float64, random *rand.Rand, play func(first, second *search.Params) float64) {
	for i := range s.perturbation {
		if random.IntN(2) == 1 {
			s.perturbation[i] = -s.perturbation[i]
		}
	}
	lead := play(s.perturbed(1), s.perturbed(-1))
	for i, change := range s.perturbation {
		s.values[i] = max(s.values[i]+rate*lead*change, float64(search.Param(i).Minimum()))
	}
}

// perturbed returns the values plus a multiple of the perturbation, rounded.
func (s *spsa) perturbed(multiple float64) *search.Params {
	var params search.Params
	for i, value := range s.values {
		params[i] = max(int(math.Round(value+multiple*s.perturbation[i])), search.Param(i).Minimum())
	}
	return &params
}
