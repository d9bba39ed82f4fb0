package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"errant/ai"
	"errant/ai/engine"
	"errant/internal/testkit/gametest"
	"errant/puzzles"
	"errant/rules"
)

var every = flag.Bool("all", false, "check every puzzle, and not only a sample")

func TestASeedRepeatsAndPuzzlesStay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "puzzles")
	var earlier []puzzles.Puzzle
	for _, seeds := range [][]uint64{{1, 2}, {1, 3, 4}} {
		var pool bytes.Buffer
		for _, seed := range seeds {
			for _, f := range findIn(rules.Knightmate, seed, nil) {
				if err := json.NewEncoder(&pool).Encode(f); err != nil {
					t.Fatal(err)
				}
			}
		}
		if err := choose(rules.Knightmate, path, &pool); err != nil {
			t.Fatal(err)
		}
		now, err := load(path)
		if err != nil || len(now) <= len(earlier) || earlier != nil && !reflect.DeepEqual(now[:len(earlier)], earlier) {
			t.Fatalf("%d puzzles became %d, or changed: %v", len(earlier), len(now), err)
		}
		earlier = now
	}
	if !reflect.DeepEqual(findIn(rules.Knightmate, 1, nil), findIn(rules.Knightmate, 1, nil)) {
		t.Error("a second run differs from the first")
	}
}

func TestHalfThePuzzlesComeFromCompetitiveGames(t *testing.T) {
	var e engine.Engine
	for _, v := range puzzles.Games() {
		var competitive, tried int
		for i, puzzle := range puzzles.All(v) {
			if !*every && i%10 != 0 {
				continue
			}
			game, err := readGame(puzzle)
			if err != nil {
				t.Fatal(err)
			}
			line, err := newTask(game, objective{goal: puzzle.Goal, turns: puzzle.Turns}).Read(puzzle.Solution)
			if err != nil {
				t.Fatal(err)
			}
			tried++
			if _, ok := isCompetitive(&e, game, line[0]); ok {
				competitive++
			}
		}
		t.Logf("%s: %d of %d", v, competitive, tried)
		if 2*competitive < tried {
			t.Errorf("%s has too few", v)
		}
	}
}

// The seed is one that neither chose nor rated the puzzles.
func TestLevel5MissesTheKeyOfHalfTheHardPuzzles(t *testing.T) {
	for _, v := range puzzles.Games() {
		player := ai.New(ai.Options{Level: hardLevel, Seed: 500})
		var e engine.Engine
		var misses, tried int
		for i, puzzle := range puzzles.All(v) {
			if puzzle.Retired || puzzle.Rating < hardRating || !*every && i%8 != 0 {
				continue
			}
			tried++
			if _, verdict := newExam(storedProof(t, puzzle), &e).tryAction(player, 0); verdict != solved {
				misses++
			}
		}
		t.Logf("%s: %d of %d", v, misses, tried)
		if 2*misses < tried || tried == 0 {
			t.Errorf("%s has too few", v)
		}
	}
}

func TestAStrongGameGivesOnlyHardPuzzles(t *testing.T) {
	l := newLadder()
	for seed := range uint64(20) {
		found := findHardIn(rules.Knightmate, seed, []string{"material-2"}, l)
		if len(found) == 0 {
			continue
		}
		if p := found[0].Puzzle; p.Rating < hardRating || p.Goal != puzzles.Material || p.Turns != 2 {
			t.Errorf("found %+v", p)
		}
		return
	}
	t.Error("no puzzle was found")
}

func storedProof(t *testing.T, puzzle puzzles.Puzzle) *proof {
	t.Helper()
	game, err := readGame(puzzle)
	if err != nil {
		t.Fatal(err)
	}
	task := newTask(game, objective{goal: puzzle.Goal, turns: puzzle.Turns})
	line, err := task.Read(puzzle.Solution)
	if err != nil {
		t.Fatal(err)
	}
	return newProof(puzzle.Goal, task, line)
}

func TestResultsMoveARating(t *testing.T) {
	even := []result{{rating: 1000, solved: true}, {rating: 1000, solved: false}}
	easy, same, hard := calibrate(1000, even[:1]), calibrate(1000, even), calibrate(1000, even[1:])
	if easy > 950 || same < 999 || same > 1001 || hard < 1050 {
		t.Errorf("solved, even and missed give %.0f, %.0f and %.0f", easy, same, hard)
	}
}

func mustFingerprint(t *testing.T, puzzle puzzles.Puzzle) fingerprint {
	t.Helper()
	fingerprint, err := fingerprintOf(puzzle)
	if err != nil {
		t.Fatal(err)
	}
	return fingerprint
}

func TestTheCollectionHasNoNearDuplicates(t *testing.T) {
	for _, variant := range puzzles.Games() {
		var earlier []fingerprint
		all := slices.DeleteFunc(puzzles.All(variant), func(p puzzles.Puzzle) bool { return p.Retired })
		for _, puzzle := range all {
			fingerprint := mustFingerprint(t, puzzle)
			if i := slices.IndexFunc(earlier, fingerprint.resembles); i >= 0 {
				t.Errorf("%s resembles %s", puzzle.ID, all[i].ID)
			}
			earlier = append(earlier, fingerprint)
		}
	}
}

func TestReflectionsAreNearDuplicates(t *testing.T) {
	mate := func(fen, move string) fingerprint {
		pgn := "[Variant \"knightmate\"]\n[FEN \"" + fen + "\"]\n\n*\n"
		return mustFingerprint(t, puzzles.Puzzle{PGN: pgn, Goal: puzzles.Mate, Turns: 1, Solution: []string{move}})
	}
	original := mate("k7/8/2M5/8/8/8/8/7K w", "Mb7")
	if !original.resembles(mate("k7/8/8/8/8/5m2/8/7K b", "Mg2")) || original.resembles(mate("4k3/8/8/2Q5/8/8/8/4K3 w", "Qe7")) {
		t.Error("a reflection must resemble the original, and another mate must not")
	}
}

func TestThemesAreRecognised(t *testing.T) {
	for _, c := range []struct {
		variant rules.Variant
		fen     string
		goal    puzzles.Goal
		want    puzzles.Theme
	}{
		{rules.Knightmate, "k7/8/2M5/8/8/8/8/7K w", puzzles.Mate, "commoner-mate"},
		{rules.Knightmate, "8/8/4k3/8/8/7K/4p3/8 b", puzzles.Mate, "commoner-promotion"},
		{rules.Peaceful, "r1bqk1Nr/pppp1pQp/8/4n1B1/3b4/4n3/PPP2PPP/R3KBNR w", puzzles.Mate, "interference"},
		{rules.Peaceful, "q3N3/8/p4k2/1p3ppp/5n2/P1N1K3/2r4P/1R4n1 b", puzzles.Mate, "blockade"},
		{rules.Peaceful, "n5r1/8/8/8/8/8/5k1N/7K b", puzzles.Mate, "forced-step"},
		{rules.Peaceful, "7k/6pp/8/8/4N3/8/n7/1N2R1K1 w", puzzles.Mate, "uncover"},
		{rules.Ghostrider, "7k/8/8/5B2/8/3g4/r4PPP/6K1 b", puzzles.Mate, "reveal-or-block"},
		{rules.Ghostrider, "r3k3/7p/8/3G4/8/8/7P/4K3 w", puzzles.Material, "fork"},
		{rules.Ghostrider, "b6k/7p/2G5/3r4/8/8/6PP/3Q3K w", puzzles.Material, "winning-block"},
	} {
		p, err := prove(gametest.New(t, c.variant, c.fen), objective{goal: c.goal, turns: 3}, newBudget(0))
		if err != nil {
			t.Fatalf("%s: %v", c.fen, err)
		}
		if !slices.Contains(p.themes, c.want) {
			t.Errorf("%s has %v, want %s", c.fen, p.themes, c.want)
		}
	}
}

// Package explain defines the themes. A change there must
// not change the themes that the collection has.
func TestStoredTacticsAreReadOffTheStoredSolutions(t *testing.T) {
	for _, v := range puzzles.Games() {
		for i, puzzle := range puzzles.All(v) {
			if puzzle.Goal != puzzles.Material || !*every && i%4 != 0 {
				continue
			}
			if themes := storedProof(t, puzzle).findThemes(); !slices.Equal(themes, puzzle.Themes) {
				t.Errorf("%s has %v, want %v", puzzle.ID, themes, puzzle.Themes)
			}
		}
	}
}
