// Command mine adds puzzles to the collection, from seeded self-play.
//
//	go run ./puzzles/internal/cmd/mine -seed 2 knightmate
//
// It plays games, searches them for goals that the solver can prove, and stops
// once the file has its quota of each kind of puzzle. Puzzles that are
// already in the file stay, since their IDs are promised for good. With -games 0
// it only works out their solutions, themes and ratings again.
package main

import (
	"flag"
	"log"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"errant/rules"
)

// recipe is how one game's puzzles are mined.
type recipe struct {
	quotas map[kind]int
	play   func(*players) *rules.Game
	// find returns the positions of a game that may be puzzles.
	find func(*finder) []candidate
	// classify adds the game's own themes, and returns the puzzle's kind or "".
	classify func(*proof) kind
}

var recipes = map[rules.Variant]recipe{
	rules.Knightmate: knightmateRecipe,
	rules.Peaceful:   peacefulRecipe,
	rules.Ghostrider: ghostriderRecipe,
}

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "the seed of the games")
	games := flag.Int("games", 5000, "the most games to play")
	dir := flag.String("dir", "puzzles/collection", "the `folder` of the collection")
	flag.Parse()
	variant, err := rules.ParseVariant(flag.Arg(0))
	if _, ok := recipes[variant]; err != nil || !ok || flag.NArg() != 1 {
		log.Fatalf("usage: mine [flags] VARIANT, one of %v; -h lists the flags", slices.Sorted(maps.Keys(recipes)))
	}
	if err := mine(variant, filepath.Join(*dir, variant.String()+".jsonl"), *seed, *games); err != nil {
		log.Fatal(err)
	}
}

func mine(variant rules.Variant, path string, seed uint64, games int) error {
	recipe := recipes[variant]
	c, err := loadCollection(path, recipe)
	if err != nil {
		return err
	}
	players := new(players)
	for n := 1; n <= games && !c.full(); n++ {
		// Each game has its own stream, so that it does not depend on what was found before.
		players.random = rand.New(rand.NewPCG(seed, uint64(n)))
		c.addBest(recipe.find(&finder{recipe.play(players), players, c}))
		if n%25 == 0 {
			log.Printf("%d games: %d puzzles, still wanted: %v", n, len(c.entries), c.wanted)
			if err := c.save(path); err != nil {
				return err
			}
		}
	}
	log.Printf("%d puzzles, still wanted: %v", len(c.entries), c.wanted)
	return c.save(path)
}
