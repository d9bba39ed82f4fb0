package search

import "errant/rules/board"

// A node is one call of the alpha-beta search.
type node struct {
	*frame
	ply, depth  int
	alpha, beta Score
	principal   bool // a PV node: the window is open, and this line may become the best
	expectCut   bool // a cut node: a move is expected to reach beta
	improving   bool // the mover stands better than a turn ago

	stored       entry // from the transposition table
	wasPrincipal bool  // principal, now or in an earlier search
	raw          Score // the evaluation before correction
	estimate     Score // the evaluation, or the table's score if that says more

	best     Score
	bestMove board.Move // NoMove until one raises alpha
	count    int        // the moves met so far
}

// descend searches the position that enter has just made, and returns its
// score for the side that moved.
func (w *worker) descend(ply, depth int, alpha, beta Score, expectCut bool) Score {
	if w.partial && w.frames[ply].turn == 0 {
		return w.weighChoice(ply, depth, alpha, beta, expectCut)
	}
	return w.searchNext(ply, depth, alpha, beta, expectCut)
}

// searchNext gives a knight step no depth, and leaves its score's sign alone.
func (w *worker) searchNext(ply, depth int, alpha, beta Score, expectCut bool) Score {
	if w.frames[ply+1].last.IsStep() {
		return w.search(ply+1, depth+1, alpha, beta, !expectCut)
	}
	return -w.search(ply+1, depth, -beta, -alpha, expectCut)
}

// search is a fail-soft principal variation search (PVS). Its result means
// nothing once the worker has stopped.
func (w *worker) search(ply, depth int, alpha, beta Score, expectCut bool) Score {
	if depth <= 0 {
		return w.quiesce(ply, alpha, beta)
	}
	var n node
	n.frame, n.ply, n.depth = &w.frames[ply], ply, min(depth, MaxDepth)
	n.alpha, n.beta, n.principal, n.expectCut = alpha, beta, beta-alpha > 1, expectCut
	if score, done := w.settle(&n); done {
		return score
	}
	if score, done := w.probeTable(&n); done {
		return score
	}
	w.assess(&n)
	if score, done := w.prune(&n); done {
		return score
	}
	if score, done := w.tryMoves(&n); done {
		return score
	}
	w.storeResult(&n)
	return n.best
}

// settle ends a line whose outcome needs no search. The root's own turn goes
// on regardless, because its moves are wanted.
func (w *worker) settle(n *node) (Score, bool) {
	if n.turn == 0 {
		return 0, false
	}
	if score, ok := w.outcome(n.ply); ok {
		return score, true
	}
	// Mate distance pruning: no mate from here can beat a shorter one.
	n.alpha, n.beta = max(n.alpha, matedAt(n.turn)), min(n.beta, -matedAt(n.turn+1))
	return n.alpha, n.alpha >= n.beta
}

// outcome knows draws by rule, solved endings, and the end of the stack.
func (w *worker) outcome(ply int) (Score, bool) {
	f := &w.frames[ply]
	switch {
	case w.stopped || w.isDraw(f):
		return draw, true
	case ply >= maxPly-1:
		return w.evaluate(f), true
	case w.Oracle != nil && f.pos.ByRole(board.Pawn) == 0:
		score, ok := w.Oracle(&f.pos)
		return score.later(f.turn), ok
	}
	return 0, false
}

// lookUp reads the table. Keys are checked in full, so the hash move is trusted.
func (w *worker) lookUp(f *frame) (entry, Score) {
	stored := w.table.load(f.key)
	return stored, stored.score().later(f.turn)
}

// probeTable cuts off if the table has an earlier search that went deep enough.
func (w *worker) probeTable(n *node) (Score, bool) {
	if n.excluded != board.NoMove {
		return 0, false
	}
	stored, score := w.lookUp(n.frame)
	n.stored, n.wasPrincipal = stored, n.principal || stored.principal()
	return score, !n.principal && stored.depth() >= n.depth && stored.bound().proves(score, n.beta) && n.pos.HalfMoves() < 90
}

// assess takes the static evaluation, for pruning to go by.
func (w *worker) assess(n *node) {
	next := &w.frames[n.ply+1]
	next.killer, next.cutoffs = board.NoMove, 0
	switch {
	case n.inCheck:
		n.raw, n.static, n.estimate = noScore, noScore, noScore
	case n.excluded != board.NoMove:
		n.estimate = n.static
	default:
		w.estimate(n)
	}
	w.statics[n.turn] = n.static
	n.improving = !n.inCheck && (n.turn < 2 || n.static > w.statics[n.turn-2])
}

func (w *worker) estimate(n *node) {
	if n.raw = n.stored.static(); n.stored == 0 || n.raw == noScore {
		n.raw = w.evaluate(n.frame)
	}
	n.static = w.correct(n.frame, n.raw)
	n.estimate = n.static
	if score := n.stored.score(); !score.IsMate() && n.stored.bound().proves(score, n.static) {
		n.estimate = score
	}
}

// tryMoves searches the moves in turn. It is done when it has a result that
// should not be stored.
func (w *worker) tryMoves(n *node) (Score, bool) {
	hashMove := n.stored.move()
	extension, score, done := w.testSingular(n, hashMove)
	if done {
		return score, true
	}
	n.best, n.tried = noScore, n.tried[:0]
	n.attacked = n.pos.Attacked(n.pos.Turn().Other())
	n.picker.start(hashMove)
	for m := w.nextMove(n.frame); m != board.NoMove; m = w.nextMove(n.frame) {
		if m == n.excluded {
			continue
		}
		n.count++
		// A way out of mate is always looked for, but a lapse can miss even the first capture.
		safe := n.best > -decisive
		if w.overlooks(n.ply, m) && (safe || n.turn == 1 && isNoisy(&n.pos, m)) || safe && w.isFutile(n, m) {
			continue
		}
		score := w.tryMove(n, m, n.depth-1+extension)
		extension = 0
		if w.stopped {
			return draw, true
		}
		if w.record(n, m, score) {
			break
		}
	}
	switch {
	case n.excluded != board.NoMove && n.count == 0:
		return n.alpha, true
	case n.count == 0:
		return n.noMoves(), true
	case n.best == noScore: // Its only moves were overlooked.
		return n.static, true
	}
	return n.best, n.excluded != board.NoMove
}

// tryMove gives the first move a full search. A later one must first beat
// alpha in a null window, and with a late move reduction (LMR) if it looks poor.
func (w *worker) tryMove(n *node, m board.Move, depth int) Score {
	if depth > 0 || m.IsStep() {
		w.table.prefetch(uint64(n.pos.GuessHash(m)))
	}
	next := w.enter(n.ply, m)
	next.laterStep = m.IsStep() && n.count > 1
	if n.count == 1 {
		return w.descend(n.ply, depth, n.alpha, n.beta, !n.principal && !n.expectCut)
	}
	reduced := depth
	if w.uses(lateReductions) && n.depth >= 2 && n.count > 1+oneIf(n.principal) {
		reduced = min(max(depth-w.reduction(n, m, next), oneIf(!m.IsStep())), depth)
	}
	score := w.descend(n.ply, reduced, n.alpha, n.alpha+1, reduced < depth || !n.expectCut)
	if score > n.alpha && reduced < depth {
		depth += oneIf(score > n.best+Score(w.margins[deeperSearch]+2*depth)) - oneIf(score < n.best+Score(depth))
		if reduced < depth {
			score = w.descend(n.ply, depth, n.alpha, n.alpha+1, !n.expectCut)
		}
	}
	if score > n.alpha && n.principal {
		next.laterStep = false
		score = w.descend(n.ply, depth, n.alpha, n.beta, false)
	}
	return score
}

// record takes in a move's score, and reports whether it refutes the line.
func (w *worker) record(n *node, m board.Move, score Score) bool {
	n.best = max(n.best, score)
	if score > n.alpha {
		n.alpha, n.bestMove = score, m
		if n.principal {
			n.setLine(m, &w.frames[n.ply+1])
		}
		if score >= n.beta {
			n.cutoffs++
			if w.uses(histories) {
				depth := n.depth + oneIf(n.static <= n.alpha)
				w.history.learnCutoff(n.frame, m, min(w.margins[bonusByDepth]*(2*depth-1)/2, maxBonus))
			}
			return true
		}
	} else if len(n.tried) < cap(n.tried) {
		n.tried = append(n.tried, m)
	}
	return false
}

// storeResult fills the table, and learns how far off the evaluation was.
func (w *worker) storeResult(n *node) {
	b := exact
	switch {
	case n.best >= n.beta:
		b = atLeast
	case n.bestMove == board.NoMove:
		b = atMost
	}
	if w.uses(transpositions) {
		w.table.store(n.key, makeEntry(n.bestMove, n.best.later(-n.turn), n.raw, n.depth, b, n.wasPrincipal))
	}

	tactical := n.inCheck || n.bestMove != board.NoMove && isNoisy(&n.pos, n.bestMove)
	if w.uses(corrections) && !tactical && b.proves(n.best, n.static) {
		w.history.learnError(&n.pos, n.best-n.static, n.depth)
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
