package main

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"testing"

	"errant/ai/eval"
	"errant/internal/tools/selfplay"
	"errant/rules/board"
)

// play fills a file with quick games, and returns it.
func play(t *testing.T, game, path string, games int) []byte {
	t.Helper()
	options := playOptions{games: games, nodes: 30, seed: 1}
	if err := options.run(t.Context(), game, path); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func someSamples(t *testing.T, game string, games int) (samples []sample) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games")
	play(t, game, path, games)
	_, rules, _ := selfplay.ParseVariant(game)
	err := forEachRecord(rules, []string{path}, func(r *record) { samples = append(samples, r.samples(0.5)...) })
	if err != nil || len(samples) == 0 {
		t.Fatalf("%s: %d samples, and %v", game, len(samples), err)
	}
	return samples
}

func TestAResumedRunMakesTheSameFile(t *testing.T) {
	for _, game := range []string{"knightmate", "peaceful"} {
		path := filepath.Join(t.TempDir(), "games")
		whole := play(t, game, path, 6)
		if err := os.Truncate(path, int64(len(whole)/2)); err != nil {
			t.Fatal(err)
		}
		if resumed := play(t, game, path, 6); !bytes.Equal(resumed, whole) || bytes.Count(whole, []byte("\n")) != 6 {
			t.Errorf("%s: resumed as\n%s\nwant six games:\n%s", game, resumed, whole)
		}
	}
}

const shortGame = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1;1;g1f3,e2e4 40;b8c6,d7d5 -60;b1a3,e4d5 200"

func TestSamplesAreQuietAndLookAhead(t *testing.T) {
	r, err := parseRecord(board.Peaceful, shortGame)
	if err != nil {
		t.Fatal(err)
	}
	for lambda, want := range map[float64][2]float64{0: {eval.Expectation(40), eval.Expectation(-60)}, 1: {1, 0}} {
		samples := r.samples(lambda)
		if len(samples) != 4 {
			t.Fatalf("%d samples, want two for each turn but the capture", len(samples))
		}
		for i, s := range samples {
			if got := s.moverTarget(); math.Abs(got-want[i/2]) > 1e-9 || s.position.Stepped() != (i%2 == 1) {
				t.Errorf("lambda %v: %s expects %v, want %v", lambda, s.position.FEN(), got, want[i/2])
			}
		}
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(shortGame)
	f.Add(";;")
	f.Fuzz(func(t *testing.T, line string) {
		r, err := parseRecord(board.Peaceful, line)
		if err != nil {
			return
		}
		if again, err := parseRecord(board.Peaceful, r.String()); err != nil || again.String() != r.String() {
			t.Errorf("%q came back as %q: %v", r, again, err)
		}
	})
}
