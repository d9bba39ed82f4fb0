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

func TestEveryGoalIsForcedInItsTurnsAndNoFewer(t *testing.T) {
	for _, v := range Games() {
		for _, p := range sample(v, 40) {
			if task, ok := taskOf(t, p, p.Turns).Shortest(unlimited()); !ok || task.Turns() != p.Turns {
				t.Errorf("%s: forced is %v, in %d turns; want %d", p.ID, ok, task.Turns(), p.Turns)
			}
		}
	}
}

func TestSolutionsWorkAtEveryTurn(t *testing.T) {
	for _, v := range Games() {
		for _, p := range sample(v, 15) {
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
	for _, p := range sample(rules.Peaceful, 20) {
		if p.Turns > 2 {
			continue // The miner has ruled out every other turn, which takes a second.
		}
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
	for v, themes := range map[rules.Variant]map[int][]Theme{
		rules.Knightmate: {
			20: {"mate-in-1", "mate-in-2", "mate-in-3", "commoner-mate", "commoner-promotion", "material", "fork", "pin", "royal-target", "trapped-piece"},
			8:  {"royal-fork", "defence"},
		},
		rules.Peaceful: {
			20: {"mate-in-1", "mate-in-2", "mate-in-3", "uncover", "interference", "forced-step", "self-stalemate", "blockade"},
			8:  {"zugzwang", "fork", "trapped-piece"},
		},
		rules.Ghostrider: {
			20: {"find-the-ghost", "ghost-check", "reveal-or-block", "mate-anywhere", "fork", "ambush", "probe", "winning-block"},
		},
	} {
		all, set := All(v), activePuzzles(v)
		if len(set) < 800 || set[0].Rating > 800 || set[len(set)-1].Rating < 1500 {
			t.Errorf("%s has %d puzzles, rated %d to %d", v, len(set), set[0].Rating, set[len(set)-1].Rating)
		}
		for turns, fewest := range map[int]int{2: 400, 3: 50} {
			if n := len(slices.DeleteFunc(activePuzzles(v), func(p Puzzle) bool { return p.Turns < turns })); n < fewest {
				t.Errorf("%s has %d puzzles of %d turns or more", v, n, turns)
			}
		}
		for fewest, themes := range themes {
			for _, theme := range themes {
				if n := len(withTheme(activePuzzles(v), theme)); n < fewest {
					t.Errorf("%s has %d puzzles of %s", v, n, theme)
				}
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
