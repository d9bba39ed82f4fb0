package puzzles

import (
	"strings"
	"testing"

	"errant/ai/explain"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

// Each position is proved in the reflection that its seed gives it, and played out.
func TestStoredDrillsAreWonInTheirTurnsAndNoFewer(t *testing.T) {
	for _, v := range []rules.Variant{rules.Peaceful, rules.Ghostrider} {
		if len(Drills(v)) < 3 {
			t.Errorf("%s has %d drills", v, len(Drills(v)))
		}
		for _, drill := range Drills(v) {
			if drill.spec.Against != nil {
				continue
			}
			n := len(drill.spec.Positions)
			if n < 8 || drill.About == "" || drill.Advice == "" {
				t.Errorf("%s has %d positions, or lacks a text", drill.Title, n)
			}
			if !*proveAll {
				n = 1
			}
			for seed := range uint64(n) {
				proveDrill(t, drill, seed)
			}
		}
	}
}

func proveDrill(t *testing.T, drill Drill, seed uint64) {
	s, err := drill.Start(seed, rules.EngineLetters)
	if err != nil {
		t.Fatalf("%s: %v", drill.Title, err)
	}
	name := drill.Title + ", " + s.Game().Start().FEN()
	if task, ok := taskOf(t, s.puzzle, drill.MaxTurns).Shortest(unlimited()); !ok || task.Turns() != drill.MaxTurns {
		t.Errorf("%s: forced is %v, in %d turns", name, ok, task.Turns())
	}
	if err := s.Solve(t.Context()); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	point := explain.FindPoint(t.Context(), s.solution())
	t.Log(name, s.solution().Task.Write(s.solution().Line), explain.Writer{}.Point(point))
	audit{t: t, name: name, Point: point}.all()
}

// Nothing proves these endings won, so the computer must win most against itself.
func TestWholeEndingsCanBeWon(t *testing.T) {
	const games = 10
	if !*proveAll {
		t.Skip("run it with -all")
	}
	for _, v := range []rules.Variant{rules.Peaceful, rules.Ghostrider} {
		for _, drill := range Drills(v) {
			if drill.spec.Against == nil {
				continue
			}
			won := 0
			for seed := range uint64(games) {
				s, err := drill.Start(seed, rules.EngineLetters)
				if err != nil {
					t.Fatal(err)
				}
				wantText(t, s.Prompt(), "Mate within 50")
				if s.Solve(t.Context()) == nil {
					won++
					wantText(t, s.Prompt(), "Checkmate in")
				}
			}
			t.Logf("%s, %s: %d of %d", v, drill.Title, won, games)
			if 2*won < games {
				t.Errorf("%s, %s is won too seldom", v, drill.Title)
			}
		}
	}
}

func TestAWholeEndingAllowsASlowWinButNoLossOrDraw(t *testing.T) {
	drills := Drills(rules.Ghostrider)
	s, err := drills[len(drills)-1].Start(1, rules.EngineLetters)
	if err != nil {
		t.Fatal(err)
	}
	s.exercise.(*engineDrill).played = gametest.New(t, rules.Ghostrider, "k7/8/1K6/8/8/8/8/2Q5 w")
	for _, c := range []struct{ move, want string }{
		{"Qc7", "stalemate"}, {"Qc2", "Keep going"}, {"Qc8+", "loses the queen"}, {"Qh7", "Keep going"},
	} {
		if verdict := answer(t, s, c.move); !strings.Contains(verdict.Text, c.want) || verdict.Right != (c.want == "Keep going") {
			t.Errorf("%s gets %+v", c.move, verdict)
		}
	}
	if err := s.Solve(t.Context()); err != nil || s.Prompt() != "Checkmate in 3 moves." {
		t.Errorf("it ends with %q, %v", s.Prompt(), err)
	}
}
