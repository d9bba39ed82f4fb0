package engine

import (
	"context"
	"time"

	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules/board"
)

// findShortMate tries every way to mate in two turns, with up to half of the
// limits. The search can pass over one that needs zugzwang, or that hides among
// the hundreds of turns of a peaceful position.
func findShortMate(ctx context.Context, root *board.Position, limits search.Limits) (search.Result, bool) {
	if limits.Time == 0 && limits.Nodes == 0 || limits.ByTurns() {
		return search.Result{}, false // A search by depth, without end or for other turns is to be shown as it is.
	}
	started := time.Now()
	if limits = limits.Share(1, 2); limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	budget := solver.NewBudget(ctx, 10*limits.Nodes) // Its positions are far cheaper than the search's.
	prover := solver.NewProver(budget, solver.Mate, root)
	for turns := 1; turns <= 2; turns++ {
		if line := matingTurn(prover, root, turns); line != nil && budget.Err() == nil {
			depth := 2*turns - 1
			mate := search.Variation{Line: line, Score: search.Mate - search.Score(depth)}
			return search.Result{Variation: mate, Depth: depth, Nodes: budget.Spent(), Elapsed: time.Since(started)}, true
		}
	}
	return search.Result{Elapsed: time.Since(started)}, false
}

// matingTurn returns the plies of a turn that forces mate within so many turns.
func matingTurn(prover *solver.Prover, p *board.Position, turns int) []board.Move {
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	for _, m := range list.Moves() {
		next := p.After(m)
		if !m.IsStep() && prover.Forces(&next, turns-1) {
			return []board.Move{m}
		}
		if m.IsStep() {
			if rest := matingTurn(prover, &next, turns); rest != nil {
				return append([]board.Move{m}, rest...)
			}
		}
	}
	return nil
}
