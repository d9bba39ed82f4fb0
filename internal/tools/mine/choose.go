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

// quotas says how many puzzles of each objective a game's rotation is filled to.
var quotas = map[rules.Variant]map[objective]int{
	rules.Knightmate: {
		{goal: puzzles.Mate, turns: 1}:     110,
		{goal: puzzles.Mate, turns: 2}:     150,
		{goal: puzzles.Mate, turns: 3}:     125,
		{goal: puzzles.Material, turns: 2}: 335,
		{goal: puzzles.Material, turns: 3}: 130,
		{goal: puzzles.Defend, turns: 1}:   40,
	},
	rules.Peaceful: {
		{goal: puzzles.Mate, turns: 1}:     180,
		{goal: puzzles.Mate, turns: 2}:     260,
		{goal: puzzles.Mate, turns: 3}:     70,
		{goal: puzzles.Material, turns: 1}: 160,
		{goal: puzzles.Material, turns: 2}: 200,
		{goal: puzzles.Defend, turns: 1}:   30,
	},
	rules.Ghostrider: {
		{goal: puzzles.Mate, turns: 1}:     130,
		{goal: puzzles.Mate, turns: 2}:     70,
		{goal: puzzles.Mate, turns: 3}:     30,
		{goal: puzzles.Ghost, turns: 1}:    150,
		{goal: puzzles.Material, turns: 1}: 30,
		{goal: puzzles.Material, turns: 2}: 330,
		{goal: puzzles.Material, turns: 3}: 75,
	},
}

// few is the number of puzzles that every theme needs.
const few = 25

// An entry is a puzzle of the collection or the pool, with its fingerprint.
type entry struct {
	candidate
	fingerprint fingerprint
}

// collection is one game's puzzles, and what their quotas still lack.
type collection struct {
	entries []entry
	wanted  map[objective]int
	themes  map[puzzles.Theme]int
}

// choose retires the puzzles of a game's file that are poor, and fills its quotas
// from a pool of candidates. It adds every hard one besides.
func choose(v rules.Variant, path string, from io.Reader) error {
	stored, err := load(path)
	if err != nil {
		return err
	}
	c := &collection{wanted: maps.Clone(quotas[v]), themes: map[puzzles.Theme]int{}}
	var alike []int // indexes of the entries
	for _, puzzle := range stored {
		game, err := readGame(puzzle)
		if err != nil {
			return err
		}
		puzzle.Retired = puzzle.Retired || isAlreadyWon(puzzle, game)
		if !puzzle.Retired && isRevealAgainstNoGhost(puzzle.Themes, game.View(rules.SeatOf(game.ToAct()))) {
			alike = append(alike, len(c.entries))
		}
		e, err := newEntry(candidate{Puzzle: puzzle})
		if err != nil {
			return err
		}
		c.add(e)
	}
	candidates, err := decode[candidate](from)
	if err != nil {
		return err
	}
	pool := make([]entry, len(candidates))
	for i, f := range candidates {
		pool[i], err = newEntry(f)
		if err != nil {
			return err
		}
	}
	c.fill(pool)
	c.retireSpare(alike)
	maps.DeleteFunc(c.wanted, func(_ objective, n int) bool { return n <= 0 })
	log.Printf("%d puzzles, still wanted: %v", len(c.entries), c.wanted)
	var all []puzzles.Puzzle
	for _, e := range c.entries {
		all = append(all, e.Puzzle)
	}
	return save(path, all)
}

func newEntry(f candidate) (entry, error) {
	fingerprint, err := fingerprintOf(f.Puzzle)
	return entry{candidate: f, fingerprint: fingerprint}, err
}

func (e entry) objective() objective { return objective{goal: e.Puzzle.Goal, turns: e.Puzzle.Turns} }

func (c *collection) add(e entry) {
	c.entries = append(c.entries, e)
	if e.Puzzle.Retired {
		return
	}
	c.wanted[e.objective()]--
	for _, theme := range e.Puzzle.Themes {
		c.themes[theme]++
	}
}

// fill repeatedly moves the pool's most valuable puzzle into the collection, and drops
// those that resemble one that is already there.
func (c *collection) fill(pool []entry) {
	for len(pool) > 0 {
		var best int
		var bestValue float64
		for i := range pool {
			if value := c.value(&pool[i]); value > bestValue {
				best = i
				bestValue = value
			}
		}
		if bestValue == 0 {
			return
		}
		e := pool[best]
		pool = slices.Delete(pool, best, best+1)
		if !slices.ContainsFunc(c.entries, func(had entry) bool { return had.fingerprint.resembles(e.fingerprint) }) {
			c.add(e)
		}
	}
}

// retireSpare retires some entries, the easiest first, as long as their themes keep enough puzzles.
func (c *collection) retireSpare(indexes []int) {
	slices.SortStableFunc(indexes, func(a, b int) int { return c.entries[a].Puzzle.Rating - c.entries[b].Puzzle.Rating })
	for _, i := range indexes {
		puzzle := &c.entries[i].Puzzle
		if slices.ContainsFunc(puzzle.Themes, func(theme puzzles.Theme) bool { return c.themes[theme] <= few }) {
			continue
		}
		puzzle.Retired = true
		for _, theme := range puzzle.Themes {
			c.themes[theme]--
		}
	}
}

// value is a puzzle's interest, plus a bonus for a theme that the collection has few of.
// It is 0 once the quota of its objective is full, unless it has such a theme or is hard.
func (c *collection) value(e *entry) float64 {
	const maxBonus = 12.0
	rarest := len(c.entries)
	for _, theme := range e.Puzzle.Themes {
		rarest = min(rarest, c.themes[theme])
	}
	if c.wanted[e.objective()] <= 0 && rarest >= few && e.Puzzle.Rating < hardRating {
		return 0
	}
	return float64(e.Interest) + maxBonus*few/float64(few+rarest)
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

// decode reads a sequence of JSON values.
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
