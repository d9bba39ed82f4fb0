package puzzles

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/internal/proof/solver"
	"errant/rules"
)

var proveAll = flag.Bool("all", false, "prove every puzzle again, and not only a sample")

// sample returns a seeded choice of a game's puzzles, or with -all every one.
func sample(v rules.Variant, size int) []Puzzle {
	all := All(v)
	if *proveAll {
		return all
	}
	rand.New(rand.NewPCG(5, 5)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:size]
}

func unlimited() *solver.Budget { return solver.NewBudget(context.Background(), 0) }

func taskOf(t testing.TB, p Puzzle, turns int) solver.Task {
	t.Helper()
	record, err := readRecord(p.PGN)
	if err != nil {
		t.Fatalf("%s: %v", p.ID, err)
	}
	return solver.NewTask(record.Game, solver.Goals[string(p.Goal)], turns)
}

func TestEveryGoalIsForcedInItsTurnsAndNoFewer(t *testing.T) {
	for _, v := range Games() {
		for _, p := range All(v) {
			if task, ok := taskOf(t, p, p.Turns).Shortest(unlimited()); !ok || task.Turns() != p.Turns {
				t.Errorf("%s: forced is %v, in %d turns; want %d", p.ID, ok, task.Turns(), p.Turns)
			}
		}
	}
}

func TestSolutionsWorkAtEveryTurn(t *testing.T) {
	for _, v := range Games() {
		for _, p := range sample(v, 30) {
			task := taskOf(t, p, p.Turns)
			line, err := task.Read(p.Solution)
			if err != nil {
				t.Fatalf("%s: %v", p.ID, err)
			}
			for _, action := range line {
				if task.PlayerActs() && !task.Works(unlimited(), action) {
					t.Errorf("%s: %s fails", p.ID, task.View().Notation(action, rules.EngineLetters))
				}
				task, _ = task.After(action)
			}
			if !task.Reached(unlimited()) {
				t.Errorf("%s: the solution stops short of the goal", p.ID)
			}
		}
	}
}

// This asks the referee alone, so it also checks the solver.
func TestGhostriderSolutionsOfOneTurnHoldInEveryPlacement(t *testing.T) {
	for _, p := range All(rules.Ghostrider) {
		view := taskOf(t, p, p.Turns).View()
		if heard := len(slices.DeleteFunc(view.Log(), func(a rules.Announcement) bool { return !a.EndsTurn() })); heard > 6 {
			t.Errorf("%s has %d turns of announcements", p.ID, heard)
		}
		if p.Turns > 1 {
			continue
		}
		player, tried := view.Turn(), 0
		for _, placement := range view.Tracker().Placements() {
			game, err := view.Suppose(placement)
			if err != nil || game.Pending() != (view.Phase() == rules.BlockOffer) {
				continue
			}
			tried++
			action, err := view.Parse(p.Solution[0], rules.EngineLetters)
			if err != nil || game.Apply(action) != nil {
				t.Fatalf("%s: cannot play %s: %v", p.ID, p.Solution[0], err)
			}
			moved := !game.Pending() && game.ToAct() != player
			if !map[Goal]bool{
				Mate:    game.Outcome() == rules.Outcome{Result: rules.WinFor(player), Reason: rules.Checkmate},
				Ghost:   moved && game.Truth().Ghosts[player.Other()].Count() < placement.Count(),
				Survive: moved && game.Outcome().Result != rules.WinFor(player.Other()),
			}[p.Goal] {
				t.Errorf("%s: %s fails with ghosts on %v", p.ID, p.Solution[0], placement)
			}
		}
		if tried == 0 {
			t.Errorf("%s has no possible placement", p.ID)
		}
	}
}

func TestMostKnightStepsFail(t *testing.T) {
	for _, p := range sample(rules.Peaceful, 20) {
		task, working := taskOf(t, p, p.Turns), map[rules.Move]bool{}
		for _, action := range task.Answers(unlimited()) {
			working[action.Step] = true
		}
		if steps := len(task.View().Choices()); 2*len(working) >= steps {
			t.Errorf("%s: %d of %d steps work", p.ID, len(working), steps)
		}
	}
}

func TestTheCollectionIsLargeAndVaried(t *testing.T) {
	ids := map[string]bool{}
	for v, themes := range map[rules.Variant][]Theme{
		rules.Knightmate: {"mate-in-1", "mate-in-2", "mate-in-3", "commoner-mate", "commoner-promotion", "material"},
		rules.Peaceful:   {"mate-in-1", "mate-in-2", "uncover", "interference", "forced-step", "self-stalemate"},
		rules.Ghostrider: {"find-the-ghost", "ghost-check", "reveal-or-block", "mate-anywhere"},
	} {
		all := All(v)
		if len(all) < 300 || all[0].Rating > 800 || all[len(all)-1].Rating < 1500 {
			t.Errorf("%s has %d puzzles, rated %d to %d", v, len(all), all[0].Rating, all[len(all)-1].Rating)
		}
		for _, theme := range themes {
			if n := len(withTheme(All(v), theme)); n < 20 {
				t.Errorf("%s has %d puzzles of %s", v, n, theme)
			}
		}
		for _, p := range all {
			unexplained := slices.ContainsFunc(p.Themes, func(theme Theme) bool { return theme.About() == "" })
			if ids[p.ID] || p.Variant != v || len(p.Themes) == 0 || unexplained {
				t.Errorf("%s is repeated, misfiled or badly tagged: %v", p.ID, p.Themes)
			}
			ids[p.ID] = true
		}
	}
}

func TestPublishedIDsStay(t *testing.T) {
	published, err := os.ReadFile("testdata/ids-v1.txt")
	if err != nil {
		t.Fatal(err)
	}
	present := map[string]bool{}
	for _, v := range Games() {
		for _, p := range All(v) {
			present[p.ID] = true
		}
	}
	for id := range strings.FieldsSeq(string(published)) {
		if !present[id] {
			t.Errorf("puzzle %s has gone", id)
		}
	}
}

func TestDailyFollowsTheCalendar(t *testing.T) {
	morning := time.Date(2027, time.March, 1, 0, 5, 0, 0, time.FixedZone("east", 13*3600))
	evening := time.Date(2027, time.March, 1, 23, 55, 0, 0, time.FixedZone("west", -11*3600))
	if Daily(rules.Knightmate, morning).ID != Daily(rules.Knightmate, evening).ID {
		t.Error("one date has two puzzles")
	}
	seen := map[string]bool{}
	for day := range 100 {
		seen[Daily(rules.Knightmate, morning.AddDate(0, 0, day)).ID] = true
	}
	if len(seen) != 100 {
		t.Errorf("100 days have %d puzzles", len(seen))
	}
}

// BenchmarkAnswer judges, in every puzzle, each turn of the solution and three
// random first answers, the reply or refutation included. It reports the slowest.
func BenchmarkAnswer(b *testing.B) {
	for _, v := range Games() {
		b.Run(v.String(), func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				random := rand.New(rand.NewPCG(6, 6))
				for _, p := range All(v) {
					times = append(times, timeAnswers(b, p, random)...)
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(times[len(times)-1].Seconds()*1000, "slowest-ms")
		})
	}
}

func timeAnswers(b *testing.B, p Puzzle, random *rand.Rand) (times []time.Duration) {
	answer := func(s *Session, action rules.Action) {
		began := time.Now()
		if _, err := s.Answer(b.Context(), action); err != nil {
			b.Fatalf("%s: %v", p.ID, err)
		}
		times = append(times, time.Since(began))
	}
	for range 3 {
		s := start(b, p)
		actions := s.View().Actions()
		answer(s, actions[random.IntN(len(actions))])
	}
	for s := start(b, p); !s.Done(); {
		action, err := s.exercise.answer(b.Context())
		if err != nil {
			b.Fatalf("%s: %v", p.ID, err)
		}
		answer(s, action)
	}
	return times
}

// BenchmarkPeacefulMateInTwo finds each such mate of the collection from
// nothing, as `errant solve` does, and reports the slowest.
func BenchmarkPeacefulMateInTwo(b *testing.B) {
	var slowest time.Duration
	for b.Loop() {
		for _, p := range withTheme(All(rules.Peaceful), "mate-in-2") {
			began := time.Now()
			task, _ := taskOf(b, p, 2).Shortest(unlimited())
			if len(task.Line(unlimited())) < 3 {
				b.Fatalf("%s: no mate in two", p.ID)
			}
			slowest = max(slowest, time.Since(began))
		}
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}
