package puzzles

import (
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/ai/solver"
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

func TestEveryGoalIsForcedInItsTurnsAndNoFewerByItsSolution(t *testing.T) {
	for _, v := range Games() {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			for _, p := range sample(v, 40) {
				checkProof(t, p)
			}
		})
	}
}

func checkProof(t *testing.T, p Puzzle) {
	t.Helper()
	budget := unlimited() // It keeps the proof, so that checking the solution costs little more.
	task, ok := taskOf(t, p, p.Turns).Shortest(budget)
	if !ok || task.Turns() != p.Turns {
		t.Errorf("%s: forced is %v, in %d turns; want %d", p.ID, ok, task.Turns(), p.Turns)
	}
	line, err := task.Read(p.Solution)
	if err != nil {
		t.Fatalf("%s: %v", p.ID, err)
	}
	for _, action := range line {
		if task.PlayerActs() && !task.Works(budget, action) {
			t.Errorf("%s: %s fails", p.ID, task.View().Notation(action, rules.EngineLetters))
		}
		task, _ = task.After(action)
	}
	if !task.Reached(budget) {
		t.Errorf("%s: the solution stops short of the goal", p.ID)
	}
}

// This asks the referee alone, so it also checks the solver.
func TestGhostriderSolutionsOfOneTurnHoldInEveryPlacement(t *testing.T) {
	for _, p := range sample(rules.Ghostrider, 300) {
		view := taskOf(t, p, p.Turns).View()
		if heard := len(slices.DeleteFunc(view.Log(), func(a rules.Announcement) bool { return !a.EndsTurn() })); heard > 6 {
			t.Errorf("%s has %d turns of announcements", p.ID, heard)
		}
		if p.Turns > 1 || p.Goal == Material || len(p.Solution) > 1 {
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
	t.Parallel()
	for _, p := range sample(rules.Peaceful, 20) {
		if p.Turns > 2 {
			continue // The miner has ruled out every other turn, which takes a second.
		}
		task, working := taskOf(t, p, p.Turns), map[rules.Move]bool{}
		works := task.ActionTester(unlimited())
		for _, action := range task.View().Actions() {
			if !working[action.Step] && works(action) {
				working[action.Step] = true
			}
		}
		if steps := len(task.View().Choices()); 2*len(working) >= steps {
			t.Errorf("%s: %d of %d steps work", p.ID, len(working), steps)
		}
	}
}

func TestTheCollectionIsLargeAndVaried(t *testing.T) {
	ids := map[string]bool{}
	fewestHard := map[rules.Variant]int{rules.Knightmate: 300, rules.Peaceful: 300, rules.Ghostrider: 280}
	everywhere := []Theme{"mate-in-1", "mate-in-2", "mate-in-3", "material", "fork", "pin", "skewer", "discovered-attack", "trapped-piece", "sacrifice", "quiet-move"}
	for v, themes := range map[rules.Variant][]Theme{
		rules.Knightmate: {"mate-in-4", "commoner-mate", "commoner-promotion", "royal-target", "royal-fork", "defence"},
		rules.Peaceful:   {"uncover", "interference", "forced-step", "self-stalemate", "blockade", "zugzwang", "defence"},
		rules.Ghostrider: {"find-the-ghost", "ghost-check", "reveal-or-block", "mate-anywhere", "ambush", "probe", "winning-block"},
	} {
		all, set := All(v), activePuzzles(v)
		hard := len(slices.DeleteFunc(activePuzzles(v), func(p Puzzle) bool { return p.Rating < 1700 }))
		if len(set) < 900 || set[0].Rating > 800 || set[len(set)-1].Rating < 2300 || hard < fewestHard[v] {
			t.Errorf("%s has %d puzzles, rated %d to %d, and %d hard ones", v, len(set), set[0].Rating, set[len(set)-1].Rating, hard)
		}
		for turns, fewest := range map[int]int{2: 400, 3: 50} {
			if n := len(slices.DeleteFunc(activePuzzles(v), func(p Puzzle) bool { return p.Turns < turns })); n < fewest {
				t.Errorf("%s has %d puzzles of %d turns or more", v, n, turns)
			}
		}
		for _, theme := range slices.Concat(everywhere, themes, Themes(v)) {
			if n := len(withTheme(activePuzzles(v), theme)); n < 25 {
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

func TestTheEasiestPuzzlesAreEasyForAPerson(t *testing.T) {
	for _, v := range Games() {
		for _, p := range activePuzzles(v)[:30] {
			if p.Goal == Draw || slices.Contains(p.Themes, "blockade") || slices.Contains(p.Themes, "interference") {
				t.Errorf("%s is among the easiest, with the themes %v", p.ID, p.Themes)
			}
		}
	}
	for _, p := range withTheme(withTheme(activePuzzles(rules.Ghostrider)[:100], "reveal-or-block"), mateInOne) {
		if taskOf(t, p, 1).View().Tracker().Ghosts() == 0 {
			t.Errorf("%s is among the easiest, and reveals a ghost to an enemy who has none", p.ID)
		}
	}
}

// The files have the IDs that each release added, with a digest of each record.
func TestReleasedPuzzlesKeepTheirIDsAndPositions(t *testing.T) {
	var released []byte
	for _, path := range []string{"testdata/ids-v1.txt", "testdata/ids-v2.txt"} {
		ids, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		released = append(released, ids...)
	}
	present := map[string]bool{}
	for _, v := range Games() {
		for _, p := range All(v) {
			present[fmt.Sprintf("%s:%08x", p.ID, crc32.ChecksumIEEE([]byte(p.PGN)))] = true
		}
	}
	for id := range strings.FieldsSeq(string(released)) {
		if !present[id] {
			t.Errorf("puzzle %s has gone or changed", id)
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
