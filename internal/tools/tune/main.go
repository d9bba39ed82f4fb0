// Tune learns from self-play: it fits the evaluation, trains the networks and tunes
// the search's margins. See docs/training.md.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"errant/ai/eval"
	"errant/internal/tools/selfplay"
	"errant/rules/board"
)

func main() {
	root := &cobra.Command{Use: "tune", Short: "Learn from self-play", SilenceUsage: true}
	root.AddCommand(newPlayCommand(), newFitCommand(), newTrainCommand(), newMarginsCommand())
	if root.Execute() != nil {
		os.Exit(1)
	}
}

// readWeights returns a game's rules, and a file's weights or else its built-in ones.
func readWeights(game, path string) (board.Rules, *eval.Weights, error) {
	_, movement, err := selfplay.ParseVariant(game)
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
	w := new(eval.Weights)
	return movement, w, w.UnmarshalText(text)
}
