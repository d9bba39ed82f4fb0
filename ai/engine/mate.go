package engine

import (
	"context"
	"time"

	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules/board"
)

// findShortMate tries every way to mate within two turns, with up to half of the limits.
// The search's pruning can miss a mate that needs zugzwang, or one among the hundreds of
// turns of a position in Peaceful Knights. If there is none, the result has only the time spent.
func findShortMate(ctx context.Context, root *board.Position, limits search.Limits) (search.Result, bool) {
	const maxTurns = 2
	// A search to a depth, without end or for other turns is analysis, and must show its own lines.
	if limits.Time == 0 && limits.Nodes == 0 || limits.WantsAlternatives() {
		return search.Result{}, false
	}
	started := time.Now()
	limits = limits.Share(1, 2)
	if limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	budget := solver.NewBudget(ctx, 10*limits.Nodes) // Its positions are far cheaper than the search's.
	prover := solver.NewProver(budget, solver.Mate, root)
	for turns := 1; turns <= maxTurns; turns++ {
		if line := matingTurn(prover, root, turns); line != nil && budget.Err() == nil {
			depth := 2*turns - 1
			mate := search.Variation{Line: line, Score: search.Mate - search.Score(depth)}
			return search.Result{Variation: mate, Depth: depth, Nodes: budget.Spent(), Elapsed: time.Since(started)}, true
		}
	}
	return search.Result{Elapsed: time.Since(started)}, false
}

// matingTurn returns the plies of a turn that forces mate within so many of the mover's
// turns, or nil.
func matingTurn(prover *solver.Prover, p *board.Position, turns int) []board.Move {
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	for _, m := range list.Moves() {
		next := p.After(m)
		if m.IsStep() {
			if rest := matingTurn(prover, &next, turns); rest != nil {
				return append([]board.Move{m}, rest...)
			}
		} else if prover.Forces(&next, turns-1) {
			return []board.Move{m}
		}
	}
	return nil
}
