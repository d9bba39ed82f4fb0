package engine

import (
	"testing"

	"errant/ai/opponents"
	"errant/ai/search"
	"errant/rules/board"
)

func TestEachStyleCountsWhatItNames(t *testing.T) {
	const fen = "r3k3/p7/P2N4/8/8/2Q4P/8/4K3 b"
	p, err := board.ParseFEN(board.Orthodox, fen)
	if err != nil {
		t.Fatal(err)
	}
	for style, want := range map[opponents.Style]search.Score{
		{Greed: 1}:    1,  // two pawns against one
		{Trades: 1}:   -3, // the rook, the knight and the queen are still there
		{Blockade: 1}: 1,  // a7
		{Ambush: 1}:   1,  // d6
		{Sortie: 1}:   1,  // c3
		{March: 1}:    5,  // four ranks to a6, and one to h3
		{Attack: 1}:   7,  // the knight is two steps from the king, and the queen five
	} {
		if got := styleBonus(style, &p, board.White); got != want {
			t.Errorf("%+v gives %d, want %d", style, got, want)
		}
	}
}
