package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"errant/ai/ghostai"
	"errant/ai/ghostai/model"
)

func newLearnCommand() *cobra.Command {
	var only string
	cmd := &cobra.Command{
		Use:     "learn RESULTS...",
		Short:   "Fit Ghostrider's habits and worths to kept games, and print them",
		Example: "  arena learn games.jsonl --player level:8 > habits.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			games, err := readGames(paths)
			if err != nil {
				return err
			}
			m, err := learn(games, only, cmd.ErrOrStderr())
			if err == nil {
				_, err = cmd.OutOrStdout().Write(m.Encode())
			}
			return err
		},
	}
	cmd.Flags().StringVar(&only, "player", "", "learn the habits of this player alone")
	return cmd
}

// learn keeps every tenth pair of games aside, to show whether it has learnt more than noise.
func learn(games []keptGame, only string, log io.Writer) (*model.Model, error) {
	const randomTurns, heldPairs = 4, 10
	var moves, results [2][]model.Example // to fit, and kept aside
	for _, k := range games {
		if !k.variant.Hidden() {
			continue
		}
		g, err := k.replay()
		if err != nil {
			return nil, err
		}
		points, part := k.Points, 0
		if k.Game%2 == 1 {
			points = 1 - points
		}
		if k.Game/2%heldPairs == heldPairs-1 {
			part = 1
		}
		lessons := ghostai.Study(g, randomTurns, points)
		results[part] = append(results[part], lessons.Results...)
		for c, name := range k.players {
			if only == "" || name == only {
				moves[part] = append(moves[part], lessons.Moves[c]...)
			}
		}
	}
	if len(moves[0]) == 0 {
		return nil, errors.New("there are no Ghostrider moves to learn from")
	}
	m := new(model.Model)
	fit := func(name string, examples [2][]model.Example, pull float64) {
		before := m.Loss(examples[1])
		m.Learn(examples[0], pull)
		fmt.Fprintf(log, "%d %s: held-out loss from %.4f to %.4f\n", len(examples[0]), name, before, m.Loss(examples[1]))
	}
	fit("moves", moves, 1)
	fit("positions", results, 300) // Those of one game share its result, so each tells little.
	return m, nil
}

// newExploiter makes level 8 for an enemy whose habits it knows, from a file that
// `arena learn` wrote.
func newExploiter(path string, t terms) (player, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	strategy := ghostai.Usual()
	strategy.Enemy = new(model.Model)
	if err := strategy.Enemy.Decode(text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &levelPlayer{assume: deducing, settings: t.topLevel(), strategy: strategy}, nil
}
