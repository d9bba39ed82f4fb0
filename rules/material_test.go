package rules_test

import (
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestLeadCountsWhatTheSeatKnows(t *testing.T) {
	for _, c := range []struct {
		name       string
		variant    rules.Variant
		fen, moves string
		// want is White's lead as White, Black and a spectator know it.
		want [3]int
	}{
		{"hidden ghosts", rules.Ghostrider, "", "Gf3 e5", [3]int{0, 0, 0}},
		{"a pawn", rules.Knightmate, "", "e4 d5 exd5", [3]int{1, 1, 1}},
		{"a promotion", rules.Knightmate, "r3k3/7P/8/8/8/8/8/4K3 w - - 0 1", "h8=Q", [3]int{4, 4, 4}},
		{"odds of a ghost", rules.Ghostrider, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1", "", [3]int{-3, -3, -3}},
		{"a ghost taken", rules.Ghostrider, "", "e4 Gf6 a3 Gd5 exd5 a6", [3]int{3, 3, 3}},
	} {
		game := gametest.New(t, c.variant, c.fen, strings.Fields(c.moves)...)
		for i, seat := range []rules.Seat{rules.WhiteSeat, rules.BlackSeat, rules.Public} {
			view := game.View(seat)
			if white, black := view.Lead(rules.White), view.Lead(rules.Black); white != c.want[i] || black != -white {
				t.Errorf("%s, seat %v: White leads by %d and Black by %d, want %d", c.name, seat, white, black, c.want[i])
			}
		}
	}
}
