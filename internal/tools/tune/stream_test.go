package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/rules/board"
)

func writeGames(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// gameWithResult has one position, whose target at a lambda of 1 is the result.
func gameWithResult(points string) string {
	return "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1;" + points + ";e2e4 0\n"
}

func TestAStreamMixesFilesBySizeAndNeverGivesAHeldOutGame(t *testing.T) {
	heldOut := gameWithResult("0.5")
	won := writeGames(t, strings.Repeat(heldOut+strings.Repeat(gameWithResult("1"), holdOutEvery-1), 6)+"unfinished")
	lost := writeGames(t, strings.Repeat(heldOut+strings.Repeat(gameWithResult("0"), holdOutEvery-1), 2))
	s, err := openSampleStream(board.Orthodox, []string{won, lost}, 1, rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	counts := map[float64]int{}
	batch := make([]sample, 100)
	for range 40 { // This is a dozen passes.
		if err := s.fill(batch); err != nil {
			t.Fatal(err)
		}
		for _, drawn := range batch {
			counts[drawn.target]++
		}
	}
	if counts[0.5] != 0 || counts[0] < 850 || counts[0] > 1150 || len(s.heldOut) != 8 {
		t.Errorf("the results were drawn %v times, and %d positions held out", counts, len(s.heldOut))
	}
}

func TestAStreamNamesTheFaultInAFile(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "it has no games",
		gameWithResult("1"):          "at least 100 positions",
		gameWithResult("1") + "e4\n": "line 2",
	} {
		_, err := openSampleStream(board.Orthodox, []string{writeGames(t, text)}, 1, rand.New(rand.NewPCG(1, 1)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
