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

type marginOptions struct {
	pairs, nodes int
	rate         float64
	seed         uint64
}

func newMarginsCommand() *cobra.Command {
	var o marginOptions
	cmd := &cobra.Command{
		Use:   "margins GAME",
		Short: "Tune the margins of a game's search by self-play, and print them as it goes",
		Args:  cobra.ExactArgs(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0], cmd.OutOrStdout()) },
	}
	cmd.Flags().IntVar(&o.pairs, "pairs", 2000, "pairs of games")
	cmd.Flags().IntVar(&o.nodes, "nodes", 3000, "nodes for a move, after which it goes no deeper")
	cmd.Flags().Float64Var(&o.rate, "rate", 0.015, "share of its nudge that a margin moves by, for each point of a pair")
	cmd.Flags().Uint64Var(&o.seed, "seed", 1, "seed for the openings and the nudges")
	return cmd
}

func (o *marginOptions) run(ctx context.Context, game string, out io.Writer) error {
	const reportEvery = 250
	variant, movement, err := selfplay.ParseVariant(game)
	if err != nil {
		return err
	}
	config, random := search.Strongest(movement), rand.New(rand.NewPCG(o.seed, 0))
	up, down, tuner := search.New(config), search.New(config), newSPSA(config.Params, movement)
	for pair := 1; pair <= o.pairs; pair++ {
		start, err := opening(variant, random)
		if err != nil {
			return err
		}
		cooling := 1.5 - float64(pair)/float64(o.pairs)
		tuner.step(o.rate*cooling, random, func(raised, lowered *search.Params) float64 {
			up.SetParams(raised)
			down.SetParams(lowered)
			return playGame(ctx, start, [2]*search.Searcher{up, down}, o.nodes).points -
				playGame(ctx, start, [2]*search.Searcher{down, up}, o.nodes).points
		})
		if pair%reportEvery == 0 || pair == o.pairs {
			fmt.Fprintf(out, "after %d pairs: %v\n", pair, tuner.nudged(0))
		}
	}
	return nil
}

// An spsa tunes all margins at once, by Spall's simultaneous perturbation: it nudges
// each up or down at random, plays that against its opposite, and leans to the winner.
type spsa struct {
	values, nudges [len(search.Params{})]float64
}

func newSPSA(start *search.Params, rules board.Rules) *spsa {
	var s spsa
	for i, value := range start {
		if s.values[i] = float64(value); search.Param(i).AppliesTo(rules) {
			s.nudges[i] = float64(search.Param(i).Step())
		}
	}
	return &s
}

// step makes one trial. Play says by how many points its first margins win.
func (s *spsa) step(rate float64, random *rand.Rand, play func(first, second *search.Params) float64) {
	for i := range s.nudges {
		s.nudges[i] *= float64(1 - 2*random.IntN(2))
	}
	lead := play(s.nudged(1), s.nudged(-1))
	for i, nudge := range s.nudges {
		s.values[i] = max(s.values[i]+rate*lead*nudge, float64(search.Param(i).Minimum()))
	}
}

func (s *spsa) nudged(times float64) *search.Params {
	var margins search.Params
	for i, value := range s.values {
		margins[i] = max(int(math.Round(value+times*s.nudges[i])), search.Param(i).Minimum())
	}
	return &margins
}
