package puzzles

import (
	"testing"

	"errant/internal/proof/explain"
	"errant/rules"
)

// Each position is proved in the reflection that its seed gives it, and played out.
func TestStoredDrillsAreWonInTheirTurnsAndNoFewer(t *testing.T) {
	for _, v := range []rules.Variant{rules.Peaceful, rules.Ghostrider} {
		if len(Drills(v)) < 3 {
			t.Errorf("%s has %d drills", v, len(Drills(v)))
		}
		for _, drill := range Drills(v) {
			n := len(drill.stock.Positions)
			if n < 8 || drill.About == "" || drill.Advice == "" {
				t.Errorf("%s has %d positions, or lacks a text", drill.Title, n)
			}
			if !*proveAll {
				n = 1
			}
			for seed := range uint64(n) {
				s, err := drill.Start(seed, rules.EngineLetters)
				if err != nil {
					t.Fatalf("%s: %v", drill.Title, err)
				}
				name := drill.Title + ", " + s.Game().Start().FEN()
				if task, ok := taskOf(t, s.puzzle, drill.Longest).Shortest(unlimited()); !ok || task.Turns() != drill.Longest {
					t.Errorf("%s: forced is %v, in %d turns", name, ok, task.Turns())
				}
				if err := s.Solve(t.Context()); err != nil {
					t.Fatalf("%s: %v", name, err)
				}
				point := explain.Puzzle(t.Context(), s.solution())
				t.Log(name, s.solution().Task.Write(s.solution().Line), point.Sentences(explain.Voice{}))
				audit{t, name, point}.all()
			}
		}
	}
}
