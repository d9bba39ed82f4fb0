package main

import (
	"io"
	"math"
	"path/filepath"
	"testing"

	"errant/ai/opponents"
	"errant/rules"
)

func TestRatingsAndMarginsAreThoseOfTheTextbook(t *testing.T) {
	// Each player scores 75% of 400 games against the last.
	f := fitRatings(3, []meeting{{1, 0, 400, 300}, {1, 2, 400, 100}})
	const step, margin = 190.85, 40.12
	for _, c := range []struct {
		a, b        int
		gap, margin float64
	}{{1, 0, step, margin}, {2, 1, step, margin}, {0, 2, -2 * step, math.Sqrt2 * margin}} {
		if gap, margin := f.gap(c.a, c.b); math.Abs(gap-c.gap) > 0.1 || math.Abs(margin-c.margin) > 0.1 {
			t.Errorf("%d is %.2f ± %.2f above %d", c.a, gap, margin, c.b)
		}
	}
}

func TestAGiftIsAPieceForNothing(t *testing.T) {
	for moves, want := range map[string]int{
		"e4 e5 Nf3 Nc6 Ba6":                                1,
		"e4 e5 Nf3 Nc6 Nxe5":                               1, // a knight for a pawn
		"e4 e5 Nf3 Nc6 Bb5 a6 Nc3":                         1, // an attack goes unanswered
		"e4 e5 Nf3 Nc6 Bb5 a6 Bxc6":                        0, // a trade
		"d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5 Nxd5 Nxd5": 0, // the queen is won back
	} {
		game := keptGame{record{Moves: moves}, rules.Chess, [2]string{"white", "black"}}
		counts, err := countGifts(t.Context(), []keptGame{game}, io.Discard)
		if got := counts["chess white"].gifts + counts["chess black"].gifts; got != want || err != nil {
			t.Errorf("%s: %d gifts, %v", moves, got, err)
		}
	}
}

func TestKeptGamesShowAStyle(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results")
	runMatch(t, "ghostrider", "opponent:Shepherd", "opponent:Herald", "--games", "6", "--results", path)
	games, err := readGames([]string{path})
	if err != nil {
		t.Fatal(err)
	}
	pawnMoves := func(name string) float64 {
		s, err := measures[len(measures)-1].of(rules.Ghostrider, games, opponents.Named(name))
		if err != nil || len(s) != 6 {
			t.Fatalf("%s has %d games, %v", name, len(s), err)
		}
		rate, _ := s.rate()
		return rate
	}
	if styled, plain := pawnMoves("Shepherd"), pawnMoves("Herald"); styled <= plain {
		t.Errorf("%.0f pawn moves in 100, against %.0f", styled, plain)
	}
}
