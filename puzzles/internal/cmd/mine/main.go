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
	"fmt"
	"iter"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"errant/rules"
)

// vein is how one game's puzzles are mined.
type vein struct {
	quotas map[kind]int
	play   func(*players) *rules.Game
	// prospect yields the positions of a game that may be puzzles.
	prospect func(*prospector) iter.Seq[claim]
	// classify adds the game's own themes, and returns the puzzle's kind or "".
	classify func(*proof) kind
}

var veins = map[rules.Variant]vein{
	rules.Knightmate: knightmateVein,
	rules.Peaceful:   peacefulVein,
	rules.Ghostrider: ghostriderVein,
}

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "the seed of the games")
	games := flag.Int("games", 5000, "the most games to play")
	dir := flag.String("dir", "puzzles/collection", "the `folder` of the collection")
	flag.Parse()
	variant, err := rules.ParseVariant(flag.Arg(0))
	if _, ok := veins[variant]; err != nil || !ok || flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: mine [flags] knightmate|peaceful|ghostrider")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := mine(variant, filepath.Join(*dir, variant.String()+".jsonl"), *seed, *games); err != nil {
		log.Fatal(err)
	}
}

func mine(variant rules.Variant, path string, seed uint64, games int) error {
	vein := veins[variant]
	c, err := loadCollection(path, vein)
	if err != nil {
		return err
	}
	players := new(players)
	for n := 1; n <= games && !c.full(); n++ {
		// Each game has its own stream, so that it does not depend on what was found before.
		players.random = rand.New(rand.NewPCG(seed, uint64(n)))
		c.addBest(vein.prospect(&prospector{vein.play(players), players, c}))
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
