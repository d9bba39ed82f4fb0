package explain

import (
	"testing"

	"errant/rules/board"
)

func TestTactics(t *testing.T) {
	at := func(name string) board.Square {
		square, _ := board.ParseSquare(name)
		return square
	}
	forksRook := func(p *board.Position) bool { return Forked(p, at("c7"), at("a8")) != 0 }
	pins := func(p *board.Position) bool { return Pins(p, at("b2"), at("e5"), at("g7")) }
	skewers := func(p *board.Position) bool { return Skewers(p, at("b2"), at("e5"), at("g7")) }
	trapsBishop := func(p *board.Position) bool { return IsTrapped(p, at("a2"), 0) }
	trapsPastGhost := func(p *board.Position) bool { return IsTrapped(p, at("a2"), at("b3").Set()) }
	for _, c := range []struct {
		name, fen string
		holds     func(*board.Position) bool
		want      bool
	}{
		{name: "a fork of king and rook", fen: "r3k3/2N5/8/8/8/8/8/4K3 b", holds: forksRook, want: true},
		{name: "a guarded bishop is no second target", fen: "r3bk2/2N5/8/8/8/8/8/4K3 b", holds: forksRook},
		{name: "a pin to the king", fen: "8/6k1/8/4n3/8/8/1B6/4K3 b", holds: pins, want: true},
		{name: "a pin is no skewer", fen: "8/6k1/8/4n3/8/8/1B6/4K3 b", holds: skewers},
		{name: "a second piece breaks the pin", fen: "8/6k1/5p2/4n3/8/8/1B6/4K3 b", holds: pins},
		{name: "a skewer of the king", fen: "8/6r1/8/4k3/8/8/1B6/4K3 b", holds: skewers, want: true},
		{name: "a trapped bishop", fen: "4k3/8/8/8/8/1P6/bKP5/8 b", holds: trapsBishop, want: true},
		{name: "a bishop that is not attacked", fen: "4k3/8/8/8/8/1P6/b1P5/2K5 b", holds: trapsBishop},
		{name: "a knight shuts the bishop in", fen: "4k3/8/8/8/8/1N6/bK6/8 b", holds: trapsBishop, want: true},
		{name: "a hidden ghost does not", fen: "4k3/8/8/8/8/1N6/bK6/8 b", holds: trapsPastGhost},
	} {
		p, err := board.ParseFEN(board.Orthodox, c.fen)
		if err != nil {
			t.Fatal(err)
		}
		if got := c.holds(&p); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
