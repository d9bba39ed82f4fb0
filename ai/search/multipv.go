package search

import (
	"cmp"
	"slices"

	"errant/rules/board"
)

// This file is the root of a search for several lines (MultiPV), or among some turns
// only. Its root moves are whole turns, since the second best turn in Peaceful Knights
// may begin with the same knight step as the best.

// expandRootTurns replaces each knight step among the root moves by the turns that begin
// with it, and then keeps the turns that Limits.Among allows.
func (w *worker) expandRootTurns() {
	var turns []rootMove
	for _, root := range w.rootMoves {
		var moves board.MoveList
		if root.move.IsStep() {
			stepped := w.frames[0].pos.After(root.move)
			stepped.Generate(&moves, board.AllMoves)
		}
		if moves.Len() == 0 { // It is an ordinary move, or a step that ends the game.
			turns = append(turns, root)
		}
		for _, m := range moves.Moves() {
			turns = append(turns, rootMove{move: root.move, afterStep: m})
		}
	}
	w.rootMoves = slices.DeleteFunc(turns, func(turn rootMove) bool {
		return len(w.limits.Among) > 0 && !slices.ContainsFunc(w.limits.Among, turn.beginsWith)
	})
}

func (r rootMove) beginsWith(plies []board.Move) bool {
	return len(plies) > 0 && plies[0] == r.move && (len(plies) == 1 || plies[1] == r.afterStep)
}

// searchMultiPV is one iteration, in one pass over the turns: a turn gets an exact score
// only if it beats the last of the lines so far. An unfinished pass leaves result as it is.
func (w *worker) searchMultiPV(result *Result) {
	w.evaluateNode(&node{frame: &w.frames[0]})
	lines := min(max(w.limits.Lines, 1), len(w.rootMoves))
	for i := range w.rootMoves {
		toBeat := -infinite
		if i >= lines && w.rootDepth > 1 { // The first iteration scores them all, to sort them.
			toBeat = w.rootMoves[lines-1].Score
		}
		nodesBefore := w.nodes
		w.scoreTurn(&w.rootMoves[i], i, toBeat)
		w.rootMoves[i].nodes += w.nodes - nodesBefore
		if w.stopped {
			return
		}
		slices.SortStableFunc(w.rootMoves[:i+1], func(a, b rootMove) int { return cmp.Compare(b.Score, a.Score) })
	}
	result.Variation = w.rootMoves[0].Variation
	result.Others = nil
	for _, other := range w.rootMoves[1:lines] {
		result.Others = append(result.Others, other.Variation)
	}
}

// scoreTurn sets a turn's line and score. The score is noScore if it is no more than toBeat.
// Place is the turn's index among the root moves.
func (w *worker) scoreTurn(turn *rootMove, place int, toBeat Score) {
	plies := []board.Move{turn.move}
	w.makeMove(0, turn.move)
	if turn.afterStep != board.NoMove {
		plies = append(plies, turn.afterStep)
		w.makeMove(1, turn.afterStep)
	}
	ply := len(plies) - 1
	if toBeat == -infinite {
		turn.Score = w.exactScore(ply, turn.Score)
	} else {
		turn.Score = noScore
		if !w.beatsInNullWindow(ply, place, toBeat) {
			return
		}
		if score := w.searchChild(ply, w.rootDepth-1, toBeat, infinite, false); score > toBeat {
			turn.Score = score
		}
	}
	turn.Line = slices.Concat(plies, w.frames[ply+1].pv)
}

// beatsInNullWindow tests the turn that has just been made, first with a late move
// reduction and then at full depth.
func (w *worker) beatsInNullWindow(ply, place int, toBeat Score) bool {
	depth := w.rootDepth - 1
	reduced := min(max(depth+1-w.reductions.at(depth, place)/reductionUnit, 1), depth)
	if w.searchChild(ply, reduced, toBeat, toBeat+1, true) <= toBeat {
		return false
	}
	return reduced == depth || w.searchChild(ply, depth, toBeat, toBeat+1, true) > toBeat
}
