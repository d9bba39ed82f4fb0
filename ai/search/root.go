package search

import (
	"slices"
	"time"

	"errant/rules/board"
)

// A rootMove is one of the plies that the search chooses among.
type rootMove struct {
	move  board.Move
	nodes int

	// These are for lines.go.
	then board.Move // the ordinary move after a step
	Variation
}

// setRoots lists the root's plies, likeliest first.
func (w *worker) setRoots() {
	f := &w.frames[0]
	stored, _ := w.lookUp(f)
	f.attacked = f.pos.Attacked(f.pos.Turn().Other())
	f.picker.start(stored.move())
	w.roots = w.roots[:0]
	for m := w.nextMove(f); m != board.NoMove; m = w.nextMove(f) {
		w.roots = append(w.roots, rootMove{move: m})
	}
	if w.limits.ByTurns() {
		w.setRootTurns()
	}
}

// deepen is iterative deepening: one turn deeper each time, until a limit.
func (w *worker) deepen(progress func(Result)) Result {
	root := &w.frames[0]
	if w.setRoots(); len(w.roots) == 0 {
		return Result{Variation: Variation{Score: root.noMoves()}}
	}
	var result Result
	var manager timeManager
	for w.rootDepth = 1; w.rootDepth <= w.limits.depth(); w.rootDepth++ {
		favourite := w.roots[0].move
		if w.limits.ByTurns() {
			w.searchTurns(&result)
		} else {
			w.searchAspirated(&result)
		}
		if w.stopped {
			break
		}
		if !w.leads {
			continue
		}
		result.Depth = w.rootDepth
		if progress != nil {
			result.Nodes, result.Elapsed = w.nodes*len(w.workers), time.Since(w.started)
			progress(result.clone())
		}
		if w.spent() || w.limits.AimNodes > 0 && w.nodes >= w.limits.AimNodes || w.limits.Time > 0 && w.satisfied(&manager, result.Score, favourite) {
			break
		}
	}
	return result
}

// satisfied reports whether a timed search should save the rest of its time.
func (w *worker) satisfied(p *timeManager, score Score, favourite board.Move) bool {
	best := w.roots[0]
	forced := len(w.roots) == 1 && !best.move.IsStep()
	proven := score.IsMate() && w.rootDepth >= int(Mate-max(score, -score))+6
	if forced || proven {
		return true
	}
	share := float64(best.nodes) / float64(w.nodes)
	return w.limits.Aim > 0 && p.enough(time.Since(w.started), w.limits.Aim, score, best.move != favourite, share)
}

// searchAspirated searches in an aspiration window around the last score, and
// widens it until the score lies inside.
func (w *worker) searchAspirated(result *Result) {
	alpha, beta, margin := -infinite, infinite, Score(w.margins[aspirationWindow])
	if w.uses(aspiration) && w.rootDepth >= 4 && !result.Score.IsMate() {
		alpha, beta = result.Score-margin, result.Score+margin
	}
	for depth := w.rootDepth; ; margin += margin / 2 {
		score := w.searchRoot(depth, alpha, beta, result)
		switch {
		case w.stopped:
			return
		case score <= alpha:
			alpha, beta, depth = max(score-margin, -infinite), (alpha+beta)/2, w.rootDepth
		case score >= beta:
			beta, depth = min(score+margin, infinite), max(depth-1, w.rootDepth-3, 1)
		default:
			return
		}
	}
}

// searchRoot brings each move that proves best to the front, and into result,
// so that even an unfinished iteration is of use.
func (w *worker) searchRoot(depth int, alpha, beta Score, result *Result) Score {
	n := node{frame: &w.frames[0], depth: depth, alpha: alpha, beta: beta, principal: true, wasPrincipal: true, best: noScore}
	w.assess(&n)
	for i := 0; i < len(w.roots) && n.best < beta; i++ {
		n.count++
		before := w.nodes
		score := w.tryMove(&n, w.roots[i].move, depth-1)
		w.roots[i].nodes += w.nodes - before
		if w.stopped {
			break
		}
		n.best = max(n.best, score)
		if score > n.alpha {
			// The window stays open, or a knight step's line would lack its move.
			n.alpha, n.beta = score, max(beta, score+2)
			best := w.roots[i]
			w.roots = slices.Insert(slices.Delete(w.roots, i, i+1), 0, best)
			n.setLine(best.move, &w.frames[1])
			result.Score, result.Line = score, n.line
		}
	}
	return n.best
}

// scoreEach deepens a full-window search of each move, and keeps the scores of
// the last depth at which it finished them all.
func (w *worker) scoreEach(moves []board.Move) []Score {
	scores, fresh := make([]Score, len(moves)), make([]Score, len(moves))
	n := node{frame: &w.frames[0]}
	w.assess(&n)
	for w.rootDepth = 1; w.rootDepth <= w.limits.depth() && len(moves) > 0; w.rootDepth++ {
		for i, m := range moves {
			w.enter(0, m)
			fresh[i] = w.scoreNear(0, scores[i])
		}
		if w.stopped {
			break
		}
		if copy(scores, fresh); w.spent() {
			break
		}
	}
	return scores
}

// scoreNear scores the move just entered at ply, trying a window around a guess first.
func (w *worker) scoreNear(ply int, guess Score) Score {
	const margin = 40
	if w.rootDepth > 2 && !guess.IsMate() {
		score := w.descend(ply, w.rootDepth-1, guess-margin, guess+margin, false)
		if score > guess-margin && score < guess+margin {
			return score
		}
	}
	return w.descend(ply, w.rootDepth-1, -infinite, infinite, false)
}
