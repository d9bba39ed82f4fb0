package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"errant/internal/sys/safefile"
	"errant/puzzles"
	"errant/saves"
)

// kind is a class of puzzles that has a quota.
type kind string

// collection is one game's puzzles, and what their quotas still lack.
type collection struct {
	vein    vein
	entries []entry
	wanted  map[kind]int
}

type entry struct {
	puzzle puzzles.Puzzle
	looks  likeness
}

func loadCollection(path string, v vein) (*collection, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	c := &collection{vein: v, wanted: maps.Clone(v.quotas)}
	for line := range bytes.Lines(data) {
		var stored puzzles.Puzzle
		if err := json.Unmarshal(line, &stored); err != nil {
			return nil, err
		}
		p, err := reprove(stored)
		if err != nil {
			return nil, fmt.Errorf("puzzle %s: %w", stored.ID, err)
		}
		c.count(v.classify(p))
		puzzle := p.puzzle()
		puzzle.ID = stored.ID
		c.entries = append(c.entries, entry{puzzle, p.likeness()})
	}
	return c, nil
}

func reprove(stored puzzles.Puzzle) (*proof, error) {
	for record, err := range saves.Read(strings.NewReader(stored.PGN), saves.ReadOptions{}) {
		if err != nil {
			return nil, err
		}
		return prove(claim{record.Game, stored.Goal, stored.Turns}, 0)
	}
	return nil, errUnproved
}

func (c *collection) save(path string) error {
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	for _, e := range c.entries {
		if err := encoder.Encode(e.puzzle); err != nil {
			return err
		}
	}
	return safefile.Write(path, file.Bytes())
}

func (c *collection) full() bool { return len(c.wanted) == 0 }

// wants reports whether the collection lacks a kind whose name has one of the parts.
func (c *collection) wants(parts ...string) bool {
	for k := range c.wanted {
		if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(string(k), part) }) {
			return true
		}
	}
	return false
}

// addBest adds a game's puzzles: for each goal and length at most one, of the kind that
// lags furthest behind its quota.
func (c *collection) addBest(claims iter.Seq[claim]) {
	type find struct {
		*proof
		kind kind
	}
	best := map[string]find{}
	for claim := range claims {
		p, err := prove(claim, patience)
		if err != nil || !p.fair() {
			continue
		}
		slot := fmt.Sprint(p.goal, p.task.Turns())
		if k := c.vein.classify(p); c.lag(k) > c.lag(best[slot].kind) && !c.hasLike(p.likeness()) && p.quickToJudge() {
			best[slot] = find{p, k}
		}
	}
	for _, slot := range slices.Sorted(maps.Keys(best)) {
		if f := best[slot]; !c.hasLike(f.likeness()) {
			c.entries = append(c.entries, entry{f.puzzle(), f.likeness()})
			c.count(f.kind)
		}
	}
}

// count takes a puzzle off its kind's quota.
func (c *collection) count(k kind) {
	if c.wanted[k]--; c.wanted[k] <= 0 {
		delete(c.wanted, k)
	}
}

// lag is the share of a kind's quota that is still wanted.
func (c *collection) lag(k kind) float64 {
	return float64(c.wanted[k]) / float64(max(1, c.vein.quotas[k]))
}

func (c *collection) hasLike(looks likeness) bool {
	return slices.ContainsFunc(c.entries, func(e entry) bool { return e.looks.resembles(looks) })
}
