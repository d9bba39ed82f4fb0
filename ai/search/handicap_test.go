package search

import (
	"testing"

	"errant/ai/convert"
	"errant/rules/board"
)

func TestQuietBackwardLongAndOpenedMovesAreMissedMore(t *testing.T) {
	const fen = "k6n/8/3p4/8/2pR1N1p/3p4/8/6K1 w"
	for turn, want := range map[string]int{
		"f4e6,d4c4": 0, // a short capture
		"f4e6,d4d6": 0,
		"f4e6,d4d3": 1, // backward
		"f4e6,d4d5": 2, // quiet
		"f4e6,d4h4": 3, // long, and through the knight's square
	} {
		p, err := board.ParseFEN(board.Peaceful, fen)
		if err != nil {
			t.Fatal(err)
		}
		plies, err := convert.ReadPlies(p, turn)
		if err != nil {
			t.Fatal(err)
		}
		if got := obscurity(&frame{pos: p.After(plies[0]), lastMove: plies[0]}, plies[1]); got != want {
			t.Errorf("%s has an obscurity of %d, want %d", turn, got, want)
		}
	}
}

func TestAnOversightMissesAForkButNotARecapture(t *testing.T) {
	blind := Handicap{Oversight: 1000}
	for name, c := range map[string]struct {
		fen, turn string
		missed    bool
	}{
		"a fork":      {"6k1/1p3pp1/8/7p/3n2P1/8/P4P1P/R3K3 w -", "h2h3", true},
		"a recapture": {"b5k1/1p3ppp/8/8/8/8/P4PPP/1R2K3 w -", "b1b7", false},
	} {
		p, _ := board.ParseFEN(board.Orthodox, c.fen)
		plies, err := convert.ReadPlies(p, c.turn)
		if err != nil {
			t.Fatal(err)
		}
		score := func(h Handicap) Score {
			s := New(Config{Rules: board.Orthodox})
			s.Reset(h)
			return s.ScoreMoves(t.Context(), []board.Position{p}, plies, Limits{Depth: 5})[0]
		}
		if seen, guessed := score(Handicap{}), score(blind); (guessed > seen+200) != c.missed {
			t.Errorf("%s: it scores %d, and %d with the oversight", name, seen, guessed)
		}
	}
}
