// Command mine makes the collection of puzzles, in three steps.
//
//	mine find --first 1 --games 2000 knightmate >> pool.jsonl
//	mine find --hard --games 500 knightmate >> pool.jsonl
//	mine choose knightmate < pool.jsonl
//	mine rate --unrated knightmate
//
// Find prints the puzzles that it can prove in seeded games. Choose retires the
// poor puzzles, and fills the collection
// with the most interesting of a pool. Rate works out every solution and theme again,
// and has the rated opponents try each puzzle. No step removes a puzzle, since
// players' progress refers to its ID.
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"errant/puzzles"
	"errant/rules"
)

func main() {
	log.SetFlags(0)
	root := &cobra.Command{Use: "mine", Short: "Make the collection of puzzles", SilenceUsage: true}
	dir := root.PersistentFlags().String("dir", "puzzles/collection", "the `folder` of the collection")
	addCommand := func(name, about string, run func(v rules.Variant, path string) error) *cobra.Command {
		command := &cobra.Command{Use: name + " VARIANT", Short: about, Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs)}
		for _, v := range puzzles.Games() {
			command.ValidArgs = append(command.ValidArgs, v.String())
		}
		command.RunE = func(_ *cobra.Command, args []string) error {
			variant := puzzles.Games()[slices.Index(command.ValidArgs, args[0])]
			return run(variant, filepath.Join(*dir, args[0]+".jsonl"))
		}
		root.AddCommand(command)
		return command
	}

	var first, games uint64
	var only []string
	var hard bool
	flags := addCommand("find", "Print the puzzles of some seeded games", func(v rules.Variant, _ string) error {
		out := json.NewEncoder(os.Stdout)
		find := findIn
		if hard {
			ladder := newLadder()
			find = func(v rules.Variant, seed uint64, only []string) []candidate {
				return findHardIn(v, seed, only, ladder)
			}
		}
		for seed := first; seed < first+games; seed++ {
			for _, f := range find(v, seed, only) {
				if err := out.Encode(f); err != nil {
					return err
				}
			}
		}
		return nil
	}).Flags()
	flags.Uint64Var(&first, "first", 1, "the seed of the first game")
	flags.Uint64Var(&games, "games", 1000, "how many games to play")
	flags.StringSliceVar(&only, "only", nil, "look for these `kinds` alone, such as mate-3,material-2,defence")
	flags.BoolVar(&hard, "hard", false, "play strong games, and keep only the puzzles that are rated 1700 or more")
	addCommand("choose", "Fill the collection from a pool on standard input", func(v rules.Variant, path string) error {
		return choose(v, path, os.Stdin)
	})
	var onlyUnrated bool
	addCommand("rate", "Prove, tag and rate every puzzle again", func(_ rules.Variant, path string) error {
		return rate(path, onlyUnrated)
	}).Flags().BoolVar(&onlyUnrated, "unrated", false, "rate only the puzzles that have no rating")
	if err := root.Execute(); err != nil {
		os.Exit(1)
	}
}
