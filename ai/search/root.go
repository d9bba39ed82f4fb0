package search

import (
	"slices"
	"time"

	"errant/rules/board"
)

// A rootMove is one of the plies that the search chooses among.
type rootMove struct {
	move  board.Move
	nodes int // spent on it

	// These are only for multipv.go.
	afterStep board.Move // the ordinary move, if move is a knight step
	Variation
}

// generateRootMoves lists the root's plies in the move picker's order.
func (w *worker) generateRootMoves() {
	f := &w.frames[0]
	f.attacked = f.pos.Attacked(f.pos.Turn().Other())
	f.picker.start(w.table.load(f.key).move())
	w.rootMoves = w.rootMoves[:0]
	for m := w.nextMove(f); m != board.NoMove; m = w.nextMove(f) {
		w.rootMoves = append(w.rootMoves, rootMove{move: m})
	}
	if w.limits.WantsAlternatives() {
		w.expandRootTurns()
	}
}

// iterativeDeepening searches one turn deeper each time, until it reaches a limit.
func (w *worker) iterativeDeepening(progress func(Result)) Result {
	w.generateRootMoves()
	if len(w.rootMoves) == 0 {
		return Result{Variation: Variation{Score: w.frames[0].mateOrStalemate()}}
	}
	var result Result
	var manager timeManager
	for w.rootDepth = 1; w.rootDepth <= w.limits.maxDepth(); w.rootDepth++ {
		previousBest := w.rootMoves[0].move
		if w.limits.WantsAlternatives() {
			w.searchMultiPV(&result)
		} else {
			w.aspirationSearch(&result)
		}
		if w.stopped {
			break
		}
		if !w.isMain {
			continue
		}
		result.Depth = w.rootDepth
		if progress != nil {
			result.Nodes = w.nodes * len(w.workers)
			result.Elapsed = time.Since(w.started)
			progress(result.clone())
		}
		manager.recordIteration(result.Score, w.rootMoves[0].move != previousBest)
		if w.reachedHardLimit() || w.reachedSoftLimit(&manager, result.Score) {
			break
		}
	}
	return result
}

// reachedSoftLimit reports whether to begin no further iteration. A timed search also
// saves its time when the move is forced or a mate is certain.
func (w *worker) reachedSoftLimit(manager *timeManager, score Score) bool {
	const depthPastMate = 6 // in case reductions have hidden a shorter mate
	if w.limits.SoftNodes > 0 && w.nodes >= w.limits.SoftNodes {
		return true
	}
	if w.limits.Time == 0 {
		return false
	}
	best := w.rootMoves[0]
	isForced := len(w.rootMoves) == 1 && !best.move.IsStep()
	turnsToMate := int(Mate - max(score, -score))
	if isForced || score.IsMate() && w.rootDepth >= turnsToMate+depthPastMate {
		return true
	}
	bestMoveShare := float64(best.nodes) / float64(w.nodes)
	return w.limits.SoftTime > 0 && manager.shouldStop(time.Since(w.started), w.limits.SoftTime, bestMoveShare)
}

// aspirationSearch is one iteration. It searches in a window around the last score, and
// widens the window until the score lies inside.
func (w *worker) aspirationSearch(result *Result) {
	const minDepth, maxFailHighReduction = 4, 3
	alpha, beta := -infinite, infinite
	delta := Score(w.params[aspirationWindow])
	if w.rootDepth >= minDepth && !result.Score.IsMate() {
		alpha, beta = result.Score-delta, result.Score+delta
	}
	depth := w.rootDepth
	for {
		score := w.searchRoot(depth, alpha, beta, result)
		switch {
		case w.stopped:
			return
		case score <= alpha:
			beta = (alpha + beta) / 2
			alpha = max(score-delta, -infinite)
			depth = w.rootDepth
		case score >= beta:
			beta = min(score+delta, infinite)
			depth = max(depth-1, w.rootDepth-maxFailHighReduction, 1)
		default:
			return
		}
		delta += delta / 2
	}
}

// searchRoot searches the root moves in one window. Each move that proves best goes to the
// front of the list and into result at once, so that even an unfinished iteration is of use.
func (w *worker) searchRoot(depth int, alpha, beta Score, result *Result) Score {
	n := node{frame: &w.frames[0], depth: depth, alpha: alpha, beta: beta, isPV: true, ttPV: true, bestScore: noScore}
	w.evaluateNode(&n)
	for i := 0; i < len(w.rootMoves) && n.bestScore < beta; i++ {
		n.moveCount++
		nodesBefore := w.nodes
		score := w.searchMove(&n, w.rootMoves[i].move, depth-1)
		w.rootMoves[i].nodes += w.nodes - nodesBefore
		if w.stopped {
			break
		}
		n.bestScore = max(n.bestScore, score)
		if score > n.alpha {
			n.alpha = score
			// The window must stay wider than a null window, or a knight step's line would lack its move.
			n.beta = max(beta, score+2)
			best := w.rootMoves[i]
			w.rootMoves = slices.Insert(slices.Delete(w.rootMoves, i, i+1), 0, best)
			n.updatePV(best.move, &w.frames[1])
			result.Variation = Variation{Line: n.pv, Score: score}
		}
	}
	return n.bestScore
}

// scoreEach finds an exact score for each move, by iterative deepening. It returns the
// scores of the last depth at which it finished them all.
func (w *worker) scoreEach(moves []board.Move) []Score {
	finished, current := make([]Score, len(moves)), make([]Score, len(moves))
	w.evaluateNode(&node{frame: &w.frames[0]})
	for w.rootDepth = 1; w.rootDepth <= w.limits.maxDepth() && len(moves) > 0; w.rootDepth++ {
		for i, m := range moves {
			w.makeMove(0, m)
			current[i] = w.exactScore(0, finished[i])
		}
		if w.stopped {
			break
		}
		copy(finished, current)
		if w.reachedHardLimit() {
			break
		}
	}
	return finished
}

// exactScore scores the move just made at ply, to the root's depth. It first tries an
// aspiration window around a guess.
func (w *worker) exactScore(ply int, guess Score) Score {
	const minDepth, delta = 3, 40
	if w.rootDepth >= minDepth && !guess.IsMate() {
		score := w.searchChild(ply, w.rootDepth-1, guess-delta, guess+delta, false)
		if score > guess-delta && score < guess+delta {
			return score
		}
	}
	return w.searchChild(ply, w.rootDepth-1, -infinite, infinite, false)
}
