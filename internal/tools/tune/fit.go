package main

import (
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
	rate, lambda, penalty float64
}

func newFitCommand() *cobra.Command {
	var o fitOptions
	cmd := &cobra.Command{
		Use:   "fit VARIANT FILE...",
		Short: "Fit the evaluation's weights to games of self-play, and print them",
		Args:  cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return o.run(args[0], args[1:], cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVar(&o.from, "from", "", "weights to start from, if not the built-in ones")
	cmd.Flags().IntVar(&o.epochs, "epochs", 12, "passes over the positions")
	cmd.Flags().Float64Var(&o.rate, "rate", 1.5, "initial learning rate")
	cmd.Flags().Float64Var(&o.lambda, "lambda", 0.92, "0 fits the search's scores, and 1 the games' results")
	cmd.Flags().Float64Var(&o.penalty, "penalty", 0.0001, "L2 penalty, which draws rare terms towards zero")
	return cmd
}

func (o *fitOptions) run(variantName string, files []string, out, log io.Writer) error {
	rules, weights, err := readWeights(variantName, o.from)
	if err != nil {
		return err
	}
	evaluator := eval.New(rules, weights)
	var examples []example
	err = forEachRecord(rules, files, func(r *record) {
		for _, s := range r.samples(o.lambda) {
			examples = append(examples, example{trace: evaluator.Trace(&s.position), target: s.target})
		}
	})
	if err != nil {
		return err
	}
	if len(examples) < minPositions {
		return fmt.Errorf("fitting needs at least %d positions", minPositions)
	}
	fitted := vectorOf(weights)
	o.fit(fitted, examples, log)
	text, err := fitted.rounded().MarshalText()
	if err != nil {
		return err
	}
	_, err = out.Write(text)
	return err
}

// fit improves the weights in place. It holds out the last 4% of the examples, and logs the
// loss on those to show whether it has learnt more than noise.
func (o *fitOptions) fit(weights *vector, examples []example, log io.Writer) {
	split := len(examples) - len(examples)/25
	training, heldOut := examples[:split], examples[split:]
	optimiser := adam{weights: weights, penalties: penaltiesByTerm(o.penalty / float64(split))}
	random := rand.New(rand.NewPCG(1, 1))
	fmt.Fprintf(log, "%d positions, held-out loss %.6f\n", len(examples), weights.loss(heldOut))
	for epoch := range o.epochs {
		annealing := (1 + math.Cos(math.Pi*float64(epoch)/float64(o.epochs))) / 2
		optimiser.epoch(training, o.rate*annealing, random)
	}
	fmt.Fprintf(log, "fitted: loss %.6f, held-out loss %.6f\n", weights.loss(training[:len(heldOut)]), weights.loss(heldOut))
}

// penaltiesByTerm returns each weight's L2 penalty. The pieces' values have none, so that
// they carry what a piece is worth. The big tables have the most, since they can fit mere noise.
func penaltiesByTerm(base float64) *vector {
	var penalties vector
	for t := range penalties {
		penalty := base
		table, _ := eval.Term(t).Table()
		switch table {
		case "material":
			penalty = 0
		case "scale":
			penalty /= 20
		case "placement", "mobility":
			penalty *= 8
		case "near-own-royal", "near-foe-royal":
			penalty *= 20
		}
		penalties[t] = [2]float64{penalty, penalty}
	}
	return &penalties
}
