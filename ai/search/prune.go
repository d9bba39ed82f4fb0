package search

import "errant/rules/board"

// pruneNode gives up on a whole node whose score is very likely outside the window, and
// then reports true. It may also reduce the node's depth.
func (w *worker) pruneNode(n *node) (Score, bool) {
	if w.isFutileStep(n) {
		return w.quiesce(n.ply, n.alpha, n.beta), true
	}
	if !n.isPV && !n.inCheck && n.excluded == board.NoMove && !n.beta.IsMate() {
		if score, done := w.pruneByMargin(n); done {
			return score, true
		}
		if score, done := w.pruneNullMove(n); done {
			return score, true
		}
	}
	// Internal iterative reduction (IIR): a node with no hash move has been of no
	// interest so far, and would be slow to search with its moves in poor order.
	minDepth := 4
	if n.isAllNode() {
		minDepth = w.params[allNodeIIRDepth]
	}
	if n.depth >= minDepth && n.ttEntry.move() == board.NoMove && n.excluded == board.NoMove {
		n.depth--
	}
	return 0, false
}

// isFutileStep reports a node near the leaves that is well below alpha after a late knight
// step. The quiet moves have failed after an earlier step, so only captures are worth trying.
func (w *worker) isFutileStep(n *node) bool {
	const maxDepth = 3
	if !n.afterLateStep || n.depth > maxDepth || n.isPV || n.inCheck || n.excluded != board.NoMove {
		return false
	}
	return n.estimate+Score(w.params[lateStepFutilityByDepth]*n.depth) <= n.alpha
}

// pruneByMargin trusts an evaluation that is far from the window, near the
// leaves: reverse futility pruning above beta, and razoring below alpha.
func (w *worker) pruneByMargin(n *node) (Score, bool) {
	const maxReverseFutilityDepth, maxRazorDepth = 8, 3
	if n.depth <= maxReverseFutilityDepth {
		margin := w.params[reverseFutilityByDepth]*n.depth - w.params[reverseFutilityImproving]*oneIf(n.improving)
		if n.estimate-Score(margin) >= n.beta {
			return (n.estimate + n.beta) / 2, true
		}
	}
	if n.depth <= maxRazorDepth && n.estimate+Score(w.params.linear(razorBase, razorByDepth, n.depth)) < n.alpha {
		score := w.quiesce(n.ply, n.alpha, n.beta)
		return score, score <= n.alpha
	}
	return 0, false
}

// pruneNullMove is null move pruning: a position that reaches beta even if the opponent
// moves twice needs no full search. With only pawns, zugzwang is too common for that.
func (w *worker) pruneNullMove(n *node) (Score, bool) {
	const (
		minDepth          = 3
		reductionPerDepth = reductionUnit/3 + 1
		maxLeadReduction  = 3
	)
	if n.depth < minDepth || n.estimate < n.beta || n.lastMove == board.NoMove || n.pos.Stepped() || !hasNonPawnMaterial(&n.pos) {
		return 0, false
	}
	reduction := (w.params[nullMoveReduction] + n.depth*reductionPerDepth) / reductionUnit
	reduction += min(int(n.estimate-n.beta)/w.params[nullMoveLead], maxLeadReduction)
	w.makeMove(n.ply, board.NoMove)
	score := w.searchChild(n.ply, n.depth-reduction, n.alpha, n.beta, !n.cutNode)
	if score.IsMate() { // A mate after a null move is not proved.
		return n.beta, score > 0
	}
	return score, score >= n.beta
}

// hasNonPawnMaterial is for the side to move. Peaceful knights do not count.
func hasNonPawnMaterial(p *board.Position) bool {
	pieces := p.Side(p.Turn()) &^ (p.ByRole(board.Pawn) | p.ByRole(board.King))
	if p.Rules() == board.Peaceful {
		pieces &^= p.ByRole(board.Knight)
	}
	return pieces != 0
}

// singularExtension searches the node at half depth without the hash move. If no other
// move comes near the hash move's score, that move is extended. If another move reaches
// beta too, the node is done (multi-cut). Otherwise the hash move may be reduced.
func (w *worker) singularExtension(n *node, hashMove board.Move) (extension int, score Score, done bool) {
	const maxDepthShortfall = 3
	hashScore := n.ttEntry.score()
	if n.depth < w.params[singularDepth] || hashMove == board.NoMove || n.ttEntry.depth() < n.depth-maxDepthShortfall ||
		n.ttEntry.bound()&lowerBound == 0 || hashScore.IsMate() || n.turn >= 2*w.rootDepth {
		return 0, 0, false
	}
	singularBeta := hashScore - Score(w.params[singularByDepth]*n.depth/16)
	n.excluded = hashMove
	score = w.search(n.ply, (n.depth-1)/2, singularBeta-1, singularBeta, n.cutNode)
	n.excluded = board.NoMove
	switch {
	case score < singularBeta:
		double := !n.isPV && score < singularBeta-Score(w.params[doubleExtensionMargin])
		triple := double && !isNoisy(&n.pos, hashMove) && score < singularBeta-Score(w.params[tripleExtensionMargin])
		return 1 + oneIf(double) + oneIf(triple), 0, false
	case singularBeta >= n.beta && !n.isPV:
		return 0, singularBeta, true
	case hashScore >= n.beta || n.cutNode:
		return -1, 0, false
	}
	return 0, 0, false
}

// pruneMove reports whether a move is too unpromising to search, by late move pruning,
// futility pruning, history pruning or SEE pruning. After late move pruning the node's
// other quiet moves are skipped too.
func (w *worker) pruneMove(n *node, m board.Move) bool {
	const (
		maxSEEDepth, maxFutilityDepth, maxHistoryDepth = 7, 7, 4
		historyPerTurn                                 = 8192 // this much history is worth a turn of depth
		quietSEEBase                                   = 20
	)
	if n.turn == 0 {
		return false
	}
	if isNoisy(&n.pos, m) {
		return n.depth <= maxSEEDepth && n.picker.stage == stageBadNoisy &&
			!seeAtLeast(&n.pos, m, Score(-w.params[noisySEEByDepth]*n.depth))
	}
	if w.isLateMove(n, m) {
		n.picker.skipQuiets = true
		return true
	}
	if m.IsStep() {
		return false
	}
	history := w.history.quietScore(n.frame, m)
	// This is about the depth that the move would get after its reduction.
	depth := max(n.depth-w.reductions.at(n.depth, n.moveCount)/reductionUnit+history/historyPerTurn, 0)
	if !n.inCheck && !n.checkSquares[n.pos.At(m.From()).Role()].Has(m.To()) {
		if depth <= maxFutilityDepth && n.staticEval+Score(w.params.linear(futilityBase, futilityByDepth, depth)) <= n.alpha {
			return true
		}
		if n.depth <= maxHistoryDepth && history < -w.params[historyPruningByDepth]*n.depth {
			return true
		}
	}
	return n.attacked.Has(m.To()) && !seeAtLeast(&n.pos, m, Score(-w.params[quietSEEByDepth]*depth*depth-quietSEEBase))
}

// isLateMove is late move pruning: it reports whether a quiet move or a knight step is past
// its node's move limit. Most moves that failed after one knight step are no better after
// another, so fewer are tried after any step but the first.
func (w *worker) isLateMove(n *node, m board.Move) bool {
	base, byDepth := moveLimitBase, moveLimitByDepth
	switch {
	case m.IsStep():
		base, byDepth = stepLimitBase, stepLimitByDepth
	case n.afterLateStep && !n.inCheck:
		base, byDepth = lateStepMoveLimitBase, lateStepMoveLimitByDepth
	}
	// The limit is in 16ths of a move, and is halved unless the node is improving.
	return n.moveCount > w.params.linear(base, byDepth, n.depth*n.depth)>>(5-oneIf(n.improving))
}

// lateMoveReduction returns how many turns shallower a move's first search is. It may be
// negative. Next is the frame after the move.
func (w *worker) lateMoveReduction(n *node, m board.Move, next *frame) int {
	const captureHistoryDivisor, manyCutoffs = 8, 3
	r := w.reductions.at(n.depth, n.moveCount)
	if isNoisy(&n.pos, m) {
		r -= reductionUnit + int(*w.history.captureEntry(&n.pos, m))/captureHistoryDivisor
	} else {
		r -= w.history.quietScore(n.frame, m) / w.params[reductionHistoryDivisor]
	}
	r += w.params[reductionAtCutNode] * oneIf(n.cutNode)
	r += w.params[reductionAtAllNode] * oneIf(n.isAllNode())
	r += w.params[reductionNotImproving] * oneIf(!n.improving)
	r += w.params[reductionAfterBestMove] * oneIf(n.bestMove != board.NoMove)
	if m.IsStep() {
		opensOrBlocks := n.ourLines.Has(m.From()) || n.theirLines.Has(m.To())
		r += w.params[stepReduction] - w.params[lineStepRelief]*oneIf(opensOrBlocks)
	} else if n.afterLateStep {
		r += w.params[lateStepMoveReduction]
	}
	r += reductionUnit * oneIf(next.cutoffs > manyCutoffs)
	r -= w.params[pvRelief] * oneIf(n.ttPV)
	r -= w.params[checkRelief] * oneIf(next.inCheck)
	r -= reductionUnit * oneIf(m == n.killer)
	return r / reductionUnit
}
