package search

import (
	"cmp"
	"slices"

	"errant/rules/board"
)

// This file is the root of a search for several lines (MultiPV), or among some
// turns only. Its roots are whole turns, since the second best peaceful turn may
// begin with the same knight step as the best.

// ByTurns reports whether the limits ask for more than the best of all turns.
func (l Limits) ByTurns() bool { return l.Lines > 1 || len(l.Among) > 0 }

// setRootTurns joins each step among the roots to the moves that can follow it,
// and keeps the turns that the limits allow.
func (w *worker) setRootTurns() {
	var turns []rootMove
	for _, root := range w.roots {
		var moves board.MoveList
		if root.move.IsStep() {
			new(w.frames[0].pos.After(root.move)).Generate(&moves, board.AllMoves)
		}
		if moves.Len() == 0 {
			turns = append(turns, root)
		}
		for _, root.then = range moves.Moves() {
			turns = append(turns, root)
		}
	}
	w.roots = slices.DeleteFunc(turns, func(turn rootMove) bool {
		return len(w.limits.Among) > 0 && !slices.ContainsFunc(w.limits.Among, turn.beginsWith)
	})
}

func (r rootMove) beginsWith(plies []board.Move) bool {
	return len(plies) > 0 && plies[0] == r.move && (len(plies) == 1 || plies[1] == r.then)
}

// searchTurns is one iteration, in one pass: a turn gets an exact score only if
// it beats the last of the lines so far. An unfinished pass changes nothing.
func (w *worker) searchTurns(result *Result) {
	w.assess(&node{frame: &w.frames[0]})
	lines := min(max(w.limits.Lines, 1), len(w.roots))
	for i := range w.roots {
		bar := -infinite
		if i >= lines && w.rootDepth > 1 { // The first iteration scores them all, for their order.
			bar = w.roots[lines-1].Score
		}
		before := w.nodes
		w.scoreTurn(&w.roots[i], i, bar)
		if w.roots[i].nodes += w.nodes - before; w.stopped {
			return
		}
		slices.SortStableFunc(w.roots[:i+1], func(a, b rootMove) int { return cmp.Compare(b.Score, a.Score) })
	}
	result.Variation, result.Others = w.roots[0].Variation, nil
	for _, other := range w.roots[1:lines] {
		result.Others = append(result.Others, other.Variation)
	}
}

// scoreTurn gives a turn its line and score, or noScore if it cannot pass bar.
func (w *worker) scoreTurn(turn *rootMove, place int, bar Score) {
	plies := []board.Move{turn.move}
	if w.enter(0, turn.move); turn.then != board.NoMove {
		plies = append(plies, turn.then)
		w.enter(1, turn.then)
	}
	ply, depth := len(plies)-1, w.rootDepth-1
	if bar == -infinite {
		turn.Score = w.scoreNear(ply, turn.Score)
	} else {
		reduced := min(max(depth+1-w.reductions.of(depth, place)/reductionUnit, 1), depth)
		passes := func(depth int) bool { return w.descend(ply, depth, bar, bar+1, true) > bar }
		if turn.Score = noScore; !passes(reduced) || reduced < depth && !passes(depth) {
			return
		}
		if turn.Score = w.descend(ply, depth, bar, infinite, false); turn.Score <= bar {
			turn.Score = noScore
		}
	}
	turn.Line = append(plies, w.frames[ply+1].line...) //nolint:gocritic // The plies are this call's own.
}
