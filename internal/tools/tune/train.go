package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"errant/ai/eval"
	"errant/ai/nnue"
	"errant/rules/board"
)

type trainOptions struct {
	teacher                           string
	steps                             int
	rate, decay, foresight, imitation float64
}

func newTrainCommand() *cobra.Command {
	var o trainOptions
	cmd := &cobra.Command{
		Use:   "train GAME FILE...",
		Short: "Train a game's network on games of self-play, and print its file",
		Args:  cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return o.run(args[0], args[1:], cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().IntVar(&o.steps, "steps", 18000, fmt.Sprint("batches of ", batchSize, " positions"))
	cmd.Flags().StringVar(&o.teacher, "teacher", "", "weights of the evaluation to imitate, if not the built-in ones")
	cmd.Flags().Float64Var(&o.imitation, "imitation", 0.8, "share of the first batch that imitates it; none of the last does")
	cmd.Flags().Float64Var(&o.rate, "rate", 0.0012, "first step size")
	cmd.Flags().Float64Var(&o.decay, "decay", 0.05, "how hard weights are drawn towards zero")
	cmd.Flags().Float64Var(&o.foresight, "foresight", 0.6, "0 fits the search's scores, and 1 the games' results")
	return cmd
}

func (o *trainOptions) run(game string, files []string, out, log io.Writer) error {
	rules, weights, err := readWeights(game, o.teacher)
	if err != nil {
		return err
	}
	const heldEvery, heldForesight = 40, 0.95
	var samples, held []sample
	games := 0
	err = readRecords(rules, files, func(r *record) {
		if games++; games%heldEvery == 1 {
			held = append(held, r.samples(heldForesight)...)
		} else {
			samples = append(samples, r.samples(o.foresight)...)
		}
	})
	if err != nil {
		return err
	}
	if len(samples) < 100 {
		return errors.New("training needs at least 100 positions")
	}
	teacher := eval.New(rules, weights)
	trained := o.train(samples, teacher)
	fmt.Fprintf(log, "%d games, %d positions; held-out loss %.6f, and the teacher's %.6f\n",
		games, len(samples), meanLoss(held, nnue.New(trained).Evaluate), meanLoss(held, teacher.Evaluate))
	data, err := trained.MarshalBinary()
	if err == nil {
		_, err = out.Write(data)
	}
	return err
}

// train begins by imitating the teacher, and turns by degrees to the games.
func (o *trainOptions) train(samples []sample, teacher *eval.Evaluator) *nnue.Network {
	random := rand.New(rand.NewPCG(1, 1))
	l, batch := &learner{weights: *randomNetwork(random)}, make([]sample, batchSize)
	var plies board.MoveList
	for step := range o.steps {
		for i := range batch { // Memory is faster when it is asked for many at once.
			batch[i] = samples[random.IntN(len(samples))]
		}
		left := 1 - float64(step)/float64(o.steps)
		imitated := int(batchSize * o.imitation * left)
		for i := range batch {
			p, target := &batch[i].position, batch[i].forMover()
			if i < imitated {
				stray(p, &plies, random)
				target = eval.Expectation(float64(teacher.Evaluate(p)))
			}
			l.study(p, target)
		}
		l.step(o.rate*(1-math.Cos(math.Pi*left))/2, o.decay)
	}
	return l.weights.quantised()
}

// stray plays a few random plies. That makes new positions at little cost, and
// such as a search meets but no game does.
func stray(p *board.Position, plies *board.MoveList, random *rand.Rand) {
	for range random.IntN(4) {
		if p.Generate(plies, board.AllMoves); plies.Len() > 0 {
			p.Play(plies.Moves()[random.IntN(plies.Len())])
		}
	}
}

func meanLoss(samples []sample, evaluate func(*board.Position) int) (sum float64) {
	for i := range samples {
		miss := eval.Expectation(float64(evaluate(&samples[i].position))) - samples[i].forMover()
		sum += miss * miss
	}
	return sum / float64(len(samples))
}
