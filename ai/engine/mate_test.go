package engine

import (
	"math/rand/v2"
	"testing"

	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules/board"
)

func TestEveryPeacefulMateInTwoIsFound(t *testing.T) {
	const mates, maxMoves = 10, 60
	random := rand.New(rand.NewPCG(1, 1))
	var e Engine
	var list board.MoveList
	p := board.Start(board.Peaceful)
	for found := 0; found < mates; {
		p.Generate(&list, board.AllMoves)
		if list.Len() == 0 || p.MoveNumber() > maxMoves {
			p = board.Start(board.Peaceful)
			continue
		}
		p.Play(list.Moves()[random.IntN(list.Len())])
		prover := solver.NewProver(solver.NewBudget(t.Context(), 0), solver.Mate, &p)
		if p.Stepped() || prover.Forces(&p, 1) || !prover.Forces(&p, 2) {
			continue
		}
		result := e.Search(t.Context(), []board.Position{p}, search.Limits{Nodes: 100_000}, nil)
		if next := p.AfterAll(result.Turn()); !prover.Forces(&next, 1) {
			t.Errorf("it missed the mate in %s", p.FEN())
		}
		found++
		p = board.Start(board.Peaceful)
	}
}
