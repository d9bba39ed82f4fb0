package search

import (
	"slices"
	"strings"
	"testing"

	"errant/rules/board"
)

// gameAfter returns the positions of an orthodox game, with its moves in coordinates.
func gameAfter(t *testing.T, fen, moves string) []board.Position {
	t.Helper()
	game := parse(t, board.Orthodox, fen)
	for text := range strings.FieldsSeq(moves) {
		last := &game[len(game)-1]
		game = append(game, last.After(plyNamed(t, last, text)))
	}
	return game
}

func plyNamed(t *testing.T, p *board.Position, text string) board.Move {
	t.Helper()
	plies := legalPlies(p)
	i := slices.IndexFunc(plies, func(m board.Move) bool { return m.Coordinates(p.Rules()) == text })
	if i < 0 {
		t.Fatalf("%s is not legal in %s", text, p.FEN())
	}
	return plies[i]
}

func TestOnlyAThirdOccurrenceSavesTheLoser(t *testing.T) {
	const queenDown = "7k/7p/8/8/8/8/2Q4P/1K6 w"
	for _, c := range []struct {
		name, fen, moves string
		drawn            bool
	}{
		{"second occurrence", queenDown, "b1a1 h8g8 a1b1", false},
		{"third occurrence", queenDown, "b1a1 h8g8 a1b1 g8h8 b1a1 h8g8 a1b1", true},
		{"third occurrence by another route", queenDown, "b1a1 h8g8 a1b1 g8h8 b1a2 h8g7 a2b1", true},
	} {
		result := New(Config{}).Search(t.Context(), gameAfter(t, c.fen, c.moves), Limits{Depth: 4}, nil)
		if c.drawn != (result.Score == draw) {
			t.Errorf("%s: %s scores %d", c.name, coordinates(board.Orthodox, result.Line), result.Score)
		}
	}
}

func TestPerpetualCheckIsADrawWithoutHistory(t *testing.T) {
	game := parse(t, board.Orthodox, "6k1/6p1/8/7Q/8/8/rr6/q5NK w")
	for _, lines := range []int{1, 2} {
		result := New(Config{}).Search(t.Context(), game, Limits{Depth: 8, Lines: lines}, nil)
		if result.Score != draw {
			t.Errorf("with %d lines, %s scores %d", lines, coordinates(board.Orthodox, result.Line), result.Score)
		}
	}
}

// White mates with a8=Q+. After Qe8+ Kh7 the way to that mate is Qh5+ Kg8,
// which brings back the root for the second time only.
func TestACheckThatLeadsBackToTheRootKeepsTheWin(t *testing.T) {
	game := parse(t, board.Orthodox, "6k1/P5p1/8/7Q/8/8/1r1r4/7K w")
	check := plyNamed(t, &game[0], "h5e8")
	scored := New(Config{}).ScoreMoves(t.Context(), game, []board.Move{check}, Limits{Depth: 8})[0]
	searched := New(Config{}).Search(t.Context(), game, Limits{Depth: 8, Among: [][]board.Move{{check}}}, nil).Score
	if scored.MateIn() <= 0 || searched.MateIn() <= 0 {
		t.Errorf("the check scores %d alone and %d in a search, want a mate", scored, searched)
	}
}
