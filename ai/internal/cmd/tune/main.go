// Tune learns from self-play: it fits the evaluation, trains the networks and tunes
// the search's margins. See docs/training.md.
package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"errant/ai/internal/eval"
	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/rules"
)

func main() {
	root := &cobra.Command{Use: "tune", Short: "Learn from self-play", SilenceUsage: true}
	root.AddCommand(newPlayCommand(), newFitCommand(), newTrainCommand(), newMarginsCommand())
	if root.Execute() != nil {
		os.Exit(1)
	}
}

func parseGame(name string) (rules.Variant, board.Rules, error) {
	variant, err := rules.ParseVariant(name)
	movement, unfit := convert.Movement(variant)
	return variant, movement, cmp.Or(err, unfit)
}

// readWeights returns a file's weights, or the built-in ones for no file.
func readWeights(movement board.Rules, path string) (*eval.Weights, error) {
	if path == "" {
		return eval.Fitted(movement), nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	w := new(eval.Weights)
	return w, w.UnmarshalText(text)
}
