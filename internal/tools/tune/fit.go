package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"errant/ai/eval"
)

type fitOptions struct {
	from                  string
	epochs                int
	rate, foresight, pull float64
}

func newFitCommand() *cobra.Command {
	var o fitOptions
	cmd := &cobra.Command{
		Use:   "fit GAME FILE...",
		Short: "Fit a game's weights to games of self-play, and print them",
		Args:  cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return o.run(args[0], args[1:], cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVar(&o.from, "from", "", "weights to start from, if not the built-in ones")
	cmd.Flags().IntVar(&o.epochs, "epochs", 12, "passes over the positions")
	cmd.Flags().Float64Var(&o.rate, "rate", 1.5, "first step size")
	cmd.Flags().Float64Var(&o.foresight, "foresight", 0.92, "0 fits the search's scores, and 1 the games' results")
	cmd.Flags().Float64Var(&o.pull, "pull", 0.0001, "how hard rare terms are drawn towards zero")
	return cmd
}

func (o *fitOptions) run(game string, files []string, out, log io.Writer) error {
	rules, weights, err := readWeights(game, o.from)
	if err != nil {
		return err
	}
	evaluator := eval.New(rules, weights)
	var examples []example
	err = readRecords(rules, files, func(r *record) {
		for _, s := range r.samples(o.foresight) {
			examples = append(examples, example{evaluator.Trace(&s.position), s.target})
		}
	})
	if err != nil {
		return err
	}
	if len(examples) < 100 {
		return errors.New("fitting needs at least 100 positions")
	}
	text, err := o.fit(vectorOf(weights), examples, log).rounded().MarshalText()
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}

// fit keeps the last games aside, to show whether it has learnt more than noise.
func (o *fitOptions) fit(weights *vector, examples []example, log io.Writer) *vector {
	split := len(examples) - len(examples)/25
	training, held := examples[:split], examples[split:]
	optimiser := adam{weights: weights, pull: pulls(o.pull / float64(split))}
	random := rand.New(rand.NewPCG(1, 1))
	fmt.Fprintf(log, "%d positions, held-out loss %.6f\n", len(examples), weights.loss(held))
	for epoch := range o.epochs {
		cooling := (1 + math.Cos(math.Pi*float64(epoch)/float64(o.epochs))) / 2
		optimiser.epoch(training, o.rate*cooling, random)
	}
	fmt.Fprintf(log, "fitted: loss %.6f, held-out loss %.6f\n", weights.loss(training[:len(held)]), weights.loss(held))
	return weights
}

// pulls leaves the pieces' values free, so that they carry what a piece is
// worth, and holds the big tables tightest, since they can fit mere noise.
func pulls(strength float64) *vector {
	var v vector
	for t := range v {
		pull := strength
		switch name, _ := eval.Term(t).Table(); name {
		case "material":
			pull = 0
		case "scale":
			pull /= 20
		case "placement", "mobility":
			pull *= 8
		case "near-own-royal", "near-foe-royal":
			pull *= 20
		}
		v[t] = [2]float64{pull, pull}
	}
	return &v
}
