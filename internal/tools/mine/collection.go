package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log"
	"maps"
	"os"
	"slices"

	"errant/puzzles"
	"errant/rules"
	"errant/saves/safefile"
)

// quotas says how many puzzles of each aim a game's rotation is filled to.
var quotas = map[rules.Variant]map[aim]int{
	rules.Knightmate: {
		{puzzles.Mate, 1}: 110, {puzzles.Mate, 2}: 150, {puzzles.Mate, 3}: 125,
		{puzzles.Material, 2}: 335, {puzzles.Material, 3}: 130, {puzzles.Defend, 1}: 40,
	},
	rules.Peaceful: {
		{puzzles.Mate, 1}: 180, {puzzles.Mate, 2}: 260, {puzzles.Mate, 3}: 70,
		{puzzles.Material, 1}: 160, {puzzles.Material, 2}: 200, {puzzles.Defend, 1}: 30,
	},
	rules.Ghostrider: {
		{puzzles.Mate, 1}: 130, {puzzles.Mate, 2}: 70, {puzzles.Mate, 3}: 30, {puzzles.Ghost, 1}: 150,
		{puzzles.Material, 1}: 30, {puzzles.Material, 2}: 330, {puzzles.Material, 3}: 75,
	},
}

// entry is a puzzle of the collection or the pool, with its likeness.
type entry struct {
	find
	fingerprint fingerprint
}

// collection is one game's puzzles, and what their quotas still lack.
type collection struct {
	entries []entry
	wanted  map[aim]int
	themes  map[puzzles.Theme]int
}

// choose retires the mop-ups of a game's file, and fills its quotas from a pool.
func choose(v rules.Variant, path string, from io.Reader) error {
	stored, err := load(path)
	if err != nil {
		return err
	}
	c := &collection{wanted: maps.Clone(quotas[v]), themes: map[puzzles.Theme]int{}}
	for _, puzzle := range stored {
		game, err := gameOf(puzzle)
		if err != nil {
			return err
		}
		puzzle.Retired = puzzle.Retired || mopsUp(puzzle, game)
		e, err := newEntry(find{Puzzle: puzzle})
		if err != nil {
			return err
		}
		c.add(e)
	}
	finds, err := decode[find](from)
	if err != nil {
		return err
	}
	pool := make([]entry, len(finds))
	for i, f := range finds {
		if pool[i], err = newEntry(f); err != nil {
			return err
		}
	}
	c.fill(pool)
	maps.DeleteFunc(c.wanted, func(_ aim, n int) bool { return n <= 0 })
	log.Printf("%d puzzles, still wanted: %v", len(c.entries), c.wanted)
	var all []puzzles.Puzzle
	for _, e := range c.entries {
		all = append(all, e.Puzzle)
	}
	return save(path, all)
}

func newEntry(f find) (entry, error) {
	fingerprint, err := fingerprintOf(f.Puzzle)
	return entry{f, fingerprint}, err
}

func (e entry) aim() aim { return aim{e.Puzzle.Goal, e.Puzzle.Turns} }

func (c *collection) add(e entry) {
	if c.entries = append(c.entries, e); e.Puzzle.Retired {
		return
	}
	c.wanted[e.aim()]--
	for _, theme := range e.Puzzle.Themes {
		c.themes[theme]++
	}
}

// fill takes the best puzzle of the pool again and again, unless it is like one that it has.
func (c *collection) fill(pool []entry) {
	for len(pool) > 0 {
		best, most := 0, 0.0
		for i := range pool {
			if worth := c.worth(&pool[i]); worth > most {
				best, most = i, worth
			}
		}
		e := pool[best]
		pool = slices.Delete(pool, best, best+1)
		if most == 0 {
			return
		}
		if !slices.ContainsFunc(c.entries, func(had entry) bool { return had.fingerprint.resembles(e.fingerprint) }) {
			c.add(e)
		}
	}
}

// worth is a puzzle's interest, and more for a theme of which there are few. Only
// such a theme goes beyond the quota of its aim.
func (c *collection) worth(e *entry) float64 {
	const variety, few = 12.0, 25
	rarest := len(c.entries)
	for _, theme := range e.Puzzle.Themes {
		rarest = min(rarest, c.themes[theme])
	}
	if c.wanted[e.aim()] <= 0 && rarest >= few {
		return 0
	}
	return float64(e.Interest) + variety*few/float64(few+rarest)
}

func load(path string) ([]puzzles.Puzzle, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return decode[puzzles.Puzzle](file)
}

func decode[T any](r io.Reader) (values []T, err error) {
	for decoder := json.NewDecoder(r); err == nil && decoder.More(); {
		var value T
		err = decoder.Decode(&value)
		values = append(values, value)
	}
	return values, err
}

func save(path string, all []puzzles.Puzzle) error {
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	for _, puzzle := range all {
		if err := encoder.Encode(puzzle); err != nil {
			return err
		}
	}
	return safefile.Write(path, file.Bytes())
}
