package search

import "errant/rules/board"

// A node is one call of the alpha-beta search.
type node struct {
	*frame
	ply, depth  int
	alpha, beta Score
	isPV        bool // the window is open, and this line may become the principal variation
	cutNode     bool // a move is expected to reach beta
	improving   bool // the static evaluation is higher than at this side's last turn

	ttEntry  entry // from the transposition table
	ttPV     bool  // it is a PV node now, or was in an earlier search
	rawEval  Score // the static evaluation before correction
	estimate Score // the static evaluation, or the table's score where that is more accurate

	bestScore Score
	bestMove  board.Move // NoMove until one raises alpha
	moveCount int        // the moves so far, counting those that were pruned
}

// isAllNode reports that no move is expected to raise alpha.
func (n *node) isAllNode() bool { return !n.isPV && !n.cutNode }

// searchChild searches the position that makeMove has just made at ply, and returns its
// score for the side that moved. The window is that side's too.
func (w *worker) searchChild(ply, depth int, alpha, beta Score, cutNode bool) Score {
	if w.biasedRoot && w.frames[ply].turn == 0 {
		return w.searchBiasedChild(ply, depth, alpha, beta, cutNode)
	}
	return w.negamax(ply, depth, alpha, beta, cutNode)
}

// negamax is searchChild without the handicap. After a knight step the same side moves
// again, so the step uses no depth, and neither the score nor the kind of node is flipped.
func (w *worker) negamax(ply, depth int, alpha, beta Score, cutNode bool) Score {
	if w.frames[ply+1].lastMove.IsStep() {
		return w.search(ply+1, depth+1, alpha, beta, !cutNode)
	}
	return -w.search(ply+1, depth, -beta, -alpha, cutNode)
}

// search is a fail-soft principal variation search (PVS). Its result means
// nothing once the worker has stopped.
func (w *worker) search(ply, depth int, alpha, beta Score, cutNode bool) Score {
	if depth <= 0 {
		return w.quiesce(ply, alpha, beta)
	}
	var n node
	n.frame = &w.frames[ply]
	n.ply = ply
	n.depth = min(depth, MaxDepth)
	n.alpha, n.beta = alpha, beta
	n.isPV = beta-alpha > 1
	n.cutNode = cutNode
	if score, done := w.checkTerminal(&n); done {
		return score
	}
	if score, done := w.probeTable(&n); done {
		return score
	}
	w.evaluateNode(&n)
	w.rewardEvalGain(&n)
	if score, done := w.pruneNode(&n); done {
		return score
	}
	if score, done := w.searchMoves(&n); done {
		return score
	}
	w.storeResult(&n)
	return n.bestScore
}

// checkTerminal ends a line whose result needs no search. The root's own turn goes
// on regardless, because its moves are wanted.
func (w *worker) checkTerminal(n *node) (Score, bool) {
	if n.turn == 0 {
		return 0, false
	}
	if score, ok := w.terminalScore(n.ply); ok {
		return score, true
	}
	// Mate distance pruning: no mate from here can beat a shorter one.
	n.alpha = max(n.alpha, matedAt(n.turn))
	n.beta = min(n.beta, -matedAt(n.turn+1))
	return n.alpha, n.alpha >= n.beta
}

// terminalScore scores a draw by rule, a tablebase position or the last frame of the
// stack. It reports false for any other position, unless the worker has stopped.
func (w *worker) terminalScore(ply int) (Score, bool) {
	f := &w.frames[ply]
	switch {
	case w.stopped || w.isDraw(f):
		return draw, true
	case ply >= maxPly-1:
		return w.evaluate(f), true
	case w.Tablebase != nil && f.pos.ByRole(board.Pawn) == 0:
		score, ok := w.Tablebase(&f.pos)
		return score.delayMate(f.turn), ok
	}
	return 0, false
}

// probeTable reads the transposition table, and cuts off if an earlier search went deep
// enough. Keys are checked in full, so the entry's move needs no test of legality.
func (w *worker) probeTable(n *node) (Score, bool) {
	// The key does not include the half-move clock, so a score is unsafe near a draw by it.
	const maxHalfMoves = fiftyMoves - 10
	if n.excluded != board.NoMove {
		return 0, false
	}
	e := w.table.load(n.key)
	n.ttEntry = e
	n.ttPV = n.isPV || e.wasPV()
	score := e.score().delayMate(n.turn)
	return score, !n.isPV && e.depth() >= n.depth && e.bound().decides(score, n.beta) && n.pos.HalfMoves() < maxHalfMoves
}

// evaluateNode sets the evaluations that pruning goes by, and clears the children's killer.
func (w *worker) evaluateNode(n *node) {
	next := &w.frames[n.ply+1]
	next.killer = board.NoMove
	next.cutoffs = 0
	switch {
	case n.inCheck:
		n.rawEval, n.staticEval, n.estimate = noScore, noScore, noScore
	case n.excluded != board.NoMove: // The frame has just been evaluated.
		n.estimate = n.staticEval
	default:
		w.setEvaluations(n)
	}
	w.staticEvals[n.turn] = n.staticEval
	n.improving = !n.inCheck && (n.turn < 2 || n.staticEval > w.staticEvals[n.turn-2])
}

// rewardEvalGain changes the history of the quiet move that led to a new node, by how much
// it raised the static evaluation. So moves are ordered by more than the few cutoffs.
func (w *worker) rewardEvalGain(n *node) {
	// The evaluation favours the side to move, so the usual move seems to lose about a tempo.
	const tempo, maxGain = 40, 150
	if w.params[evalGainBonus] == 0 || n.ttEntry != 0 || n.excluded != board.NoMove {
		return
	}
	parent, m := &w.frames[n.ply-1], n.lastMove
	if n.inCheck || parent.inCheck || m == board.NoMove || m.IsStep() || isNoisy(&parent.pos, m) {
		return
	}
	gain := int(-n.staticEval-parent.staticEval) + tempo
	gain = min(max(gain, -maxGain), maxGain)
	w.history.quietHistoriesFrom(parent, m.From()).butterflyEntry(m.To()).update(gain * w.params[evalGainBonus])
}

// setEvaluations fills in rawEval, staticEval and estimate, from the table if it can.
func (w *worker) setEvaluations(n *node) {
	n.rawEval = n.ttEntry.rawEval()
	if n.ttEntry == 0 || n.rawEval == noScore {
		n.rawEval = w.evaluate(n.frame)
	}
	n.staticEval = w.correctEval(n.frame, n.rawEval)
	n.estimate = n.staticEval
	if score := n.ttEntry.score(); !score.IsMate() && n.ttEntry.bound().decides(score, n.staticEval) {
		n.estimate = score
	}
}

// searchMoves is the move loop. It reports true with a score that must not be stored in
// the table. Otherwise the result is in n.
func (w *worker) searchMoves(n *node) (Score, bool) {
	hashMove := n.ttEntry.move()
	extension, score, done := w.singularExtension(n, hashMove)
	if done {
		return score, true
	}
	n.bestScore = noScore
	n.failedMoves = n.failedMoves[:0]
	n.attacked = n.pos.Attacked(n.pos.Turn().Other())
	n.picker.start(hashMove)
	n.improving = n.improving || n.staticEval >= n.beta+Score(w.params[improvingLead])
	for m := w.nextMove(n.frame); m != board.NoMove; m = w.nextMove(n.frame) {
		if m == n.excluded {
			continue
		}
		n.moveCount++
		// Nothing is skipped until some move avoids mate, except that a handicap's
		// lapse can miss even the first capture in reply to the root's move.
		avoidsMate := n.bestScore > -mateThreshold
		if w.overlooks(n.ply, m) && (avoidsMate || n.turn == 1 && isNoisy(&n.pos, m)) {
			continue
		}
		if avoidsMate && w.pruneMove(n, m) {
			continue
		}
		score := w.searchMove(n, m, n.depth-1+extension)
		extension = 0 // It is only for the hash move, which comes first.
		if w.stopped {
			return draw, true
		}
		cutoff := w.updateBest(n, m, score)
		if cutoff {
			break
		}
	}
	switch {
	case n.excluded != board.NoMove && n.moveCount == 0:
		return n.alpha, true
	case n.moveCount == 0:
		return n.mateOrStalemate(), true
	case n.bestScore == noScore: // The handicap overlooked its only moves.
		return n.staticEval, true
	}
	return n.bestScore, n.excluded != board.NoMove
}

// searchMove gives a node's first move a full search. A later move must first beat
// alpha in a null window, and with a late move reduction (LMR) if it looks poor.
func (w *worker) searchMove(n *node, m board.Move, depth int) Score {
	if depth > 0 || m.IsStep() {
		w.table.prefetch(uint64(n.pos.GuessHash(m)))
	}
	next := w.makeMove(n.ply, m)
	next.afterLateStep = m.IsStep() && n.moveCount > 1
	if n.moveCount == 1 {
		return w.searchChild(n.ply, depth, n.alpha, n.beta, n.isAllNode())
	}
	reduced := depth
	if n.depth >= 2 && n.moveCount > 1+oneIf(n.isPV) {
		minDepth := oneIf(!m.IsStep()) // A step gets its turn of depth back.
		reduced = min(max(depth-w.lateMoveReduction(n, m, next), minDepth), depth)
	}
	score := w.searchChild(n.ply, reduced, n.alpha, n.alpha+1, reduced < depth || !n.cutNode)
	if score > n.alpha && reduced < depth {
		// Search again: deeper if the move looks much better than the best, and
		// shallower if it looks only a little better.
		deeper := score > n.bestScore+Score(w.params[deeperSearchMargin]+2*depth)
		shallower := score < n.bestScore+Score(depth)
		depth += oneIf(deeper) - oneIf(shallower)
		if reduced < depth {
			score = w.searchChild(n.ply, depth, n.alpha, n.alpha+1, !n.cutNode)
		}
	}
	if score > n.alpha && n.isPV {
		next.afterLateStep = false
		score = w.searchChild(n.ply, depth, n.alpha, n.beta, false)
	}
	return score
}

// updateBest takes a move's score into the node, and reports a beta cutoff.
func (w *worker) updateBest(n *node, m board.Move, score Score) (cutoff bool) {
	n.bestScore = max(n.bestScore, score)
	if score <= n.alpha {
		if len(n.failedMoves) < cap(n.failedMoves) {
			n.failedMoves = append(n.failedMoves, m)
		}
		return false
	}
	n.alpha = score
	n.bestMove = m
	if n.isPV {
		n.updatePV(m, &w.frames[n.ply+1])
	}
	if score < n.beta {
		return false
	}
	n.cutoffs++
	depth := n.depth + oneIf(n.staticEval <= n.alpha) // A cutoff that the evaluation did not foresee counts for more.
	bonus := historyChange(w.params[historyBonusByDepth], depth)
	penalty := historyChange(w.params[historyPenaltyByDepth], depth)
	w.history.recordCutoff(n.frame, m, bonus, penalty)
	return true
}

// storeResult writes the node to the transposition table, and updates the correction history.
func (w *worker) storeResult(n *node) {
	b := exact
	switch {
	case n.bestScore >= n.beta:
		b = lowerBound
	case n.bestMove == board.NoMove:
		b = upperBound
	}
	w.table.store(n.key, makeEntry(n.bestMove, n.bestScore.delayMate(-n.turn), n.rawEval, n.depth, b, n.ttPV))

	tactical := n.inCheck || n.bestMove != board.NoMove && isNoisy(&n.pos, n.bestMove)
	if !tactical && b.decides(n.bestScore, n.staticEval) {
		w.correction.update(n.frame, n.bestScore-n.staticEval, n.depth, &w.params)
	}
}

// oneIf lets a condition be used in arithmetic, which compiles without a branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
