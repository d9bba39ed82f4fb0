package rules

import (
	"math/rand/v2"
	"testing"
)

func TestEveryMoveIsWithinReach(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, variant := range Games() {
		game, err := NewGame(variant.Start())
		for turn := 0; err == nil && turn < 150 && !game.Outcome().Over(); turn++ {
			view := game.View(SeatOf(game.ToAct()))
			actions := view.Actions()
			for _, action := range actions {
				for _, move := range []Move{action.Step, action.Move} {
					if move.From != move.To && !view.At(move.From).Reach(move.From).Has(move.To) {
						t.Fatalf("%v is out of reach in %s", move, view.FEN())
					}
				}
			}
			err = game.Apply(actions[random.IntN(len(actions))])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestReach(t *testing.T) {
	for _, c := range []struct {
		piece      Piece
		from, want string
	}{
		{Piece{Color: Black, Role: Pawn}, "a7", "a5 a6 b6"},
		{Piece{Color: White, Role: Pawn}, "a3", "a4 b4"},
		{Piece{Color: White, Role: RoyalKnight}, "e1", "c1 g1 c2 g2 d3 f3"},
		{Piece{Color: White, Role: Commoner}, "e1", "d1 f1 d2 e2 f2"},
	} {
		from, _ := ParseSquare(c.from)
		if got := c.piece.Reach(from).String(); got != c.want {
			t.Errorf("a %v on %v reaches %s, want %s", c.piece, from, got, c.want)
		}
	}
}
