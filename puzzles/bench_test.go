//go:build unix

package puzzles

import (
	"cmp"
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/rules/board"
)

// cpuTime is what the process has used, which other work on the machine does not swell.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// A timing is how long one answer took to judge.
type timing struct {
	took           time.Duration
	puzzle, answer string
}

// BenchmarkAnswer judges, in a sample of the puzzles or with -all in each, every
// turn of the solution and some wrong first answers, the reply or refutation
// included. It names the slowest.
func BenchmarkAnswer(b *testing.B) {
	for _, v := range Games() {
		b.Run(v.String(), func(b *testing.B) {
			var times []timing
			for b.Loop() {
				random := rand.New(rand.NewPCG(6, 6))
				for _, p := range sample(v, 100) {
					times = append(times, timeAnswers(b, p, random)...)
				}
			}
			slices.SortFunc(times, func(a, b timing) int { return cmp.Compare(b.took, a.took) })
			b.ReportMetric(times[len(times)/2].took.Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)/100].took.Seconds()*1000, "p99-ms")
			b.ReportMetric(times[0].took.Seconds()*1000, "slowest-ms")
			for _, t := range times[:8] {
				b.Logf("%v for %s in %s", t.took.Round(time.Millisecond), t.answer, t.puzzle)
			}
		})
	}
}

func timeAnswers(b *testing.B, p Puzzle, random *rand.Rand) (times []timing) {
	answer := func(s *Session, action rules.Action) {
		name, began := s.View().Notation(action, rules.EngineLetters), cpuTime(b)
		if _, err := s.Answer(b.Context(), action); err != nil {
			b.Fatalf("%s: %v", p.ID, err)
		}
		times = append(times, timing{took: cpuTime(b) - began, puzzle: p.ID, answer: name})
	}
	s := start(b, p)
	for _, action := range tries(b, p, s.View(), random) {
		before := s.exercise.game().Len()
		answer(s, action)
		if s.exercise.game().Len() != before {
			s = start(b, p)
		}
	}
	for s := start(b, p); !s.Done(); {
		action, err := s.exercise.rightAnswer(b.Context())
		if err != nil {
			b.Fatalf("%s: %v", p.ID, err)
		}
		answer(s, action)
	}
	return times
}

// tries are three answers at random, and up to six of those that take longest to
// refute, as they are nearly right: checks, and the key with another step or reveal.
func tries(b *testing.B, p Puzzle, view *rules.View, random *rand.Rand) []rules.Action {
	line, err := taskOf(b, p, p.Turns).Read(p.Solution)
	if err != nil {
		b.Fatalf("%s: %v", p.ID, err)
	}
	actions := slices.Clone(view.Actions())
	random.Shuffle(len(actions), func(i, j int) { actions[i], actions[j] = actions[j], actions[i] })
	chosen := slices.Clone(actions[:min(3, len(actions))])
	for _, action := range actions[len(chosen):] {
		near := action.Move == line[0].Move || strings.HasSuffix(view.Notation(action, rules.EngineLetters), "+")
		if near && action != line[0] && len(chosen) < 9 {
			chosen = append(chosen, action)
		}
	}
	return chosen
}

// BenchmarkPeacefulMateInThree finds each such mate of the collection and its line
// from nothing, as `errant solve` does, and reports the slowest.
func BenchmarkPeacefulMateInThree(b *testing.B) {
	var slowest time.Duration
	for b.Loop() {
		for _, p := range withTheme(All(rules.Peaceful), "mate-in-3") {
			began := cpuTime(b)
			task, _ := taskOf(b, p, 3).Shortest(unlimited())
			if len(task.Line(unlimited())) < 5 {
				b.Fatalf("%s: no mate in three", p.ID)
			}
			slowest = max(slowest, cpuTime(b)-began)
		}
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}

var findMates = flag.Bool("find-mates", false, "write testdata's mates in four again")

const matesInFour = "testdata/peaceful-mates-in-4.txt"

// BenchmarkPeacefulMateInFour does the same for 50 mates in four.
func BenchmarkPeacefulMateInFour(b *testing.B) {
	const limit = 10 * time.Second
	fens, err := os.ReadFile(matesInFour)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		var times []time.Duration
		for fen := range strings.Lines(string(fens)) {
			ctx, cancel := context.WithTimeout(b.Context(), limit)
			began, budget := cpuTime(b), solver.NewBudget(ctx, 0)
			task, _ := solver.NewTask(gametest.New(b, rules.Peaceful, fen), solver.Mate, 4).Shortest(budget)
			line := task.Line(budget)
			took := cpuTime(b) - began
			cancel()
			if budget.Err() != nil {
				took = limit
			} else if task.Turns() != 4 || len(line) < 7 {
				b.Errorf("no mate in four in %s", fen)
			}
			times = append(times, took)
		}
		slices.Sort(times)
		within, _ := slices.BinarySearch(times, limit)
		b.ReportMetric(float64(within), "within-10-s")
		b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
		b.ReportMetric(times[len(times)-1].Seconds()*1000, "slowest-ms")
	}
}

// Mates that the solver had found would be those that it finds easily. So each is
// from a game of its own, in which the AI's search chose the key.
func TestFindMatesInFour(t *testing.T) {
	if !*findMates {
		t.Skip("run it with -find-mates")
	}
	var fens []string
	for random := rand.New(rand.NewPCG(4, 4)); len(fens) < 50; {
		if p, ok := playToMateInFour(t, random); ok {
			fens = append(fens, p.FEN()+"\n")
			t.Log(p.FEN())
		}
	}
	if err := os.WriteFile(matesInFour, []byte(strings.Join(fens, "")), 0o600); err != nil {
		t.Fatal(err)
	}
}

// playToMateInFour has the AI attack a Black that plays at random, but allows no mate
// in three. When Black cannot help it, White's last turn was the key of a mate in four.
func playToMateInFour(t *testing.T, random *rand.Rand) (board.Position, bool) {
	var e engine.Engine
	p := board.Start(board.Peaceful)
	for p.MoveNumber() <= 40 {
		best := e.Search(t.Context(), []board.Position{p}, search.Limits{Nodes: 30_000}, nil)
		if len(best.Line) == 0 {
			break
		}
		after := p.AfterAll(best.Turn())
		prover := solver.NewProver(unlimited(), solver.Mate, &p)
		next, ok := escape(prover, after, random)
		if !ok {
			return p, prover.Forces(&after, 3) // Not if Black is stalemated.
		}
		p = next
	}
	return p, false
}

// escape finishes Black's turn in a random way that allows no mate in three.
func escape(prover *solver.Prover, p board.Position, random *rand.Rand) (board.Position, bool) {
	if p.Turn() == board.White {
		return p, !prover.Forces(&p, 3)
	}
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	for _, i := range random.Perm(list.Len()) {
		if next, ok := escape(prover, p.After(list.Moves()[i]), random); ok {
			return next, true
		}
	}
	return p, false
}
