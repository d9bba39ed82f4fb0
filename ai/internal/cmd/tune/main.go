// Tune makes self-play games and fits the evaluation to them. See docs/ai.md.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"errant/ai/internal/eval"
	"errant/internal/game/board"
)

func main() {
	root := &cobra.Command{Use: "tune", Short: "Fit the evaluation to self-play", SilenceUsage: true}
	root.AddCommand(newPlayCommand(), newFitCommand())
	if root.Execute() != nil {
		os.Exit(1)
	}
}

func parseRules(name string) (board.Rules, error) {
	rules, ok := map[string]board.Rules{"chess": board.Orthodox, "knightmate": board.Knightmate, "peaceful": board.Peaceful}[name]
	if !ok {
		return 0, fmt.Errorf("the game %q must be chess, knightmate or peaceful", name)
	}
	return rules, nil
}

// readWeights returns a file's weights, or the built-in ones for no file.
func readWeights(rules board.Rules, path string) (*eval.Weights, error) {
	if path == "" {
		return eval.Fitted(rules), nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	w := new(eval.Weights)
	return w, w.UnmarshalText(text)
}
