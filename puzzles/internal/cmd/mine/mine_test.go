package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

func TestASeedRepeatsAndPuzzlesStay(t *testing.T) {
	mined := func(path string, seed uint64, games int) []byte {
		t.Helper()
		if err := mine(rules.Ghostrider, path, seed, games); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	one, other := filepath.Join(t.TempDir(), "one"), filepath.Join(t.TempDir(), "other")
	first := mined(one, 1, 2)
	if len(first) == 0 || !bytes.Equal(first, mined(other, 1, 2)) || !bytes.HasPrefix(mined(one, 2, 1), first) {
		t.Errorf("a second run differs from the first, or loses its puzzles:\n%s", first)
	}
}

// fingerprintOf is a stored puzzle's likeness, without the cost of proving it.
func fingerprintOf(t *testing.T, puzzle puzzles.Puzzle) fingerprint {
	t.Helper()
	for record, err := range saves.Read(strings.NewReader(puzzle.PGN), saves.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		p := proof{task: newTask(candidate{record.Game, puzzle.Goal, puzzle.Turns})}
		if p.line, err = p.task.Read(puzzle.Solution); err != nil {
			t.Fatal(err)
		}
		p.view = p.task.View()
		return p.fingerprint()
	}
	t.Fatalf("%s has no record", puzzle.ID)
	return fingerprint{}
}

func TestTheCollectionHasNoNearDuplicates(t *testing.T) {
	for _, variant := range puzzles.Games() {
		var earlier []fingerprint
		all := puzzles.All(variant)
		for _, puzzle := range all {
			fingerprint := fingerprintOf(t, puzzle)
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
		return fingerprintOf(t, puzzles.Puzzle{PGN: pgn, Goal: puzzles.Mate, Turns: 1, Solution: []string{move}})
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
		want    puzzles.Theme
	}{
		{rules.Knightmate, "k7/8/2M5/8/8/8/8/7K w", "commoner-mate"},
		{rules.Knightmate, "8/8/4k3/8/8/7K/4p3/8 b", "commoner-promotion"},
		{rules.Peaceful, "r1bqk1Nr/pppp1pQp/8/4n1B1/3b4/4n3/PPP2PPP/R3KBNR w", "interference"},
		{rules.Peaceful, "n5r1/8/8/8/8/8/5k1N/7K b", "forced-step"},
		{rules.Peaceful, "7k/6pp/8/8/4N3/8/n7/1N2R1K1 w", "uncover"},
		{rules.Ghostrider, "7k/8/8/5B2/8/3g4/r4PPP/6K1 b", "reveal-or-block"},
	} {
		setup, _ := rules.ParseFEN(c.variant, c.fen)
		game, err := rules.NewGame(setup)
		if err != nil {
			t.Fatal(err)
		}
		p, err := prove(candidate{game, puzzles.Mate, 3}, 0)
		if err != nil {
			t.Fatalf("%s: %v", c.fen, err)
		}
		if recipes[c.variant].classify(p); !slices.Contains(p.themes, c.want) {
			t.Errorf("%s has %v, want %s", c.fen, p.themes, c.want)
		}
	}
}
