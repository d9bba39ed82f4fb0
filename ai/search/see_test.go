package search

import (
	"testing"

	"errant/rules/board"
)

func TestExchanges(t *testing.T) {
	for _, c := range []struct {
		name     string
		rules    board.Rules
		fen      string
		from, to board.Square
		want     Score
	}{
		{"free pawn", board.Orthodox, "7k/8/8/3p4/8/8/8/K2R4 w", board.D1, board.D5, 100},
		{"guarded pawn", board.Orthodox, "7k/8/2p5/3p4/8/8/8/K2R4 w", board.D1, board.D5, -420},
		{"doubled rooks", board.Orthodox, "3r3k/8/8/3p4/8/8/3R4/K2R4 w", board.D2, board.D5, 100},
		{"the king cannot retake", board.Orthodox, "8/8/4k3/3p4/8/8/3R4/K2R4 w", board.D2, board.D5, 100},
		{"a royal knight guards by its leap", board.Knightmate, "8/4k3/8/3p4/8/8/8/K2R4 w", board.D1, board.D5, -420},
		{"a commoner guards the next square", board.Knightmate, "7k/8/3m4/3p4/8/8/8/K2R4 w", board.D1, board.D5, -420},
		{"a peaceful knight guards nothing", board.Peaceful, "7k/4n3/8/3p4/8/8/8/K2R4 w", board.D1, board.D5, 100},
	} {
		p := &parse(t, c.rules, c.fen)[0]
		if m := p.Find(c.from, c.to, board.NoRole); !seeAtLeast(p, m, c.want) || seeAtLeast(p, m, c.want+1) {
			t.Errorf("%s: the exchange does not gain exactly %d", c.name, c.want)
		}
	}
}
