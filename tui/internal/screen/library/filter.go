package library

import "strings"

// A stage selects games by whether they are over.
type stage int

const (
	anyStage stage = iota
	unfinished
	finished
	stages
)

func (s stage) String() string { return [...]string{"All", "Unfinished", "Finished"}[s] }

// A filter passes the games of a stage that match every one of some words.
type filter struct {
	stage stage
	words []string
}

func newFilter(s stage, typed string) filter {
	return filter{s, strings.Fields(strings.ToLower(typed))}
}

func (f filter) passes(g *game) bool {
	if f.stage != anyStage && (!g.read || g.err != nil || g.Outcome.Over() != (f.stage == finished)) {
		return false
	}
	for _, word := range f.words {
		if !strings.Contains(g.words, word) {
			return false
		}
	}
	return true
}
