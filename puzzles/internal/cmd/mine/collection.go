package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"errant/internal/sys/safefile"
	"errant/puzzles"
	"errant/rules"
)

// kind is a class of puzzles that has a quota.
type kind string

// collection is one game's puzzles, and what their quotas still lack.
type collection struct {
	recipe  recipe
	entries []entry
	wanted  map[kind]int
}

type entry struct {
	puzzle      puzzles.Puzzle
	fingerprint fingerprint
}

func loadCollection(path string, v recipe) (*collection, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	c := &collection{recipe: v, wanted: maps.Clone(v.quotas)}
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
		c.entries = append(c.entries, entry{puzzle, p.fingerprint()})
	}
	return c, nil
}

func reprove(stored puzzles.Puzzle) (*proof, error) {
	session, err := stored.Start(context.Background(), rules.EngineLetters)
	if err != nil {
		return nil, err
	}
	return prove(candidate{session.Game(), stored.Goal, stored.Turns}, 0)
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
func (c *collection) addBest(found []candidate) {
	type find struct {
		*proof
		kind kind
	}
	best := map[string]find{}
	for _, each := range found {
		p, err := prove(each, proofBudget)
		if err != nil || !p.fair() {
			continue
		}
		slot := fmt.Sprint(p.goal, p.task.Turns())
		if k := c.recipe.classify(p); c.shortfall(k) > c.shortfall(best[slot].kind) && !c.hasNearDuplicate(p.fingerprint()) && p.quickToJudge() {
			best[slot] = find{p, k}
		}
	}
	for _, slot := range slices.Sorted(maps.Keys(best)) {
		if f := best[slot]; !c.hasNearDuplicate(f.fingerprint()) {
			c.entries = append(c.entries, entry{f.puzzle(), f.fingerprint()})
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

// shortfall is the share of a kind's quota that is still wanted.
func (c *collection) shortfall(k kind) float64 {
	return float64(c.wanted[k]) / float64(max(1, c.recipe.quotas[k]))
}

func (c *collection) hasNearDuplicate(fingerprint fingerprint) bool {
	return slices.ContainsFunc(c.entries, func(e entry) bool { return e.fingerprint.resembles(fingerprint) })
}
