package raids

import (
	"fmt"
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestARaidIsAHiddenGhostsCaptureOfAQueenOrARook(t *testing.T) {
	for _, c := range []struct {
		moves string
		side  rules.Color
		want  string
	}{
		{moves: "Gf3 d5 Ge5 e6 Gc6 h6 Gxd8", want: "[g1 f3 e5 c6 d8]"},
		{moves: "Gf3 d5 Ge5 e6 Gc6 h6 Gxd8", side: rules.Black, want: "[]"},
		{moves: "h3 Gc6 h4 Ga5 h5 Gb3 g3 Gxa1", side: rules.Black, want: "[b8 c6 a5 b3 a1]"},
		{moves: "Gf3 h6 Gc3 h5 Ge5 h4 Ga4 g6 Gc6 g5 Gb6 g4 Gxd8 Kxd8 Gxa8", want: "[g1 f3 e5 c6 d8 b1 c3 a4 b6 a8]"},
		{moves: "Gh3 h6 Gg1 h5 Gf3 h4 Ge5 g6 Gc6 g5 Gxd8", want: "[h3 g1 f3 e5 c6 d8]"},
		{moves: "Gf3 d5 Ge5 e6 Gc6,G@c6 h6 Gxd8", want: "[]"},
		{moves: "Gf3 d5 Ge5 e6 Gxf7", want: "[]"},
		{moves: "d4 e5 dxe5 d6 exd6 Qxd6 Gc3 Qxd1 Gxd1", want: "[]"},
	} {
		game := gametest.New(t, rules.Ghostrider, "", strings.Fields(c.moves)...)
		if secret := Paid(game, c.side); secret != nil {
			t.Errorf("%s: the running game gives away %v", c.moves, secret)
		}
		if err := game.Conclude(rules.Outcome{Result: rules.Draw, Reason: rules.Agreement}); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(Paid(game, c.side)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.moves, got, c.want)
		}
	}
}

func TestAMemoryCountsRepeatsAndForgetsTheOldest(t *testing.T) {
	var m Memory
	for square := range rules.Square(maxRemembered + 1) {
		m.Add(rules.White, Route{square})
	}
	m.Add(rules.White, Route{1})
	if len(m) != maxRemembered || m[0].Times != 2 || m[0].Route[0] != 1 || m[len(m)-1].Route[0] != 2 {
		t.Error(m)
	}
}

func FuzzRoute(f *testing.F) {
	f.Add("g1 f3 e5 c6 d8")
	f.Add("g1 f3 f4")
	f.Fuzz(func(t *testing.T, text string) {
		var route Route
		if route.UnmarshalText([]byte(text)) != nil {
			return
		}
		if want := strings.Join(strings.Fields(strings.ToLower(text)), " "); route.String() != want || len(route) < minSquares {
			t.Errorf("%q was read as %v", text, route)
		}
	})
}
