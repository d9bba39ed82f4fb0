// Tune learns from self-play: it fits the evaluation, trains the networks and tunes
// the search's parameters. See docs/dev/training.md.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"errant/ai/eval"
	"errant/internal/tools/selfplay"
	"errant/rules/board"
)

// minPositions is the least data that fitting or training accepts.
const minPositions = 100

func main() {
	root := &cobra.Command{Use: "tune", Short: "Learn from self-play", SilenceUsage: true}
	root.AddCommand(newPlayCommand(), newFitCommand(), newTrainCommand(), newParamsCommand())
	if root.Execute() != nil {
		os.Exit(1)
	}
}

// readWeights returns a variant's movement rules, and the weights in a file. With an empty
// path it returns the variant's built-in weights.
func readWeights(variantName, path string) (board.Rules, *eval.Weights, error) {
	_, movement, err := selfplay.ParseVariant(variantName)
	if err != nil {
		return 0, nil, err
	}
	if path == "" {
		return movement, eval.Fitted(movement), nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, nil, err
	}
	weights := new(eval.Weights)
	err = weights.UnmarshalText(text)
	return movement, weights, err
}
