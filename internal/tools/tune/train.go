package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"errant/ai/eval"
	"errant/ai/nnue"
	"errant/rules/board"
)

type trainOptions struct {
	from, teacher                  string
	steps                          int
	rate, decay, lambda, imitation float64
}

func newTrainCommand() *cobra.Command {
	var o trainOptions
	cmd := &cobra.Command{
		Use:   "train VARIANT FILE...",
		Short: "Train a network on games of self-play, and print its file",
		Args:  cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return o.run(args[0], args[1:], cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().IntVar(&o.steps, "steps", 18000, fmt.Sprint("batches of ", batchSize, " positions"))
	cmd.Flags().StringVar(&o.from, "from", "", "network to start from, in place of random weights")
	cmd.Flags().StringVar(&o.teacher, "teacher", "", "weights of the evaluation to imitate, if not the built-in ones")
	cmd.Flags().Float64Var(&o.imitation, "imitation", 0.8, "share of the first batch that imitates it; none of the last does")
	cmd.Flags().Float64Var(&o.rate, "rate", 0.0012, "initial learning rate")
	cmd.Flags().Float64Var(&o.decay, "decay", 0.05, "weight decay")
	cmd.Flags().Float64Var(&o.lambda, "lambda", 0.6, "0 fits the search's scores, and 1 the games' results")
	return cmd
}

func (o *trainOptions) run(variantName string, files []string, out, log io.Writer) error {
	rules, weights, err := readWeights(variantName, o.teacher)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	start, err := o.startingNetwork(random)
	if err != nil {
		return err
	}
	samples, err := openSampleStream(rules, files, o.lambda, random)
	if err != nil {
		return err
	}
	defer samples.close()
	teacher := eval.New(rules, weights)
	trained, err := o.train(start, samples, teacher, random)
	if err != nil {
		return err
	}
	lossOf := func(n *nnue.Network) float64 { return meanLoss(samples.heldOut, nnue.New(rules, n).Evaluate) }
	fmt.Fprintf(log, "held-out loss %.6f, from %.6f; the teacher's is %.6f\n",
		lossOf(trained), lossOf(start.quantised()), meanLoss(samples.heldOut, teacher.Evaluate))
	data, err := trained.MarshalBinary()
	if err != nil {
		return err
	}
	_, err = out.Write(data)
	return err
}

func (o *trainOptions) startingNetwork(random *rand.Rand) (*network, error) {
	if o.from == "" {
		return randomNetwork(random), nil
	}
	data, err := os.ReadFile(o.from)
	if err != nil {
		return nil, err
	}
	var n nnue.Network
	if err := n.UnmarshalBinary(data); err != nil {
		return nil, fmt.Errorf("%s: %w", o.from, err)
	}
	return unquantised(&n), nil
}

// train begins by imitating the teacher's scores in part of each batch, and turns by degrees
// to the games' targets.
func (o *trainOptions) train(start *network, samples *sampleStream, teacher *eval.Evaluator, random *rand.Rand) (*nnue.Network, error) {
	trainer := &networkTrainer{weights: *start}
	batch := make([]sample, batchSize)
	var buffer board.MoveList
	for step := range o.steps {
		if err := samples.fill(batch); err != nil {
			return nil, err
		}
		remaining := 1 - float64(step)/float64(o.steps)
		imitated := int(batchSize * o.imitation * remaining)
		for i := range batch {
			p := &batch[i].position
			target := batch[i].moverTarget()
			if i < imitated {
				playRandomPlies(p, &buffer, random)
				target = eval.Expectation(float64(teacher.Evaluate(p)))
			}
			trainer.addGradient(p, target)
		}
		trainer.step(o.rate*(1-math.Cos(math.Pi*remaining))/2, o.decay) // cosine annealing
	}
	return trainer.weights.quantised(), nil
}

// playRandomPlies plays up to three. That makes new positions at little cost, of the kind
// that a search meets but no game does.
func playRandomPlies(p *board.Position, buffer *board.MoveList, random *rand.Rand) {
	for range random.IntN(4) {
		p.Generate(buffer, board.AllMoves)
		if buffer.Len() > 0 {
			p.Play(buffer.Moves()[random.IntN(buffer.Len())])
		}
	}
}

// meanLoss is the mean squared error of the results that an evaluation expects.
func meanLoss(samples []sample, evaluate func(*board.Position) int) float64 {
	var sum float64
	for i := range samples {
		residual := eval.Expectation(float64(evaluate(&samples[i].position))) - samples[i].moverTarget()
		sum += residual * residual
	}
	return sum / float64(len(samples))
}
